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
        if keep.all():
            return self
        return type(self)(*(getattr(self, column)[keep] for column in self.__struct_fields__))


class Seats(Columns, frozen=True):
    """A value for each seat of each game. A game's seats are together, and in their order."""

    game: Array
    player: Array
    """A number from 0, or `GUEST`."""
    side: Array
    place: Array
    began: Array
    """Whether it is the first seat, or a partner of it."""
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
    # The first seat's partner may sit after a rival, and whoever began must be a duel's first.
    late = np.flatnonzero(seats.began[second] > seats.began[first])
    first[late], second[late] = second[late], first[late]
    one, other = seats.player[first], seats.player[second]
    score = (1 + np.sign(seats.place[second] - seats.place[first])) / 2
    duels = Duels(one, other, score, seats.began[first], seats.cluster[first], seats.overlap[first])
    are_rivals = (one != other) & (seats.side[first] != seats.side[second])
    are_rivals &= (one != GUEST) & (other != GUEST)
    sittings = np.zeros(len(seats.game), bool)
    sittings[first[are_rivals]] = sittings[second[are_rivals]] = True
    # A bot may have several seats of one game, and the first of them that has a duel counts.
    twins = np.flatnonzero(one == other)
    sittings[second[twins[sittings[first[twins]]]]] = False
    games = np.bincount(seats.player[sittings], minlength=int(seats.player.max()) + 1)
    return duels.where(are_rivals), games


def _pairs(game: Array) -> tuple[Array, Array]:
    """Each seat with each later one of its game."""
    ends = np.flatnonzero(np.append(game[1:] != game[:-1], True))
    sizes = np.diff(ends, prepend=-1)
    if (pairs := (sizes * (sizes - 1)).sum() // 2) > MAX_DUELS:
        raise BadInput(
            _(
                "{pairs:,} pairs of seats are past the limit of {limit:,} for ratings",
                pairs=pairs,
                limit=MAX_DUELS,
            )
        )
    found = []
    for size in np.flatnonzero(np.bincount(sizes)).tolist():
        at_one_table = np.stack(np.triu_indices(size, 1)) - (size - 1)
        found.append((at_one_table[:, :, None] + ends[sizes == size]).reshape(2, -1))
    first, second = np.concatenate(found, axis=1)
    return first, second
