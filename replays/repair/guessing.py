"""Guesses what a record said before a mail or a chat changed it. Its hash tells which is right.

JSON's syntax shows what does not belong between the strings of a record. Inside a string, a line
break may have replaced a space or nothing, and a curly quote may be the writer's own. Each such
place is a *doubt*, with a few readings.
"""

import math
import re
from collections.abc import Iterator
from itertools import combinations, product
from typing import Final

from msgspec import Struct

from eventcore.log.codec import MAX_NESTING

_COST_OF_A_GUESS: Final = 200
"""In characters, besides its own."""

_QUOTES: Final = '"\u201c\u201d\u201e\u00ab\u00bb'
_INVISIBLE: Final = "\u00ad\u200b\u2060\ufeff"
_STANDS_FOR: Final = {
    **dict.fromkeys(_QUOTES[1:], ('"',)),
    **dict.fromkeys(_INVISIBLE, ("",)),
    **dict.fromkeys("\u2018\u2019", ("'",)),
    **dict.fromkeys("\u2013\u2014", ("-", "--")),
    **dict.fromkeys("\u00a0\u202f", (" ",)),
    "\u2026": ("...",),
    "\\_": ("_",),
    " ": (" ", "", "  "),
}
"""What editors put in the place of what."""

MARGIN: Final = rf"[\s>|{_INVISIBLE}]"
"""What wrapping, indenting and quoting add."""

_BREAK: Final = r"\n[\s>|]*+"
_ESCAPE: Final = rf"\\(?:{_BREAK})?."
_AFTER_A_STRING: Final = rf"{MARGIN}*+(?:[}}\]]|,{MARGIN}*+[{_QUOTES}]|:)"
_TOKEN: Final = re.compile(
    rf"""{MARGIN}*+(?:
        "(?P<plain>(?:[^"\\]|{_ESCAPE})*+)"
        | [{_QUOTES}](?P<curled>(?:[^"\\]|{_ESCAPE})*?)[{_QUOTES}](?={_AFTER_A_STRING})
        | (?P<syntax>[{{}}\[\]:,]|[-\w]+)
    )""",
    re.VERBOSE,
)
_DOUBT: Final = re.compile("|".join([_BREAK, *map(re.escape, _STANDS_FOR)]))


class Doubt(Struct, frozen=True):
    """A program treats like places alike, so equal doubts nearly always have the same reading."""

    mark: str
    readings: tuple[str, ...]
    """The likeliest comes first."""
    is_among_words: bool
    follows_a_hyphen: bool


Draft = list[str | Doubt]
Habits = dict[Doubt, str]
"""How each doubt was read in the records that are already proved."""


def draft_at(text: str, start: int) -> tuple[Draft, int] | None:
    """The JSON object that seems to begin at `start`, and where it ends."""
    draft, depth, at = Draft(), 0, start
    while depth <= MAX_NESTING and (token := _TOKEN.match(text, at)):
        at, kind = token.end(), token.lastgroup or ""
        if kind == "syntax":
            draft.append(token[kind])
            depth += (token[kind] in "{[") - (token[kind] in "}]")
        else:
            draft += ['"', *_string(text, *token.span(kind)), '"']
        if not depth:
            return draft, at
    return None


def _string(text: str, start: int, end: int) -> Iterator[str | Doubt]:
    at = start
    for found in _DOUBT.finditer(text, start, end):
        near = text[max(start, found.start() - 20) : found.start()]
        near += text[found.end() : min(end, found.end() + 20)]
        yield text[at : found.start()]
        yield Doubt(found[0], _readings(text, found), " " in near, text[found.start() - 1] == "-")
        at = found.end()
    yield text[at:end]


def _readings(text: str, found: re.Match[str]) -> tuple[str, ...]:
    mark = found[0]
    if mark in _STANDS_FOR:
        return (*dict.fromkeys([mark, *_STANDS_FOR[mark]]),)
    likely = ("", " ") if _is_inside_a_word(text, found.start()) else (" ", "")
    # The end of the margin may be the text's own.
    return (*dict.fromkeys([*likely, "  ", *(mark[1:][-n:] for n in (1, 2, 3))]),)


def _is_inside_a_word(text: str, at: int) -> bool:
    """A wrap falls inside a word after a hyphen, or where the line is as full as those near it."""
    *before, own = text[max(0, at - 1000) : at].split("\n")
    return own.endswith(("-", " ")) or len(own) >= max(map(len, before), default=0)


def guesses(draft: Draft, habits: Habits, effort: int) -> Iterator[str]:
    """The texts that `draft` may have been, the likeliest first, up to `effort` characters.

    Each guess reads some kinds of doubt against the habit, and makes some single exceptions.
    `habits` always agrees with the latest guess, so a caller who stops there has learned from it.
    """
    places = [(n, part) for n, part in enumerate(draft) if isinstance(part, Doubt)]
    usual = {doubt: habits.get(doubt, doubt.readings[0]) for _n, doubt in places}
    kinds = [(doubt, each) for doubt in usual for each in doubt.readings if each != usual[doubt]]
    singles = [(n, each) for n, doubt in places for each in doubt.readings]
    sizes = sorted(
        product(range(min(len(usual), 6) + 1), range(min(len(places), 4) + 1)),
        key=lambda size: math.comb(len(kinds), size[0]) * math.comb(len(singles), size[1]),
    )
    for changes, exceptions in sizes:
        for changed in combinations(kinds, changes):
            habits |= usual | dict(changed)
            parts = [habits[part] if isinstance(part, Doubt) else part for part in draft]
            for excepted in combinations(singles, exceptions):
                guess = parts.copy()
                for n, reading in excepted:
                    guess[n] = reading
                yield (text := "".join(guess))
                if (effort := effort - len(text) - _COST_OF_A_GUESS) < 0:
                    return
