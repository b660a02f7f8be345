"""What the apps have in common: who sat where, and scores, dates and notes as they were typed."""

import re
from collections.abc import Sequence
from datetime import datetime
from math import prod
from typing import Final

from analytics.catalogue import _
from analytics.results.outcomes import ANONYMOUS
from analytics.results.plays import Remark
from analytics.results.readers.spelling import folded, quoted, tidy

_NUMBER: Final = r"(?:\d{1,15}(?:\.\d*)?|\.\d+)"
_TERM: Final = rf"[-+]?{_NUMBER}(?:\*-?{_NUMBER})*"


def seating(numbers: Sequence[int | None], began: Sequence[bool]) -> tuple[list[int], bool]:
    """The players' places in the list, from the one who began, and whether that order is known."""
    order = list(range(len(numbers)))
    is_known = len({number or 0 for number in numbers}) == len(numbers)
    if is_known:
        order.sort(key=lambda at: numbers[at] or 0)
    starts = [seat for seat, at in enumerate(order) if began[at]]
    if len(starts) == 1 and (is_known or len(order) == 2):
        return order[starts[0] :] + order[: starts[0]], True
    return order, is_known


def has_twice(names: Sequence[str]) -> bool:
    known = [folded(name) for name in names if name != ANONYMOUS]
    return len(set(known)) < len(known)


def score_of(score: str | float | None) -> float | None:
    """A score is kept as it was typed, which may be a sum such as `12+3*2`."""
    if not isinstance(score, str):
        return score
    text = score.translate(str.maketrans("x×,−", "**.-", " ")).rstrip("+-")
    terms = re.findall(_TERM, text[:200])
    if not terms or "".join(terms) != text:
        return None
    if not all(term[0] in "+-" for term in terms[1:]):
        return None
    return sum(prod(map(float, term.split("*"))) for term in terms)


def unread_scores(scores: Sequence[tuple[int, str | float | None]]) -> list[Remark]:
    """A warning, if any of these scores, each with its line, is no number."""
    for line, score in scores:
        if isinstance(score, str) and score.strip() and score_of(score) is None:
            said = _.later(
                "scores that are no number are left empty, such as {score} in line {line}",
                score=quoted(score),
                line=line,
            )
            return [Remark(said, True)]
    return []


def filled(**notes: str | float | None) -> dict[str, str]:
    """Keeps the values that were given. The apps write 0 for a number that nobody gave."""
    texts = {
        key: tidy(note) if isinstance(note, str) else f"{note or 0:g}"
        for key, note in notes.items()
    }
    return {key: text for key, text in texts.items() if text not in ("", "0")}


def date_of(text: str | None) -> datetime | None:
    try:
        return datetime.fromisoformat(text or "").replace(tzinfo=None)
    except ValueError:
        return None


def unread_dates(dates: Sequence[tuple[int, str | None]]) -> list[Remark]:
    """A warning, if any of these dates cannot be read. BoardGameGeek writes 0000-00-00 for none."""
    for line, date in dates:
        if date and date.strip("0-: ") and not date_of(date):
            said = _.later(
                "dates that are not like 2024-02-01 are left empty, such as {date} in line {line}",
                date=quoted(date),
                line=line,
            )
            return [Remark(said, True)]
    return []
