"""Guesses at a hidden move where there are too many to try them all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, product

from eventcore.rules.game import AnyGame
from eventcore.rules.many import MANY
from eventcore.rules.values import Move


def with_other_words(game: AnyGame, moves: Iterable[Move], words: Iterable[str]) -> Iterator[Move]:
    """Moves like these, with `words` wherever their texts differ. The first words have priority."""

    def read(text: Iterable[str]) -> Move | None:
        return game.moves_by_text.get(" ".join(text))

    kinds = defaultdict[tuple[type, int], list[list[str]]](list)
    for move in moves:
        kinds[type(move), len(text := str(move).split())].append(text)
    distinct = [*dict.fromkeys(words)]
    for texts in kinds.values():
        first = texts[0]
        differing = [n for n, word in enumerate(first) if any(text[n] != word for text in texts)]
        places = [[word] for word in first]
        for n in differing:
            fitting = (word for word in distinct if read([*first[:n], word, *first[n + 1 :]]))
            places[n] = [*islice(fitting, round(MANY ** (1 / len(differing))))]
        yield from filter(None, map(read, product(*places)))
