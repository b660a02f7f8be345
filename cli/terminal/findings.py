"""Prints what the bug tools find."""

from collections.abc import Iterable, Iterator, Sequence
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
MOST_MARKS: Final = 20


def case_in(stored: StoredGame, line: int | None) -> Case | None:
    """The crash or note on a line of the log, or by default whatever most needs reproducing."""
    history = stored.sound or stored.history
    if line is None:
        return find_case(history)
    records = zip(stored.line_numbers()[1:], history.records, strict=False)
    marks = {n: record for n, record in records if isinstance(record, Crash | Note)}
    if line not in marks:
        why = _("{log}: line {line} is neither a crash nor a note", log=stored.address, line=line)
        if marks:
            lines = ", ".join(map(str, [*marks][-MOST_MARKS:]))
            why = _("{why}; choose from {lines}", why=why, lines=lines)
        raise BadInput(why)
    return find_case(history, marks[line])


def would_tell_secrets(stored: StoredGame) -> bool:
    return holds_secrets(stored.sound or stored.history)


def say_divergence(stored: StoredGame, divergence: Divergence, *, everything: bool) -> None:
    first, *details = about_divergence(stored, divergence, everything=everything)
    say(first, "red")
    for line in details:
        say(line)


def about_divergence(
    stored: StoredGame, divergence: Divergence, *, everything: bool
) -> Iterator[str]:
    """A line that names it, and then the details."""
    record, history = divergence.record, stored.sound
    assert history
    what = divergence if everything else divergence.for_players_of(history)
    line = stored.line_of(record)
    yield _("{log}: line {line}: {what}", log=stored.address, line=line, what=what)
    if everything or not divergence.is_secret_in(history):
        yield from _about_differences(divergence.differences, _("recorded"), _("expected"))
    if isinstance(record, Played) and history.number_of(record.hash) is None:
        yield "  " + _("That move was later undone.")
    recorded, today = divergence.before.rules, history.game.rules_version
    if recorded < today:
        yield "  " + _(
            "The log was played by rules version {recorded}, and this is version {today}.",
            recorded=recorded,
            today=today,
        )


def about_kept_as_played(
    stored: StoredGame, excused: Sequence[Divergence], *, in_detail: bool, everything: bool
) -> Iterator[str]:
    """Which moves were played under other rules, and where today's differ from them."""
    history = stored.history
    before = history.first(kept_as_played(history) - 1)
    old = {move.hash for move in before.records}
    last = max((move.n for move in history.moves if move.hash in old), default=0)
    log, rules = stored.address, before.rules
    if last:
        yield (
            _(
                "{log}: moves 1 to {last} were played under other rules (version {rules}), and "
                "kept.",
                log=log,
                last=last,
                rules=rules,
            )
        )
    else:
        yield (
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
        yield ("  " + (_("on an abandoned line, {what}", what=what) if is_left else what))
    if in_detail and (more := excused[MOST_EXCUSED:]):
        yield (
            "  " + _("Today's rules also differ in other places: {more:,} more.", more=len(more))
        )


def say_what_was_cut(original: History, small: History, advice: str) -> None:
    """Says how shrinking changed the set-up. `advice` is added if the box became smaller."""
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
    for line in _about_differences(differences, first, second):
        say(line)


def _about_differences(differences: Iterable[Difference], first: str, second: str) -> list[str]:
    return [f"  {each.field}: {first} {each.first}, {second} {each.second}" for each in differences]
