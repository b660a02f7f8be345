"""What a result is worth. Bots, standings and the SQL tables all ask here."""

from collections.abc import Container
from typing import TYPE_CHECKING, TypeVar

from eventcore.rules.values import ResultKind

if TYPE_CHECKING:
    from fractions import Fraction

Number = TypeVar("Number", float, "Fraction")


def points(
    kind: ResultKind, winners: Container[int], seats: int, win: Number, teams: int = 0
) -> list[Number]:
    """Each seat's points: `win` for a winner, and none for a loser.

    A draw shares `win` equally among the `teams`, or without any among the seats.
    """
    if kind == "draw":
        return [win / (teams or seats)] * seats
    return [win * (seat in winners) for seat in range(1, seats + 1)]
