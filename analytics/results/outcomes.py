"""How games ended: all that standings and ratings need to know of them."""

from collections.abc import Iterator
from itertools import combinations
from typing import Final, Self

from msgspec import Struct

from eventcore import History
from eventcore.rules.teams import team_numbers, team_places
from eventcore.rules.values import ResultKind

ANONYMOUS: Final = ""
"""The name of a guest. Two guests are never taken for one person, so neither is ranked or rated."""


class Outcome(Struct, frozen=True, gc=False):
    """`count` games with the same players, in the same seats, and the same result.

    `scores`, `places` and `teams` have a value for each player, or are empty.
    """

    players: tuple[str, ...]
    kind: ResultKind
    winners: tuple[int, ...]
    """Seats, from 1."""
    is_forfeit: bool = False
    """A forfeit or a no-show, by `quitter`, or without one by all who did not win."""
    quitter: int | None = None
    split: int = 1
    count: int = 1
    scores: tuple[float | None, ...] = ()
    places: tuple[int, ...] = ()
    """The finishing order, if more of it is known than who won: 1, 2, 2, 4."""
    teams: tuple[int, ...] = ()
    """Those with the same number played together."""
    round: int | None = None
    is_unplayed: bool = False
    """A no-show, or a forfeit before any move."""
    cooperative: bool = False
    """All played against the game, as one who plays alone does, so nobody had a rival."""

    @classmethod
    def of(cls, history: History) -> Self | None:
        result, declared, pairing = history.result, history.declared, history.header.tournament
        if not result:
            return None
        cause = declared and declared.cause
        return cls(
            tuple(player.name for player in history.header.players),
            result.kind,
            result.winners,
            is_forfeit=cause in ("forfeit", "no-show")
            or bool(declared and declared.seat and cause != "resignation"),
            quitter=declared.seat if declared else None,
            split=pairing.split if pairing else 1,
            scores=result.scores,
            places=team_places(history.teams, history.places),
            teams=team_numbers(history.teams),
            round=pairing.round if pairing else None,
            is_unplayed=cause == "no-show" or (cause == "forfeit" and not history.moves),
        )

    def has_forfeited(self, seat: int) -> bool:
        return self.is_forfeit and (
            seat == self.quitter if self.quitter else seat not in self.winners
        )

    def score(self, seat: int, other: int) -> float:
        """One seat against another: 1 for the better place, and half each for the same."""
        if self.places:
            lead = self.places[other - 1] - self.places[seat - 1]
            return (1 + (lead > 0) - (lead < 0)) / 2
        return (1 + (seat in self.winners) - (other in self.winners)) / 2

    def rivals(self) -> Iterator[tuple[int, int]]:
        """Each two seats that played against each other, and whose players are known."""
        if self.cooperative:
            return
        sides = self.teams or self.players
        known = [seat for seat, name in enumerate(self.players, 1) if name != ANONYMOUS]
        for seat, other in combinations(known, 2):
            if (
                sides[seat - 1] != sides[other - 1]
                and self.players[seat - 1] != self.players[other - 1]
            ):
                yield seat, other


class Cluster(Struct, frozen=True):
    """Games that shared their luck, such as a pair on one seed. `count` clusters went this way."""

    games: tuple[Outcome, ...]
    count: int = 1
