"""How an event turns results into standings."""

from fractions import Fraction
from functools import lru_cache
from typing import Final, Literal

from msgspec import Struct

from analytics.results.outcomes import Outcome
from eventcore.rules.points import points

Tiebreak = Literal[
    "buchholz", "buchholz-cut-1", "sonneborn-berger", "direct-encounter", "wins", "score"
]

USUAL_TIEBREAKS: Final[tuple[Tiebreak, ...]] = ("buchholz", "sonneborn-berger", "wins")


class Scoring(Struct, frozen=True):
    points: tuple[float, ...] = ()
    """By place. Without them a win is 1, and a draw is shared."""
    tiebreaks: tuple[Tiebreak, ...] = USUAL_TIEBREAKS
    is_swiss: bool = False
    """Rounds without a game then count in the tie-breaks."""


def game_points(scoring: Scoring, outcome: Outcome) -> list[Fraction]:
    """What each seat gets for one of these games."""
    seats = len(outcome.players)
    return points(
        outcome.kind,
        outcome.winners,
        seats,
        Fraction(1, outcome.split),
        [exact(each) for each in scoring.points],
        outcome.places,
        [seat for seat in range(1, seats + 1) if outcome.has_forfeited(seat)],
    )


def bye_points(scoring: Scoring, seats: int) -> float:
    """For each game that a bye stands for: as much as winning alone at a table of `seats`."""
    return points("win", (1,), seats, 1.0, scoring.points)[0]


def draw_points(scoring: Scoring, seats: int) -> Fraction:
    return points("draw", (), seats, Fraction(1), [exact(each) for each in scoring.points])[0]


@lru_cache(maxsize=4096)
def exact(value: float) -> Fraction:
    """The tenth or the third that a float stands for, so that equal sums are equal."""
    return Fraction(value).limit_denominator(1_000_000)
