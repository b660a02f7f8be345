"""Games as columns of numbers: their seats, and each two seats that met."""

from typing import Any, Final, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from analytics.catalogue import _
from eventcore import BadInput

Array = NDArray[Any]

GUEST: Final = -1
MAX_DUELS: Final = 20_000_000


class Columns(Struct, frozen=True):
    def where(self, keep: Array) -> Self:
        return type(self)(*(getattr(self, column)[keep] for column in self.__struct_fields__))


class Seats(Columns, frozen=True):
    """A value for each seat of each game. A game's seats are together, and in their order."""

    game: Array
    player: Array
    """A number from 0, or `GUEST`."""
    side: Array
    place: Array
    began: Array
    cluster: Array
    """Games that shared their luck have the same."""
    overlap: Array
    """How many of a seat's duels it takes to tell as much as one independent game."""


class Duels(Columns, frozen=True):
    """A value for each two rivals in each game. `score` and `began` are the first one's."""

    first: Array
    second: Array
    score: Array
    began: Array
    cluster: Array
    overlap: Array


def duels_of(seats: Seats) -> tuple[Duels, Array]:
    """Also how many games gave each player a duel. Team-mates and guests give none."""
    first, second = _pairs(seats.game)
    one, other = seats.player[first], seats.player[second]
    are_rivals = (one != other) & (seats.side[first] != seats.side[second])
    are_rivals &= (one != GUEST) & (other != GUEST)
    first, second = first[are_rivals], second[are_rivals]
    duels = Duels(
        one[are_rivals],
        other[are_rivals],
        (1 + np.sign(seats.place[second] - seats.place[first])) / 2,
        seats.began[first],
        np.unique(seats.cluster, return_inverse=True)[1][first],
        seats.overlap[first],
    )
    has_duel, players = np.zeros(len(seats.game), bool), int(seats.player.max()) + 1
    has_duel[first] = has_duel[second] = True
    # A bot may have several seats of one game.
    sittings = np.sort(seats.game[has_duel].astype(np.int64) * players + seats.player[has_duel])
    sittings = sittings[np.diff(sittings, prepend=-1) > 0]
    return duels, np.bincount(sittings % max(players, 1), minlength=players)


def _pairs(game: Array) -> tuple[Array, Array]:
    """Each seat with each later one of its game."""
    seats = np.arange(len(game))
    later = np.searchsorted(game, game, side="right") - seats - 1
    if (pairs := later.sum()) > MAX_DUELS:
        raise BadInput(
            _(
                "{pairs:,} pairs of seats are past the limit of {limit:,} for ratings",
                pairs=pairs,
                limit=MAX_DUELS,
            )
        )
    first = np.repeat(seats, later)
    return first, first + 1 + np.arange(pairs) - (np.cumsum(later) - later)[first]
