"""The moves that random games show to be plainly bad, such as throwing away a winning card."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from math import sqrt
from statistics import fmean, pstdev

from msgspec.structs import astuple

from eventcore.bots.unseen.survey import Sighting
from eventcore.rules.values import CHANCE, Move


def family(move: Move) -> Hashable:
    """Moves of one kind with the same first field, such as all the ways to play one card."""
    return type(move), *astuple(move)[:1]


def blunders(outcomes: Sequence[tuple[Sequence[Sighting], Sequence[float]]]) -> set[Hashable]:
    """The families of moves after which a deal goes clearly worse than after their alternatives."""
    worths: Mapping[tuple[Hashable, bool], list[float]] = defaultdict(list)
    for deal, worth in outcomes:
        for played in deal:
            if played.mover != CHANCE and 1 < len(played.legal) < 100:
                for each in {*map(family, played.legal)}:
                    worths[each, each == family(played.move)].append(worth[played.mover - 1])

    def is_worse(made: list[float], spurned: list[float]) -> bool:
        if min(len(made), len(spurned)) < 10:
            return False
        error = pstdev([*made, *spurned]) * sqrt(1 / len(made) + 1 / len(spurned))
        return fmean(spurned) - fmean(made) > 3.5 * error

    families = {each for each, _was_made in worths}
    return {each for each in families if is_worse(worths[each, True], worths[each, False])}
