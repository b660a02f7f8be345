"""Cuts PGN into tags, movetexts and asides. No move is looked at, only how the moves end."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import Final

import numpy as np
from msgspec import Struct

from analytics.results.coded import Coded, Ints, coded
from analytics.results.readers.pgn.stretches import RESULTS, Stretches
from analytics.results.readers.spelling import CACHED, tidy

# Programs forget to escape quotes, so a value runs to the quote before a bracket.
_VALUE: Final = r'[^"\\\n]*+(?:(?:\\.|")[^"\\\n]*+){0,200}?\\?'
_NAME: Final = r"\w[\w+#=:-]*+"
# A comment may quote tags. One that runs over a game's tags into another comment was left open.
_COMMENT: Final = (
    r'\{[^{}]*+\}|\{(?!(?>[^}]*?\n\[(?:Event|White)[ ]")[^{}]*+\{)[^}]*+\}'
    r"|;.*+|%(?<![^\n]%).*+"
)
_ASIDES: Final = rf"(?:[\s\ufeff]++|{_COMMENT})"
# The scan is quick because it halts only at a result's dash. A variation's result is passed over.
_RESULT: Final = (
    r"(?:\*|-(?:0(?<=1-0)(?<![^\s})]...)|1(?<=0-1)(?<![^\s})]...)|1/2(?<=1/2-1/2))(?![\w-]))"
    rf"(?!{_ASIDES}*+\))"
)
_MOVES: Final = rf"\[?[^-*\[{{;%]*+(?:(?:{_COMMENT}|(?!{_RESULT})[-*%])[^-*\[{{;%]*+)*+"

_TOKEN: Final = re.compile(
    rf'\[[ \t]*+{_NAME}[ \t]*+"{_VALUE}"[ \t]*+\]\s*+'
    rf"|\[{_NAME}[ \t].*+"
    rf"|{_ASIDES}++"
    r"|\{(?s:.*)"
    rf"|(?=.){_MOVES}(?:{_RESULT}\s*+)?"
)
"""Its matches cover the whole text: a tag, a broken tag, asides, an open comment, or moves."""

_TAG: Final = re.compile(rf'\[\s*({_NAME})\s*"(.*)"\s*\]\s*')
_BROKEN: Final = re.compile(rf"\[({_NAME})[ \t]")
_ASIDE: Final = re.compile(_ASIDES)
_ENDINGS: Final = (*RESULTS, "*")


class Kind(IntEnum):
    TAG = 0
    MOVES = 1
    ASIDE = 2
    BROKEN_TAG = 3
    OPEN_COMMENT = 4


class Token(Struct, frozen=True, gc=False):
    kind: Kind
    name: str = ""
    """A tag's, in lower case."""
    value: str = ""
    """A tag's, which is empty if it is unknown; or the result that ends the moves."""
    has_moves: bool = False


def cut(data: bytes, stretches: Stretches) -> tuple[Coded[Token], Ints]:
    """The tokens of a text, and the byte at which each begins."""
    plain, results = stretches.plain_movetexts()
    twins = stretches.twins()
    is_scanned = twins == np.arange(len(twins))
    is_scanned[plain] = False
    starts, ends = stretches.starts[is_scanned], stretches.ends[is_scanned]
    tokens, offsets = _scan(b"".join(slices(data, starts, ends)))
    joined_starts = np.append(0, (ends - starts).cumsum())
    firsts = np.searchsorted(offsets, joined_starts)
    if (offsets[firsts] != joined_starts).any():
        # A comment has a line that begins with a bracket, so the stretches do not stand alone.
        tokens, offsets = _scan(data)
        return tokens, offsets[:-1]

    # A plain movetext counts as a stretch of one token, after all those that were scanned.
    values = [*tokens.values, *(Token(Kind.MOVES, "", each, True) for each in RESULTS)]
    codes = np.append(tokens.codes, len(tokens.values) + np.arange(len(RESULTS)))
    counts = np.append(np.diff(firsts), [1] * len(RESULTS))
    within = np.append(
        offsets[:-1] - joined_starts[:-1].repeat(np.diff(firsts)), [0] * len(RESULTS)
    )
    which = is_scanned.cumsum() - 1
    which[plain] = len(starts) + results
    which = which.take(twins)
    sizes = counts.take(which)
    shifts = counts.cumsum().take(which) - sizes.cumsum()
    picked = np.arange(sizes.sum()) + shifts.repeat(sizes)
    return Coded(values, codes.take(picked)), stretches.starts.repeat(sizes) + within.take(picked)


def slices(data: bytes, starts: Ints, ends: Ints) -> list[bytes]:
    return [data[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def _scan(data: bytes) -> tuple[Coded[Token], Ints]:
    """The tokens, and the byte at which each begins. One more offset is that of the end."""
    texts = _TOKEN.findall(data.decode())
    sizes = map(len, texts if data.isascii() else map(str.encode, texts))
    return coded(map(_meaning_of, texts)), np.append(0, np.fromiter(sizes, int).cumsum())


def _meaning_of(text: str) -> Token:
    if text[0] == "[" and (tag := _tag(text)):
        return tag
    if text[0] != "1" and _ASIDE.match(text):
        return Token(Kind.ASIDE)
    if text[0] == "{":
        return Token(Kind.OPEN_COMMENT)
    moves = text.rstrip()
    # What follows a semicolon is a comment, whatever it ends with.
    if ";" not in moves or ";" not in moves.rpartition("\n")[2].rpartition("}")[2]:
        for ending in _ENDINGS:
            if moves.endswith(ending):
                return Token(Kind.MOVES, "", ending, moves != ending)
    return Token(Kind.MOVES, has_moves=True)


@lru_cache(CACHED)
def _tag(text: str) -> Token | None:
    if tag := _TAG.fullmatch(text):
        value = tidy(re.sub(r'\\(["\\])', r"\1", tag[2]) if "\\" in text else tag[2])
        return Token(Kind.TAG, tag[1].lower(), "" if value in ("?", "-") else value)
    if broken := _BROKEN.match(text):
        is_needed = broken[1].lower() in ("white", "black", "result")
        return Token(Kind.BROKEN_TAG if is_needed else Kind.ASIDE)
    return None
