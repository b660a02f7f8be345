"""A result written in a few characters: `1-0`, `3:2`, `+/-`, `draw` or `postponed`."""

import re
import unicodedata
from functools import lru_cache
from typing import Final

from msgspec import Struct

from analytics.results.outcomes import ANONYMOUS
from analytics.results.plays import Unplayed
from analytics.results.readers.spelling import CACHED, bare, is_bye

CHESS: Final = ((1, 0), (0, 1), (0.5, 0.5))

_NUMBER: Final = r"1/2|\d{0,9}[.,]\d{1,2}|\d{1,9}(?:\+1/2)?"
_FORFEIT: Final = (
    r"ff?|w/?o|w\.o\.?|walkover|forfeit(?:ed)?|forfait|def(?:ault)?|no-?show|n\.?p\.?|inc\.?"
    r"|incomparecencia|nopresentado"
)
_FORFEITS: Final[dict[str, tuple[int, ...]]] = {
    r"\+[-/]?-|\+-0|1f?-0?f|1f-0|1x-0f|x-f|1-w/?o": (1,),
    r"-[-/]?\+|0-\+|0?f-1f?|0-1f|0f-1x|f-x|w/?o-1": (2,),
    r"-[-/]?-|0?f-0?f|0-0f": (),
}
_PENALTIES: Final = r"(?:on|en)?(?:penalties|penaltis|penales|pens?|pso|p)\.?"
_WORDS: Final = {
    "draw": "draw drawn drew tie tied tablas empate empatado empato remis",
    "unfinished": "unfinished ongoing live adjourned abandoned aborted suspended inprogress "
    "inacabada sinterminar suspendido suspendida enjuego",
    "no result": "na nan null none noresult tbd tba vs pending postponed cancelled canceled void "
    "notplayed unplayed pendiente aplazado aplazada cancelado cancelada anulado anulada nojugado",
}
_MEANINGS: Final = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}


class Written(Struct, frozen=True, gc=False):
    meaning: str
    """`scores`, `draw`, or a reason to leave the game out."""
    scores: tuple[float, ...] = ()
    winners: tuple[int, ...] | None = None
    """Who won a shoot-out. Of a no-show: who did come, or None if it does not say."""


@lru_cache(CACHED)
def parse_result(cell: str) -> Written | None:
    text = _plain(cell)
    if text == "*":
        return Written("unfinished")
    if text in ("", "-", "?", "?-?"):
        return Written("no result")
    if text in ("=", "=-="):
        return Written("draw")
    text = text.replace("=", "")
    for form, winners in _FORFEITS.items():
        if re.fullmatch(form, text):
            return Written("no-show", winners=winners)
    if re.fullmatch(_FORFEIT, text):
        return Written("no-show")
    if is_bye(cell):
        return Written("bye", (0.5,) if re.match("half|1/2", text) else ())
    if meaning := _MEANINGS.get(bare(cell)):
        return Written(meaning)
    untold, is_shoot_out = re.subn(_PENALTIES, "", text, count=1)
    if is_shoot_out and (found := re.fullmatch(r"(\d+)-\1[(_,]+(\d+)-(?!\2\b)(\d+)\)?", untold)):
        goals, own, other = map(int, found.groups())
        return Written("scores", (float(goals),) * 2, (1 if own > other else 2,))
    if re.fullmatch(r"\d\d?-\d\d?(?:\(\d+\))?(?:[_,;]\d\d?-\d\d?(?:\(\d+\))?)+", text):
        sets = [(int(own), int(other)) for own, other in re.findall(r"(\d+)-(\d+)", text)]
        taken = sum(a > b for a, b in sets), sum(a < b for a, b in sets)
        return Written("scores", tuple(map(float, taken)))
    # What is in brackets is the score at half time, unless it is more than the final one.
    if found := re.fullmatch(r"((\d+)-(\d+))\((\d+)-(\d+)[-,\d]*\)", text):
        own, other, own_then, other_then = map(int, found.groups()[1:])
        text = found[1] if own != other or max(own_then, other_then) <= own else text
    ending = rf"\(?(?:({_FORFEIT})|a\.?e\.?t\.?|ot|pr[oó]rroga)\)?"
    found = re.fullmatch(rf"((?:{_NUMBER})(?:-(?:{_NUMBER}))+)(?:{ending})?", text)
    if not found or re.fullmatch(r"\d{4}-\d\d?-\d\d?|\d\d?-\d\d?-\d{4}", text):
        return None
    scores = tuple(_number(part) for part in found[1].split("-"))
    if found[2]:
        came = tuple(n for n, score in enumerate(scores, 1) if score > min(scores))
        return Written("no-show", winners=came)
    return Written("scores", scores)


def forfeits(
    names: tuple[str, ...], winners: tuple[int, ...] | None, round: int | None
) -> tuple[Unplayed, ...]:
    """A point for whoever came, if that is known."""
    if winners is None:
        return ()
    opponents = names[::-1] if len(names) == 2 else [ANONYMOUS] * len(names)
    return tuple(
        Unplayed(name, round, 1.0, "won by forfeit", opponent=opponent or None)
        if seat in winners
        else Unplayed(name, round, 0.0, "lost by forfeit", opponent=opponent or None)
        for seat, (name, opponent) in enumerate(zip(names, opponents, strict=True), 1)
        if name
    )


def _plain(cell: str) -> str:
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)\s?½", "+½", cell[:200])).lower()
    # Sets, as in `6-3 6-4`, must not run together.
    text = re.sub(r"(?<=[\d)])\s+(?=\d)", "_", text.replace("\u2044", "/"))
    # An apostrophe or ="…" is how people keep a spreadsheet from making a date of it.
    text = re.sub(r"""[\s'"\ufeff\u200b]""", "", text)
    return re.sub("[\u2010-\u2015\u2212:]", "-", text)


def _number(text: str) -> float:
    whole, half, _ = text.partition("1/2")
    return float(whole.rstrip("+").replace(",", ".") or 0) + (0.5 if half else 0)
