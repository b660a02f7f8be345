"""Prints what the bug tools find."""

from collections.abc import Iterable, Sequence
from typing import Final

import msgspec

from cli.catalogue import _
from cli.terminal.output import say
from eventcore import BadInput, History
from eventcore.log.fields import Difference
from eventcore.log.records import Crash, Note, Played
from eventcore.log.sides import holds_secrets
from eventcore.play.verify import Divergence, kept_as_played
from replays.debug.repro import Case, find_case
from replays.files.reader import StoredGame

MOST_EXCUSED: Final = 20


def case_in(stored: StoredGame, line: int | None) -> Case | None:
    """The crash or note on a line of the log, or by default whatever most needs reproducing."""
    history = stored.sound or stored.history
    if line is None:
        return find_case(history)
    mark = dict(zip(stored.line_numbers()[1:], history.records, strict=False)).get(line)
    if not isinstance(mark, Crash | Note):
        raise BadInput(
            _("{log}: line {line} is neither a crash nor a note", log=stored.address, line=line)
        )
    return find_case(history, mark)


def would_tell_secrets(stored: StoredGame) -> bool:
    return holds_secrets(stored.sound or stored.history)


def say_divergence(stored: StoredGame, divergence: Divergence, *, everything: bool) -> None:
    record, history = divergence.record, stored.sound
    assert history
    what = divergence if everything else divergence.for_players_of(history)
    say(
        _("{log}: line {line}: {what}", log=stored.address, line=stored.line_of(record), what=what),
        "red",
    )
    if everything or not divergence.is_secret_in(history):
        say_differences(divergence.differences, _("recorded"), _("expected"))
    if isinstance(record, Played) and history.number_of(record.hash) is None:
        say("  " + _("That move was later undone."))
    recorded, today = divergence.before.rules, history.game.rules_version
    if recorded < today:
        say(
            "  "
            + _(
                "The log was played by rules version {recorded}, and this is version {today}.",
                recorded=recorded,
                today=today,
            )
        )


def say_kept_as_played(
    stored: StoredGame, excused: Sequence[Divergence], *, in_detail: bool, everything: bool
) -> None:
    """Which moves were played under other rules, and where today's differ from them."""
    history = stored.history
    before = history.first(kept_as_played(history) - 1)
    old = {move.hash for move in before.records}
    last = max((move.n for move in history.moves if move.hash in old), default=0)
    log, rules = stored.address, before.rules
    if last:
        say(
            _(
                "{log}: moves 1 to {last} were played under other rules (version {rules}), and "
                "kept.",
                log=log,
                last=last,
                rules=rules,
            )
        )
    else:
        say(
            _(
                "{log}: the set-up and some undone moves were played under other rules "
                "(version {rules}), and kept.",
                log=log,
                rules=rules,
            )
        )
    for each in excused[:MOST_EXCUSED] if in_detail else ():
        is_left = isinstance(each.record, Played) and not history.stands(each.record)
        what = str(each) if everything else each.for_players_of(history)
        say("  " + (_("on an abandoned line, {what}", what=what) if is_left else what))
    if in_detail and (more := excused[MOST_EXCUSED:]):
        say("  " + _("Today's rules differ at {more:,} more.", more=len(more)))


def say_what_was_cut(original: History, small: History, advice: str) -> None:
    """How shrinking changed the set-up. `advice` is for whoever needs the whole box."""
    if (players := len(small.game.seats)) < len(original.game.seats):
        say(
            _(
                "It has {players} players in place of {seats}.",
                players=players,
                seats=len(original.game.seats),
            )
        )
    old, new = (msgspec.to_builtins(each.game.components) for each in (original, small))
    if cut := [key for key in old if old[key] != new.get(key)]:
        say(_("Its box is smaller in {cut}; {advice}.", cut=", ".join(cut), advice=advice))


def say_differences(differences: Iterable[Difference], first: str, second: str) -> None:
    for each in differences:
        say(f"  {each.field}: {first} {each.first}, {second} {each.second}")
