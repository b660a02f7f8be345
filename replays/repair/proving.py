"""Finds the games in a text. A record is kept only if its hash links it to the one before."""

import json
import re
from contextlib import suppress
from typing import Final

from msgspec import Struct

from eventcore.log.codec import canonical, check_hashable, link, link_as_written, with_hash
from replays.repair.guessing import MARGIN, Draft, Habits, draft_at, guesses

EFFORT: Final = 20_000_000
"""How many characters may be guessed for one record. That takes a second or two."""

_START: Final = re.compile(rf"{{{MARGIN}*+[^\w\s{{}}]")
_PARSER: Final = json.JSONDecoder()


class Proved(Struct, frozen=True, gc=False):
    """A line as it was first written, and where it was found in the text."""

    line: bytes
    hash: str
    start: int
    end: int


def games_in(text: str) -> list[list[Proved]]:
    """Each game's header and records, as far as its chain of hashes holds."""
    games, habits = list[list[Proved]](), Habits()
    at, failures, is_broken = 0, 0, True
    while found := _START.search(text, at):
        start, previous = found.start(), games[-1][-1].hash if games else ""
        proved = _as_it_stands(text, start, previous)
        if not proved and (drafted := draft_at(text, start)) and _has_a_hash(drafted[0]):
            draft, end = drafted
            # Past a lost record only a header can be proved, and a file that is full of damage
            # must not take hours.
            is_hopeful = not is_broken or _has_key(draft, "setup")
            effort = max(EFFORT >> failures, EFFORT // 200) if is_hopeful else 0
            tries = guesses(draft, learned := habits.copy(), effort)
            proofs = (_prove(each, previous, start, end) for each in tries)
            if proved := next(filter(None, proofs), None):
                habits = learned
            else:
                failures, is_broken = failures + is_hopeful, True
        if proved:
            if proved.hash == link_as_written("", proved.line):
                games.append([])
            games[-1].append(proved)
            is_broken = False
        at = proved.end if proved else start + 1
    return games


def _as_it_stands(text: str, start: int, previous: str) -> Proved | None:
    """Most lines need no guessing, and this is many times as quick."""
    end = text.find("}\n", start, start + 10_000) + 1
    return _prove(text[start:end], previous, start, end) if end else None


def _has_a_hash(draft: Draft) -> bool:
    return _has_key(draft, "hash") and _has_key(draft, "time")


def _has_key(draft: Draft, key: str) -> bool:
    return f'"{key}":' in "".join(part for part in draft if isinstance(part, str))


def _prove(guess: str, previous: str, start: int, end: int) -> Proved | None:
    with suppress(ValueError, KeyError, OverflowError, RecursionError):
        fields = _PARSER.decode(guess)
        stated, before = fields.pop("hash"), "" if fields["_type"] == "header" else previous
        if fields["_type"] != "header" and not previous:
            return None
        line = guess.encode() + b"\n"
        if link_as_written(before, line) == stated:
            return Proved(line, stated, start, end)
        if link(before, value := canonical(fields)) == stated:
            check_hashable(fields)
            return Proved(with_hash(value, stated), stated, start, end)
    return None
