"""The values that every game is made of. All are frozen."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct

CHANCE: Final = 0
"""The mover that draws cards and rolls dice. Seats count from 1."""

MAX_SEATS: Final = 16

# Events come from strangers' logs, so their numbers are bounded as they are read.
Seat = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
Count = Annotated[int, Meta(ge=0, le=10_000)]

ResultKind = Literal["win", "draw", "nobody"]

Names = Mapping[int, str]
"""Each seat's name, safe to print."""


class Move(Struct, frozen=True, cache_hash=True):
    """What a player or chance does. Its canonical text is its tag, then its fields."""

    def __str__(self) -> str:
        return _text_of(self)


@lru_cache(maxsize=10_000)
def _text_of(move: Move) -> str:
    return " ".join(map(str, (move.__struct_config__.tag, *msgspec.structs.astuple(move))))


# The underscore sorts first, so a key-sorted line starts with its tag: easier to read, and
# quicker to decode.
class Event(Struct, frozen=True, gc=False, forbid_unknown_fields=True, tag_field="_type"):
    """A past-tense fact with its consequences spelled out. Give each one an explicit tag."""


class Result(Event, frozen=True, tag="game-ended"):
    """The last event of every game. Only a `win` has winners."""

    kind: ResultKind
    winners: tuple[Seat, ...] = ()


class State(Struct, frozen=True, gc=False, kw_only=True):
    """A position. It holds no secret: what nobody has seen is drawn when somebody sees it."""

    result: Result | None = None


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """Base of a game's options and components, and of a bot's settings."""


class Odds(Struct, frozen=True):
    """What chance may draw from one named source, with a whole-number weight for each move."""

    source: str
    moves: Sequence[Move]
    weights: Sequence[int]
