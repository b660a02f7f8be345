"""Estimates with their intervals, drawn as SVG."""

import io
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Final

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from eventcore.text import printable

Point = tuple[float, float | None, float | None]
"""A value, and the ends of its interval."""

COLOURS: Final = ("#0b7285", "#c2410c", "#5f3dc4", "#2b8a3e", "#b0308a", "#495057")
MARKERS: Final = "osD^v<>"
LONGEST_LABEL: Final = 28
STYLE: Final[dict[Any, Any]] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "eventcore",
    "text.parse_math": False,
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "ytick.left": False,
}


def intervals(
    subjects: Sequence[str],
    series: Mapping[str, Mapping[str, Point]],
    *,
    is_rate: bool = False,
    axis: str = "",
) -> str:
    """A row for each subject, with a dot and whiskers for each series."""
    row_height = 0.14 + 0.16 * len(series)
    legend_height = 0.27 * -(-len(series) // 2) if len(series) > 1 else 0
    height = 0.5 + 0.25 * bool(axis) + legend_height + row_height * len(subjects)
    # The browser draws the text, so glyphs that matplotlib's font lacks do not matter.
    with matplotlib.rc_context(STYLE), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(6.2, height), layout="constrained")
        axes = figure.subplots()
        for n, (label, points) in enumerate(series.items()):
            shift = 0.75 * ((n + 0.5) / len(series) - 0.5)
            rows = [(y + shift, *points[s]) for y, s in enumerate(subjects) if s in points]
            colour, marker = COLOURS[n % len(COLOURS)], MARKERS[n % len(MARKERS)]
            for y, _value, low, high in rows:
                if low is not None and high is not None:
                    axes.plot([low, high], [y, y], color=colour, marker="|", linewidth=1.6)
            ys, values = [row[0] for row in rows], [row[1] for row in rows]
            axes.plot(values, ys, marker, color=colour, markersize=5, label=printable(label))
        axes.set_yticks(range(len(subjects)), [*map(_label, subjects)])
        axes.set_ylim(len(subjects) - 0.5, -0.5)
        axes.axvline(0, color="#868e96", linewidth=0.8)
        axes.grid(axis="x", color="#e9ecef")
        axes.set_xlabel(axis)
        if is_rate:
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        if len(series) > 1:
            figure.legend(loc="outside upper center", ncols=2, frameon=False)
        svg = io.StringIO()
        figure.savefig(
            svg, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
        )
    return "<svg" + svg.getvalue().partition("<svg")[2]


def _label(text: str) -> str:
    text = printable(text)
    return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"
