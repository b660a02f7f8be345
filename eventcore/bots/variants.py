"""Guesses at a hidden move where there are too many to try them all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from eventcore.rules.game import AnyGame
from eventcore.rules.many import MANY
from eventcore.rules.values import Move


def with_other_words(game: AnyGame, moves: Iterable[Move], words: Iterable[str]) -> Iterator[Move]:
    """Moves like these, with `words` wherever their texts differ. The first words have priority."""
    kinds = defaultdict[tuple[type, int], list[list[str]]](list)
    for move in moves:
        kinds[type(move), len(text := str(move).split())].append(text)
    distinct = [*dict.fromkeys(words)]
    for texts in kinds.values():
        places = [{*place} for place in zip(*texts, strict=True)]
        if differing := sum(len(place) > 1 for place in places):
            some = distinct[: round(MANY ** (1 / differing))]
            for each in product(*(some if len(place) > 1 else place for place in places)):
                if found := game.moves_by_text.get(" ".join(each)):
                    yield found
