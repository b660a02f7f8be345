"""Compares and tidies names and other words, which people spell in many ways."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import filterfalse
from typing import Final

from analytics.catalogue import _
from analytics.results.plays import Remark
from eventcore.errors import BadInput
from eventcore.safe_text import printable

CACHED: Final = 1 << 16
"""How many different cells are remembered. A big file says the same few things over and over."""

_GARBLED_LETTER: Final = re.compile("[Â-ÅÈÎ-Ñ×-Ùà-ð]")
"""What a letter in UTF-8 may begin with in Windows-1252. `Í` and `É` are left out, because a real
name such as `VÍŠEK` can happen to be valid UTF-8 too."""

_OTHER_ALPHABET: Final = re.compile("[À-ÿ]{6}")
"""No Western name has so many accented letters in a row, but Russian or Greek comes out so."""

_BYE: Final = re.compile(
    r"(?:(?:half|full|zero|12|1|0)(?:point)?|pairingallocated|requested)?bye\d*"
    r"|descansa|descanso|libre|exento|spielfrei|notpaired|noemparejado"
)


@lru_cache(CACHED)
def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", re.sub("[\0\ufeff\u200b]", "", text)).split())


@lru_cache(CACHED)
def folded(name: str) -> str:
    """A key that is equal for two spellings only if they are surely one name."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


@lru_cache(CACHED)
def bare(text: str) -> str:
    """Only the letters and digits, in lower case and with no accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


@lru_cache(CACHED)
def as_name(cell: str) -> str:
    """A data frame saves the id 21 as `21.0` in any column that has a gap."""
    return re.sub(r"^(\d+)\.0$", r"\1", tidy(cell))


@lru_cache(CACHED)
def is_bye(name: str) -> bool:
    return bool(_BYE.fullmatch(bare(name)))


def refuse_garbled(names: Iterable[str]) -> None:
    """In a file that mixes encodings, `José` and `JosÃ©` would count as two players."""
    for name in filterfalse(str.isascii, names):
        if (run := _OTHER_ALPHABET.search(name)) and len({*run[0].lower()}) > 3:
            raise BadInput(
                _(
                    "the name {name} looks garbled, as when a file is in another alphabet's "
                    "encoding; save the file as UTF-8",
                    name=quoted(name),
                )
            )
        if not _GARBLED_LETTER.search(name):
            continue
        with suppress(UnicodeError):
            meant = name.encode("cp1252").decode("utf-8")
            raise BadInput(
                _(
                    "the name {name} looks like a garbled {meant}, as when a file mixes encodings; "
                    "correct it, and save the file as UTF-8",
                    name=quoted(name),
                    meant=quoted(meant),
                )
            )


def quoted(text: str) -> str:
    return f"'{printable(text[:40])}'"


def round_number(text: str) -> int | None:
    """3 for `3`, `Round 3` or `3.12`, which is round 3 on board 12."""
    found = re.fullmatch(
        r"(?:r|rd|round|ronda|j|jornada|week)?\W*?(\d{1,6})(?:[.,]\d+)*\D{0,2}",
        text.strip().lower(),
    )
    return int(found[1]) if found else None


def told_apart(names: dict[int, str]) -> dict[int, str]:
    """For a file that numbers its people: namesakes after the first get their number."""
    first: dict[str, int] = {}
    return {
        number: name if first.setdefault(folded(name), number) == number else f"{name} ({number})"
        for number, name in names.items()
    }


def namesakes(given: dict[int, str], names: dict[int, str]) -> list[Remark]:
    """A warning, if `told_apart` changed any name."""
    twice = ", ".join(name for number, name in names.items() if name != given[number])
    said = _.later("namesakes are told apart by their numbers: {names}", names=twice)
    return [Remark(said, True)] if twice else []
