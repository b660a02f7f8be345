"""How two games differ, told in the game's own sentences and shown on its boards."""

import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from rich.text import Text

from cli.catalogue import _
from cli.terminal.board import board, record_line
from cli.terminal.findings import say_differences
from cli.terminal.output import say
from eventcore import History
from eventcore.log.fields import differences
from eventcore.log.records import Player
from eventcore.present import narration
from eventcore.rules.settings import boxes
from replays.debug.diff import Parting, view_at


def say_parting(first: History, second: History, found: Parting) -> None:
    if found.set_up:
        say(_("The set-ups differ:"), "bold")
        for what, ours, theirs in _set_ups(first, second, found.set_up):
            say("  " + _("{what}: {a} in A, and {b} in B.", what=what, a=ours, b=theirs))
    if any(found.moves):
        _say_next_moves(first, second, found)
    else:
        say(_("Both have the same {shared} moves.", shared=found.shared), "bold")
    if all(found.moves):
        _say_positions(first, second, found.shared + 1)
    if any(found.moves) or found.results_differ:
        _say_endings(first, second, found)


def _set_ups(first: History, second: History, fields: list[str]) -> Iterator[tuple[str, str, str]]:
    """Each difference's title and its two values, which are written as they are typed."""
    titles = {
        "rules": _("Version of the rules"),
        "seed": _("Seed"),
        "chance": _("Chance"),
        "undo": _("Undo"),
    }
    for field in fields:
        ours, theirs = (getattr(each.header, field) for each in (first, second))
        if field in titles:
            yield titles[field], str(ours) or _("none"), str(theirs) or _("none")
        elif field == "players":
            for seat in range(max(len(ours), len(theirs))):
                a, b = (next(iter(each[seat:]), None) for each in (ours, theirs))
                if a != b:
                    yield _("Seat {seat}", seat=seat + 1), _player(a), _player(b)
        elif field != "setup":
            for path in boxes.differences(ours, theirs):
                key = ".".join(path)
                is_option = field == "options"
                title = _("Option {key}", key=key) if is_option else _("Box, {key}", key=key)
                yield title, _setting(ours, path), _setting(theirs, path)
    if "setup" in fields and not {"players", "options", "components"} & {*fields}:
        told = [narration.told(each, each.setup_events) for each in (first, second)]
        if told[0] == told[1]:
            told = [json.dumps(each.header.setup) for each in (first, second)]
        yield _("Laying the table"), f"'{told[0]}'", f"'{told[1]}'"


def _setting(settings: dict[str, Any], path: tuple[str, ...]) -> str:
    value = boxes.value_at(settings, path)
    return _("none") if value is None else boxes.spelled(value)


def _player(player: Player | None) -> str:
    if player is None:
        return _("nobody")
    if player.kind == "person":
        return player.name
    bot = [player.bot or player.kind, *(f"{key}={each}" for key, each in player.settings.items())]
    return _("{name} (the bot {bot})", name=player.name, bot=" ".join(bot))


def _say_next_moves(first: History, second: History, found: Parting) -> None:
    say(_("They differ after move {shared}:", shared=found.shared), "bold")
    lines = [
        record_line(history, move).plain if move else "     " + _("has no more moves")
        for history, move in zip((first, second), found.moves, strict=True)
    ]
    for name, line in zip("AB", lines, strict=True):
        say(f"{name} {line}")
    ours, theirs = found.moves
    if ours and theirs and (ours.by, ours.move) == (theirs.by, theirs.move):
        say(_("It is the same move, but other events followed from it."))
        if narration.told(first, ours.events) == narration.told(first, theirs.events):
            say_differences(differences(ours.events, theirs.events, "events"), "A", "B")


def _say_positions(first: History, second: History, n: int) -> None:
    """Fields are listed only for a difference that the boards do not show."""
    fields = differences(view_at(first, n), view_at(second, n))
    if not fields:
        say(_("After move {n}, the positions are the same.", n=n), "bold")
        return
    ours, theirs = board(first, n), board(second, n)
    if ours.plain == theirs.plain:
        say(_("After move {n}, the boards look the same, but these parts differ:", n=n), "bold")
        say_differences(fields, "A", "B")
        return
    for name, own, other in (("A", ours, theirs), ("B", theirs, ours)):
        say(_("{log} after move {n}:", log=name, n=n), "bold")
        say(_highlighted(own, other))


def _highlighted(own: Text, other: Text) -> Text:
    """A board with the words that the other lacks picked out. One piece can shift whole lines."""
    words = [*re.finditer(r"\S+", own.plain)]
    matcher = SequenceMatcher(None, [word[0] for word in words], other.plain.split(), False)
    marked = own.copy()
    for kind, start, end, *_theirs in matcher.get_opcodes():
        for word in words[start:end] if kind != "equal" else ():
            marked.stylize("reverse", *word.span())
    return marked


def _say_endings(first: History, second: History, found: Parting) -> None:
    ends = [view_at(each, len(each.moves)) for each in (first, second)]
    if found.results_differ:
        say(_("The results differ:"), "bold")
    elif differences(ends[0], ends[1]):
        say(_("They end in different positions:"), "bold")
    else:
        say(_("They end in the same position:"), "bold")
    for name, history in zip("AB", (first, second), strict=True):
        standing = narration.standing(history, last := len(history.moves))
        say(f"{name}  " + _("After move {n}: {standing}", n=last, standing=standing))
