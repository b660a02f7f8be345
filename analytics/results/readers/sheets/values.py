"""What one cell says: a number, a yes or no, a place, or some names."""

import re
import unicodedata
from functools import lru_cache
from typing import Final

from analytics.catalogue import _
from analytics.results.readers.results import parse_result
from analytics.results.readers.sheets.reading import Unsettled
from analytics.results.readers.spelling import CACHED, as_name, bare, quoted, tidy
from eventcore.errors import BadInput

_YES: Final = "1 true t yes y x si s verdadero w win won winner v victoria g gana gano ganador"
_NO: Final = "0 false f no n falso l loss lose lost loser derrota p pierde perdio perdedor"
_MARKS: Final = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_NOTHING: Final = ("", "na", "nan", "null", "none")
TIME: Final = re.compile(r"[012]?\d:[0-5]\d(?::[0-5]\d)?")


def number(cell: str, decimal: str | None) -> float | None:
    """`decimal` is `point` or `comma`, if the user said which."""
    if cell.isascii() and cell.isdigit() and len(cell) < 16:
        return float(cell)
    text = unicodedata.normalize("NFKC", re.sub(r"\s?½", ".5", cell)).replace("−", "-")
    text = re.sub(r"""^['="]+|["\ufeff\u200b]|[\s'’](?=\d{3}\b)""", "", text.strip())
    if bare(text) in _NOTHING:
        return None
    text = re.sub(r"(?i)\s*(?:pts?\.?|points|puntos|vp|pv)$", "", text).replace("1/2", ".5")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", text):
        if not decimal:
            raise Unsettled(
                _(
                    "{cell} may have decimals or thousands; add --columns decimal=point or "
                    "--columns decimal=comma",
                    cell=quoted(cell),
                ),
                "decimal",
            )
        text = text.replace("," if decimal == "point" else ".", "")
    elif found := re.fullmatch(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:[.,]\d+)?", text):
        text = text.replace(found[1], "")
    if not re.fullmatch(r"[-+]?(?:\d{1,15}[.,]?|\d{0,15}[.,]\d+)(?:[eE][-+]?\d\d?)?", text):
        raise BadInput(_("{cell} is not a number", cell=quoted(cell)))
    return float(text.replace(",", "."))


def is_numeric(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[\d.,½]+", cell))


@lru_cache(CACHED)
def mark(cell: str) -> bool | None:
    """Yes or no, or None if the cell is neither."""
    text = tidy(cell)
    if text[:1] in ("✓", "✔", "✅", "☑", "🏆", "*"):
        return True
    return _MARKS.get(bare(re.sub(r"[.,]0+$", "", text))) if not text.startswith("-") else None


def place(cell: str) -> float | None:
    """2 for `2`, `2nd`, `2º` or `=2`, and 2.5 if it is shared. Nothing for such as `DNF`."""
    if half := re.fullmatch(r"([1-9]\d{0,3})(?:[.,]50*|½)", cell.strip()):
        return int(half[1]) + 0.5
    word = bare(re.sub(r"[.,]0+$", "", cell.strip()))
    if word in (*_NOTHING, "dnf", "dq", "dsq", "ret", "n"):
        return None
    found = re.fullmatch(r"t?(\d{1,4})(?:st|nd|rd|th|o|a|er|ro|do|[^ -~])?", word)
    if not found or re.search(r"\d\D+[1-9]|^\s*[-−]\d", cell):
        raise BadInput(_("{cell} is not a place such as 1 or 2nd", cell=quoted(cell)))
    return int(found[1])


def name(cell: str) -> str:
    """Empty for an empty seat."""
    return "" if re.fullmatch(r"[-–—]*|N/A|n/a|NaN|NULL", text := as_name(cell)) else text


def listed(cell: str) -> list[str]:
    """The names in a cell such as `Ana, Leo and Marta`."""
    return [text for part in re.split(r"[,;&+/|>\n]| and | y ", cell) if (text := tidy(part))]


def meaning(cell: str) -> str:
    """The meaning of a cell such as `walkover` or `bye`. Single letters and signs have none."""
    written = parse_result(cell) if len(bare(cell)) > 1 and not cell.isdigit() else None
    return written.meaning if written else ""
