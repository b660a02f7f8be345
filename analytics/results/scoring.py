"""How an event turns results into standings."""

from typing import Final, Literal

from msgspec import Struct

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


def bye_points(scoring: Scoring, seats: int) -> float:
    """A bye is worth first place at a table of `seats`."""
    return scoring.points[0] if scoring.points else 1
