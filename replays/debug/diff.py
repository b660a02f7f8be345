"""Finds the first move at which two games differ."""

from typing import Any, Final

from msgspec import Struct

from eventcore.log.fields import Difference, differences
from eventcore.log.history import History
from eventcore.log.records import MoveRecord

_SET_UP: Final = (
    "game", "rules", "seed", "chance", "undo", "players", "options", "components", "setup",
)  # fmt: skip


class Parting(Struct, frozen=True):
    """The first `shared` standing moves are the same, and `moves` are each game's next."""

    set_up: list[str]
    """The fields of the header that differ."""
    shared: int
    moves: tuple[MoveRecord | None, MoveRecord | None]
    results_differ: bool

    def __bool__(self) -> bool:
        return bool(self.set_up or any(self.moves) or self.results_differ)


def parting(first: History, second: History) -> Parting:
    """Times, hashes, ids, remarks and undone moves make no difference."""
    shared = 0
    for ours, theirs in zip(first.moves, second.moves, strict=False):
        if (ours.by, ours.move, ours.events) != (theirs.by, theirs.move, theirs.events):
            break
        shared += 1
    return Parting(
        [name for name in _SET_UP if getattr(first.header, name) != getattr(second.header, name)],
        shared,
        (next(iter(first.moves[shared:]), None), next(iter(second.moves[shared:]), None)),
        first.result != second.result,
    )


def view_at(history: History, n: int) -> dict[str, Any]:
    return history.game.view(history.state_at(n))


def change(history: History, n: int) -> list[Difference]:
    """What move `n` did to the position."""
    return differences(view_at(history, n - 1), view_at(history, n)) if n else []
