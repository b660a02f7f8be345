"""Tells the sources of chance that are plain decks from those that are not, such as dice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from eventcore.bots.unseen.steps import Place, Step
from eventcore.rules.values import Move


class Deck(Struct):
    """A run of draws in which a source loses each card that it gives, so any two may be exchanged.

    A source that is refilled, as from the discards, has a deck for each filling. A deck `is_fixed`
    if it is its source's only one and began before any guess, so no guess changes what it holds.
    """

    places: set[Place]
    undrawn: list[Move]
    is_fixed: bool


def decks_in(steps: Sequence[Step]) -> Iterator[Deck]:
    fillings, left = defaultdict[str, list[list[Place]]](list), dict[str, Counter[Move]]()
    undrawn: dict[Place, Counter[Move]] = {}
    for step in steps:
        if odds := step.odds:
            cards = Counter(dict(zip(odds.moves, odds.weights, strict=True)))
            if cards != left.get(odds.source):
                fillings[odds.source].append([])
            fillings[odds.source][-1].append(step.place)
            left[odds.source] = undrawn[step.place] = cards - Counter([step.move])
    first_guess = next((step.place for step in steps if step.is_guess), None)
    for its in fillings.values():
        for places in its:
            if len(places) > 1:
                is_fixed = len(its) == 1 and (not first_guess or places[0] <= first_guess)
                yield Deck({*places}, [*undrawn[places[-1]].elements()], is_fixed)
