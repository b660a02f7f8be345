"""What the second step makes of a sheet of any shape: a row for each player of each game."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from analytics.results.coded import Bools, Floats, Ints
from analytics.results.readers.sheets.cells.column import Column, as_slice
from eventcore.errors import BadInput
from eventcore.translation import Phrase


class RolesInDoubt(BadInput):
    """A refusal that other roles for the columns may cure."""

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(cause)
        self.advice = advice
        """What to say if they suggest nothing."""


class Unsettled(BadInput):
    """A refusal that any choice for one setting of `--columns` cures."""

    def __init__(self, question: str, setting: str) -> None:
        super().__init__(question)
        self.setting = setting


class Seats(Struct):
    """The players of the first game in order, then those of the second. NaN is not known."""

    player: Column
    won: Floats
    """1, a half or 0. In a no-show it says who came, and in a bye it is the points."""
    score: Floats
    place: Floats
    team: Column
    extra: Column
    """JSON."""

    def __getitem__(self, rows: Ints | Bools | slice) -> "Seats":
        return Seats(
            self.player[rows],
            self.won[rows],
            self.score[rows],
            self.place[rows],
            self.team[rows],
            self.extra[rows],
        )


class About(Struct):
    """When and where each game was played, and what it was."""

    game: Column
    date: Column
    round: Column
    event: Column
    extra: Column
    """JSON."""
    id: Column

    def __getitem__(self, rows: Ints | Bools | slice) -> "About":
        return About(
            self.game[rows],
            self.date[rows],
            self.round[rows],
            self.event[rows],
            self.extra[rows],
            self.id[rows],
        )


class Unused(Struct):
    """A column with no role, in which the checks look for players and games that were missed."""

    heading: str
    label: str
    """How `--columns` would name it."""
    cells: Column
    """Those of the first games."""
    roles: dict[str, str] = {}
    """What `--columns` would have to say if it does hold players. Empty if it cannot say that."""
    is_like_a_seat: bool = False
    """Whether its heading differs from that of a player's column only by a number."""
    is_next_seat: bool = False
    """Whether it stands where one more player's column would."""
    room: float = 0
    """In how many games one more player could sit here, and the results never show it."""


class Reading(Struct, dict=True):
    seats: Seats
    about: About
    sizes: Ints
    """How many players each game has."""
    reason: Column
    """Why a game is left out, where the sheet says so."""
    cooperative: Bools | None
    """None if only the marks can tell: everybody won, or nobody did."""
    in_seat_order: Bools
    said: list[Phrase]
    """How the sheet was read."""
    warnings: list[Phrase] = []
    unused: list[Unused] = []
    is_from_either_side: bool = False
    """Whether a game for two may be listed once for each of them."""
    may_be_sorted: bool = False
    """Whether its seats are only numbered columns, which some people fill from the winner down."""

    @property
    def lines(self) -> Ints:
        return self.reason.lines

    @property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def tables(self) -> list[tuple[Ints, Ints]]:
        return [*tables(self.sizes)]


def tables(sizes: Ints) -> Iterator[tuple[Ints, Ints]]:
    """For each size of table: its games, and their seats with a row for each chair."""
    ends = np.cumsum(sizes)
    for size in np.flatnonzero(np.bincount(sizes)).tolist():
        if size:
            games = np.flatnonzero(sizes == size)
            yield games, ends[as_slice(games)] + np.arange(-size, 0)[:, None]


def by_chair(seats: NDArray[Any], chairs: Ints) -> NDArray[Any]:
    """`seats[chairs]`, for the chairs that `tables` gives. If that is every seat, it is no copy."""
    return seats.reshape(-1, len(chairs)).T if chairs.size == len(seats) else seats[chairs]
