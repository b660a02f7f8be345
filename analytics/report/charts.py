"""The geometry of the charts. Their text is HTML, so that it stays legible on a phone."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import accumulate
from math import ceil, floor, log10
from typing import Final, Self
from xml.etree.ElementTree import tostring

from msgspec import Struct

from analytics.ratings.ladder import Point
from eventcore.present import svg

MOST_STEPS: Final = 40
"""The most points that a rating's history is drawn with. More would not show in a small chart."""
COLOURS: Final = 8


class Scale(Struct, frozen=True):
    """An axis that ends on round numbers."""

    ticks: list[float]

    @classmethod
    def around(cls, values: Iterable[float | None]) -> Self:
        known = [value for value in values if value is not None] or [0]
        low, high = min(known), max(known)
        rough = (high - low) / 5 or 1
        power = 10.0 ** floor(log10(rough))
        step = next(power * n for n in (1, 2, 5, 10) if power * n >= rough)
        first = floor(low / step + 1e-9)
        last = max(first + 1, ceil(high / step - 1e-9))
        return cls([n * step for n in range(first, last + 1)])

    @classmethod
    def of(cls, figures: Iterable[object], *fields: str, include: float | None = None) -> Self:
        return cls.around([include, *(getattr(each, name) for each in figures for name in fields)])

    def at(self, value: float) -> float:
        """The position of a value, as a percentage of the axis."""
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 1)


class Trace(Struct, frozen=True):
    """A rating over time, with its interval.

    It is drawn by games if there are no dates, or if they all fall within a week.
    """

    picture: str
    scale: Scale
    dates: tuple[date, date] | None


def history_scale(histories: Iterable[Sequence[Point]]) -> Scale:
    return Scale.of((step for each in histories for step in each), "low", "high")


def trace(history: Sequence[Point], description: str, scale: Scale | None = None) -> Trace:
    scale, last = scale or history_scale([history]), len(history) - 1
    known = [step.date.toordinal() for step in history if step.date]
    is_dated = 2 * len(known) > len(history) and known[0] < known[-1]
    times: Sequence[int] = range(len(history))
    if is_dated and known[-1] - known[0] >= 7:
        # A game with no date follows the one before it, as on the ladder.
        days = (step.date.toordinal() if step.date else known[0] for step in history)
        times = [*accumulate(days, max)]
    shown = sorted({round(n * last / MOST_STEPS) for n in range(MOST_STEPS + 1)})

    def line(field: str) -> list[str]:
        return [
            f"{1000 * (times[n] - times[0]) // (times[-1] - times[0])},"
            f"{100 - scale.at(getattr(history[n], field)):.0f}"
            for n in shown
        ]

    picture = svg.element(
        "svg",
        svg.element("polygon", points=" ".join(line("low") + line("high")[::-1])),
        svg.element("polyline", points=" ".join(line("rating"))),
        viewBox="0 0 1000 100",
        preserveAspectRatio="none",
        role="img",
        aria_label=description,
    )
    dates = (date.fromordinal(known[0]), date.fromordinal(known[-1])) if is_dated else None
    return Trace(tostring(picture, encoding="unicode"), scale, dates)


def mark(variant: int) -> str:
    """A set-up's letter, which tells it apart without its colour: A to Z, then AA."""
    rest, last = divmod(variant, 26)
    return (mark(rest - 1) if rest else "") + chr(ord("A") + last)
