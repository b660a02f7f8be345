"""The report: one HTML file that needs nothing else."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

import jinja2

from analytics.ratings import MODEL, Ratings
from analytics.report import charts, tables
from analytics.stats.questions import Answer
from analytics.stats.summary import Stats
from analytics.store import Problem
from analytics.store.selection import Variant
from eventcore import __version__

MOST_IN_A_CHART: Final = 40


def report(
    title: str, stats: Stats, ratings: Sequence[Ratings], problems: Sequence[Problem]
) -> str:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return pages.get_template("report.html").render(
        title=title,
        stats=stats,
        ratings=[(each, _ratings_chart(each)) for each in ratings if each.players],
        answers=[(each, *_figures(each, stats.variants_in(each))) for each in stats.answers],
        # The report gets shared, so it names files without their folders.
        problems=[f"{Path(each.log).name}: {each.kind}" for each in problems],
        tables=tables,
        most=MOST_IN_A_CHART,
        model=MODEL,
        version=__version__,
    )


def _ratings_chart(ratings: Ratings) -> str:
    groups: dict[str, dict[str, charts.Point]] = {}
    for player in ratings.players[:MOST_IN_A_CHART]:
        if player.elo is not None:
            group = groups.setdefault(f"Group {player.group}", {})
            group[player.name] = player.elo, player.low, player.high
    names = [name for group in groups.values() for name in group]
    return charts.intervals(names, groups, axis="Elo") if names else ""


def _figures(answer: Answer, variants: dict[int, Variant]) -> tuple[str, tables.Table]:
    series = {
        variant.label: {
            e.subject: (e.value, e.low, e.high) for e in answer.estimates if e.variant == n
        }
        for n, variant in variants.items()
    }
    chart = charts.intervals(answer.subjects(), series, is_rate=answer.is_rate)
    return chart, tables.answer_table(answer, variants)
