"""Records as bytes, and the hash chain that links them."""

import operator
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, reduce
from hashlib import sha256
from typing import Any, Final, TypeVar

import msgspec
from msgspec.structs import replace

from eventcore.errors import BadInput, reason_of
from eventcore.log.records import (
    MAX_INTEGER,
    Crash,
    DeclaredResult,
    Handover,
    Header,
    Hint,
    Line,
    Note,
    Played,
    Record,
    Redo,
    Reopened,
    Return,
    RulesChanged,
    Undo,
)
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Event, Result
from eventcore.translation import _

MAX_NESTING: Final = 32
HASH_LENGTH: Final = 16
_HASH_SUFFIX: Final = len(b',"hash":""}\n') + HASH_LENGTH

L = TypeVar("L", bound=Line)

canonical = msgspec.json.Encoder(order="sorted").encode
"""Compact JSON with sorted keys: the form that is hashed."""

HEADER_DECODER: Final = msgspec.json.Decoder(Header)


def check_hashable(value: object, depth: int = 1) -> None:
    """Raises `ValueError` for plain JSON that another program might write back differently."""
    if isinstance(value, dict | list):
        if depth > MAX_NESTING:
            raise ValueError(_("it is nested deeper than the limit of {limit}", limit=MAX_NESTING))
        for item in value.values() if isinstance(value, dict) else value:
            if type(item) is not str:
                check_hashable(item, depth + 1)
    elif isinstance(value, float) or (isinstance(value, int) and abs(value) > MAX_INTEGER):
        raise ValueError(_("it holds a number that is not a whole one below 2^53"))


def link(previous: str, value: bytes) -> str:
    """The hash of a line, from the hash before it and its canonical value without `hash`."""
    return sha256(previous.encode() + value).hexdigest()[:HASH_LENGTH]


def seal(line: L, previous: str, decoder: "msgspec.json.Decoder[Any]") -> tuple[L, bytes]:
    """`line` as a reader will find it, chained to the one before, and the bytes to write.

    A Struct takes any value, so reading the bytes back is the only proof that they can be read.
    """
    try:
        value = canonical(replace(line, hash="") if line.hash else line)
        text = with_hash(value, link(previous, value))
        return decoder.decode(text), text
    except (msgspec.MsgspecError, TypeError, ValueError) as error:
        raise BadInput(
            _(
                "a log cannot hold this {tag}: {why}",
                tag=line.__struct_config__.tag,
                why=reason_of(error),
            )
        ) from None


def encode(line: Line) -> bytes:
    return with_hash(canonical(replace(line, hash="")), line.hash)


def with_hash(value: bytes, hash: str) -> bytes:
    """A line as it is written: its canonical value, with `hash` added last."""
    return b"".join((value[:-1], b',"hash":"', hash.encode(), b'"}\n'))


def link_as_written(previous: str, line: bytes) -> str:
    """The hash of a line that is still as `encode` wrote it, without parsing it."""
    return _links([previous], [line])[0]


def read_as_written(
    lines: Sequence[bytes], previous: str, decoder: "msgspec.json.Decoder[Record]"
) -> list[Record]:
    """The records of these lines, up to the first that is not as `seal` wrote it."""
    if lines and not lines[-1].endswith(b"\n"):  # The hash does not cover that byte.
        lines = lines[:-1]
    records: list[Record] = []
    with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        records += map(decoder.decode, lines)  # Those before an error stay.
    stored = [record.hash for record in records]
    found = _links([previous, *stored][:-1], lines)
    if found != stored:
        del records[next(n for n, each in enumerate(stored) if each != found[n]) :]
    return records


def _links(before: Iterable[str], lines: Iterable[bytes]) -> list[str]:
    value, digits = slice(-_HASH_SUFFIX), slice(HASH_LENGTH)
    return [
        sha256(previous.encode() + line[value] + b"}").hexdigest()[digits]
        for previous, line in zip(before, lines, strict=False)
    ]


@cache
def event_type(game: type[AnyGame]) -> Any:
    """The union of all the events of a game."""
    return reduce(operator.or_, game.event_types, Result)


@cache
def event_decoder(game: type[AnyGame]) -> "msgspec.json.Decoder[Event]":
    return msgspec.json.Decoder(event_type(game))


@cache
def record_type(game: type[AnyGame]) -> Any:
    """The union of all that may follow the header of a game."""
    played: Any = Played
    remarks = Note | Hint | Crash | RulesChanged | DeclaredResult | Reopened | Handover
    return played[event_type(game)] | Undo | Redo | Return | remarks


@cache
def record_decoder(game: type[AnyGame]) -> "msgspec.json.Decoder[Record]":
    return msgspec.json.Decoder(record_type(game))
