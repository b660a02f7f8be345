"""Where two games part."""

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

    set_up: list[Difference]
    shared: int
    moves: tuple[MoveRecord | None, MoveRecord | None]
    results: list[Difference]

    def __bool__(self) -> bool:
        return bool(self.set_up or any(self.moves) or self.results)


def parting(first: History, second: History) -> Parting:
    """Times, hashes, ids, remarks and undone moves make no difference."""
    shared = 0
    for ours, theirs in zip(first.moves, second.moves, strict=False):
        if (ours.by, ours.move, ours.events) != (theirs.by, theirs.move, theirs.events):
            break
        shared += 1
    set_ups = [{name: getattr(each.header, name) for name in _SET_UP} for each in (first, second)]
    return Parting(
        differences(set_ups[0], set_ups[1]),
        shared,
        (next(iter(first.moves[shared:]), None), next(iter(second.moves[shared:]), None)),
        differences(first.result, second.result, "result"),
    )


def view_at(history: History, n: int) -> dict[str, Any]:
    """The position after move `n`, or the last if the game is shorter."""
    return history.game.view(history.state_at(min(n, len(history.moves))))


def change(history: History, n: int) -> list[Difference]:
    """What move `n` did to the position."""
    return differences(view_at(history, n - 1), view_at(history, n)) if n else []
