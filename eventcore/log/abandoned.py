"""Finds the lines of play that were taken back, and makes a game of any one line."""

from collections.abc import Sequence

from msgspec.structs import replace

from eventcore.errors import BadInput
from eventcore.log.history import History
from eventcore.log.records import Crash, Hint, MoveRecord, Note, Played, RulesChanged
from eventcore.translation import _


def abandoned_lines(history: History) -> list[list[MoveRecord]]:
    """The abandoned lines, oldest first. Each starts where it leaves the moves that stand."""
    left = {hash: found for hash, found in history.left.items() if not history.stands(found[1])}
    ends = left.keys() - {before for before, _move in left.values()}
    return [history.line_to(record.hash) for record in history.records if record.hash in ends]


def abandoned_line(history: History, number: int) -> list[MoveRecord]:
    lines = abandoned_lines(history)
    if not 1 <= number <= len(lines):
        raise BadInput(
            _(
                "there is no abandoned line {number}; `replay --undone` shows {count}",
                number=number,
                count=len(lines),
            )
        )
    return lines[number - 1]


def as_it_was(history: History, number: int) -> History:
    """The game along an abandoned line, with the remarks that were made on the way."""
    line = abandoned_line(history, number)
    return _along(history, [*history.moves[: line[0].n - 1], *line], (Note, Hint, Crash))


def standing_line(history: History, n: int | None = None) -> History:
    """The first `n` moves that stand, as if nothing else had been recorded."""
    return _along(history, history.moves[:n], ())


def _along(history: History, moves: Sequence[MoveRecord], remarks: tuple[type, ...]) -> History:
    wanted, (first, *stored) = {each.hash for each in (history.header, *moves)}, history.lines()
    line = History(history.game, history.header, line=first)
    for record, text in zip(history.records, stored, strict=True):
        if isinstance(record, Played):
            if record.hash in wanted:
                line.add(record, line=text)
        elif isinstance(record, RulesChanged):
            line.add(replace(record, at=line.position))
        elif isinstance(record, remarks) and getattr(record, "at", "") in wanted:
            line.add(record)
    return line
