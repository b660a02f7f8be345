"""How a report writes ratings, percentages, scores and ranges."""

from collections.abc import Iterable

from analytics.catalogue import _
from eventcore.translation import figure, number


def fixed(value: float, digits: int = 0, sign: str = "") -> str:
    return figure(value, f"{sign}z,.{digits}f").replace("-", "−")


def rating(value: float, sign: str = "") -> str:
    return f"{value:{sign}z.0f}".replace("-", "−")


def percent(share: float, digits: int = 0, sign: str = "") -> str:
    return _("{number}%", number=fixed(100 * share, digits, sign))


def amount(value: float, is_rate: bool, sign: str = "") -> str:
    return percent(value, 1, sign) if is_rate else fixed(value, 1 if abs(value) >= 20 else 2, sign)


def chance(share: float) -> str:
    """Never says 0% or 100%, because no number of games makes a conclusion certain."""
    if share > 0.99:
        return _("over {share}", share=percent(0.99))
    return _("under {share}", share=percent(0.01)) if share < 0.01 else percent(share)


def halves(score: float) -> str:
    whole = str(int(score)) if score >= 1 or not score else ""
    return whole + "½" * bool(score % 1)


def out_of(score: float, count: int) -> str:
    return f"{halves(score)}/{count}"


def scores(values: Iterable[float | None]) -> str:
    return " – ".join("?" if value is None else number(value) for value in values)


def span(low: str, high: str) -> str:
    return _("{low} to {high}", low=low, high=high)


def games(count: int) -> str:
    return _.plural("{n:,} game", "{n:,} games", count)
