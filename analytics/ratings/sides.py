"""A game as the ladder sees it: sides, and which of them are compared."""

from collections.abc import Sequence
from itertools import combinations

from msgspec import Struct


class Side(Struct, frozen=True, gc=False):
    """A team, or one player."""

    names: list[str]
    place: int


class Meeting(Struct, frozen=True, gc=False):
    """Two sides of one game. `score` is that of `one`."""

    one: Side
    other: Side
    score: float


def meetings_of(sides: Sequence[Side]) -> list[Meeting]:
    """Those who share the last place did not draw: often nothing is known but that they lost."""
    places = {side.place for side in sides}
    last = max(places) if len(places) > 1 else None
    return [
        Meeting(one, other, (1 + (one.place < other.place) - (one.place > other.place)) / 2)
        for one, other in combinations(sides, 2)
        if one.names != other.names and not one.place == other.place == last
    ]


def weight_of(meetings: Sequence[Meeting], sides: Sequence[Side]) -> float:
    """A meeting's worth beside a game of two, since all of a table's share one result.

    It is how much the sides' scores would vary in separate games, over how much they do here:
    3 / (n + 1) in a finishing order of n, and 2 / n if only the winner is known.
    """
    leads = [sum((a.place < b.place) - (a.place > b.place) for b in sides) for a in sides]
    separate = 2 * len(meetings)
    return separate / max(separate, sum(lead**2 for lead in leads))
