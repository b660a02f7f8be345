"""Games with too many moves to list. docs/writing-games.md has an example."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Final

from msgspec.structs import astuple

from eventcore.rules.values import Move

MAX_MOVE_TEXT: Final = 500

MANY: Final = 1_000
"""More legal moves than this are not gone through one by one."""


class MoveRange(Sequence[Move]):
    """A move for each of some numbers, then any others. None is made until it is asked for."""

    def __init__(self, kind: Callable[[int], Move], numbers: range, *others: Move) -> None:
        self._kind, self._numbers, self._others = kind, numbers, others

    def __len__(self) -> int:
        return len(self._numbers) + len(self._others)

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[n] for n in place]
        past = place - len(self._numbers)
        return self._kind(self._numbers[place]) if past < 0 else self._others[past]

    def __contains__(self, move: object) -> bool:
        numbers = astuple(move) if isinstance(move, Move) else ()
        return move in self._others or any(
            type(n) is int and n in self._numbers and self._kind(n) == move for n in numbers
        )


class ParsedMoves(Mapping[str, Move]):
    """Finds any move by its canonical text, but iterates only over those that are listed."""

    def __init__(self, listed: Mapping[str, Move], parser: Callable[[str], Move | None]) -> None:
        self._listed, self._parser = listed, parser

    def read(self, text: str) -> Move | None:
        """Whatever the parser makes of a text, such as `bid 7` of `bid 007`."""
        if text in self._listed:
            return self._listed[text]
        try:
            return self._parser(text) if len(text) <= MAX_MOVE_TEXT and text.isprintable() else None
        except (ValueError, LookupError):
            return None

    def __getitem__(self, text: str) -> Move:
        if (move := self.read(text)) is None or str(move) != text:
            raise KeyError(text)
        return move

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)


def spread(moves: Sequence[Move], most: int = MANY) -> Sequence[Move]:
    """At most `most` moves, evenly spaced. The ends, where a move such as `pass` is, are kept."""
    if len(moves) <= most:
        return moves
    ends, last = most // 5, len(moves) - 1
    gaps = most - 2 * ends - 1
    between = (ends + n * (last - 2 * ends) // gaps for n in range(gaps + 1))
    return [moves[n] for n in (*range(ends), *between, *range(last - ends + 1, last + 1))]
