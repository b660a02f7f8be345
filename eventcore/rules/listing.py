"""All the moves of a game, by which a text is read as a move."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import cached_property
from itertools import product
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, Union, get_args, get_origin

import msgspec

from eventcore.errors import BadInput
from eventcore.rules.many import MANY, ParsedMoves, spread
from eventcore.rules.values import Move, Seat
from eventcore.translation import _


class Listing:
    """The list follows from the types of the moves' fields, where those have few values."""

    name: ClassVar[str]
    seats: range
    __decides__: Mapping[type[Move], Any] = {}

    def all_moves(self) -> Iterable[Move]:
        """Every move that is legal in some position, chance's included.

        Define it if a move has a field that is not a `Literal`, a `bool`, an `Enum`, a `Seat` or a
        number with both bounds. The moves that `read_unlisted_move` reads may be left out.
        """
        if self.has_parser:
            return ()
        if not self.__decides__:
            raise BadInput(
                _(
                    "{name} does not define `all_moves`, or `read_unlisted_move` in its place",
                    name=self.name,
                )
            )
        return [move for kind in self.__decides__ for move in _every(self, kind)]

    def read_unlisted_move(self, text: str) -> Move | None:
        """For moves that are too many to list: the one that a text stands for, legal or not.

        None, a `ValueError` and a `LookupError` all say that it stands for none.
        """
        return None

    # The engine works out the rest.

    @cached_property
    def moves_by_text(self) -> Mapping[str, Move]:
        listed = MappingProxyType({str(move): move for move in self.all_moves()})
        return ParsedMoves(listed, self.read_unlisted_move) if self.has_parser else listed

    @property
    def has_parser(self) -> bool:
        return type(self).read_unlisted_move is not Listing.read_unlisted_move

    def shortlist(self, legal: Sequence[Move], most: int = MANY) -> Sequence[Move]:
        """The legal moves to offer or weigh: all, unless the game has a parser and too many."""
        return spread(legal, most) if self.has_parser else legal

    def __getstate__(self) -> dict[str, Any]:
        # These cannot be pickled. The first is made again, and the class has the others.
        left_out = ("moves_by_text", "__decides__", "__evolves__")
        return {name: value for name, value in vars(self).items() if name not in left_out}


def _every(game: Listing, kind: type[Move]) -> Iterator[Move]:
    choices = {}
    for field in msgspec.structs.fields(kind):
        choices[field.name] = _values(field.type, game.seats)
        if not choices[field.name]:
            raise BadInput(
                _(
                    "{name} must define `all_moves`, because the type of {field} does not "
                    "say which values it can have",
                    name=game.name,
                    field=f"{kind.__name__}.{field.name}",
                )
            )
    for values in product(*choices.values()):
        yield kind(**dict(zip(choices, values, strict=True)))


def _values(hint: Any, seats: range) -> Sequence[object]:
    """All the values of a type, or none if they are more than `MANY` or cannot be told."""
    origin, inner = get_origin(hint), get_args(hint)
    if hint == Seat:
        return seats
    if origin is Literal:
        return inner
    if origin in (Union, UnionType):
        choices = [_values(each, seats) for each in inner]
        return [value for each in choices for value in each] if all(choices) else ()
    if origin is Annotated:
        if isinstance(number := msgspec.inspect.type_info(hint), msgspec.inspect.IntType):
            low = number.ge if number.gt is None else number.gt + 1
            high = number.le if number.lt is None else number.lt - 1
            if low is not None and high is not None and high - low < MANY:
                return range(low, high + 1)
        return _values(inner[0], seats)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return [*hint]
    return (False, True) if hint is bool else (None,) if hint is NoneType else ()
