"""How games ended: all that standings and ratings need to know of them."""

from typing import Self

from msgspec import Struct

from eventcore import History
from eventcore.rules.values import ResultKind


class Outcome(Struct, frozen=True, gc=False):
    """`count` games with the same players, in the same seats, and the same result."""

    players: tuple[str, ...]
    kind: ResultKind
    winners: tuple[int, ...]
    is_forfeit: bool = False
    """A forfeit or a no-show, by `quitter`, or without one by all who did not win."""
    quitter: int | None = None
    split: int = 1
    count: int = 1

    @classmethod
    def of(cls, history: History) -> Self | None:
        result, declared, pairing = history.result, history.declared, history.header.tournament
        if not result:
            return None
        return cls(
            tuple(player.name for player in history.header.players),
            result.kind,
            result.winners,
            declared is not None and declared.cause in ("forfeit", "no-show"),
            declared.seat if declared else None,
            pairing.split if pairing else 1,
        )

    def has_forfeited(self, seat: int) -> bool:
        return self.is_forfeit and (
            seat == self.quitter if self.quitter else seat not in self.winners
        )

    def score(self, seat: int, other: int) -> float:
        """One seat against another: half each unless just one of the two won."""
        return (1 + (seat in self.winners) - (other in self.winners)) / 2


class Cluster(Struct, frozen=True):
    """Games that shared their luck, such as a pair on one seed. `count` clusters went this way."""

    games: tuple[Outcome, ...]
    count: int = 1
