"""What a result is worth. Bots, standings and the SQL tables all ask here."""

from collections.abc import Container, Sequence
from typing import TYPE_CHECKING, TypeVar

from eventcore.rules.values import ResultKind

if TYPE_CHECKING:
    from fractions import Fraction

Number = TypeVar("Number", float, "Fraction")


def points(
    kind: ResultKind,
    winners: Container[int],
    seats: int,
    win: Number,
    by_place: Sequence[Number] = (),
    places: Sequence[int] = (),
    forfeited: Container[int] = (),
) -> list[Number]:
    """Each seat's points: `win` for a winner, an equal share of it for a draw, and else none.

    With `by_place`, each place gets its number times `win`, and tied places share theirs. Without
    `places` the winners come first and the rest tie. The `forfeited` come last, and get none.
    """
    if not by_place or kind == "nobody":
        if kind == "draw":
            return [win / seats] * seats
        return [win * (seat in winners) for seat in range(1, seats + 1)]
    if kind == "draw" or not places:
        places = [1 if seat in winners else 2 for seat in range(1, seats + 1)]
    order = sorted(place for seat, place in enumerate(places, 1) if seat not in forfeited)
    shares = {}
    for place in set(order):
        first, tied = order.index(place), order.count(place)
        shares[place] = win * sum(by_place[first : first + tied]) / tied
    return [win * 0 if n in forfeited else shares[place] for n, place in enumerate(places, 1)]
