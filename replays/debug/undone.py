"""The lines of play that were taken back."""

from eventcore.log.history import History
from eventcore.log.records import MoveRecord, Played


def undone_lines(history: History) -> dict[int, list[MoveRecord]]:
    """The undone moves in the order played, by the standing move they branch from."""
    branches = {history.hash_at(n): n for n in range(len(history.moves) + 1)}
    lines: dict[int, list[MoveRecord]] = {}
    then = History(history.game, history.header)
    for record in history.records:
        if isinstance(record, Played) and record.hash not in branches:
            branches[record.hash] = branch = branches[then.hash_at(record.n - 1)]
            lines.setdefault(branch, []).append(record)
        then.add(record)
    return lines
