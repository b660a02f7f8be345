"""Tells the sources of chance that are plain decks from those that are not, such as dice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from eventcore.bots.unseen.retelling import Place, Step
from eventcore.rules.values import Move


class Deck(Struct):
    """A source that loses each card that it gives, so any two of its cards may be exchanged."""

    places: set[Place]
    undrawn: list[Move]


def decks_in(steps: Sequence[Step]) -> Iterator[Deck]:
    draws = defaultdict[str, list[tuple[Step, Counter[Move]]]](list)
    for step in steps:
        if odds := step.odds:
            cards = Counter(dict(zip(odds.moves, odds.weights, strict=True)))
            draws[odds.source].append((step, cards))
    for its in draws.values():
        left = [cards - Counter([step.move]) for step, cards in its]
        if len(its) > 1 and left[:-1] == [cards for _step, cards in its[1:]]:
            yield Deck({step.place for step, _cards in its}, [*left[-1].elements()])
