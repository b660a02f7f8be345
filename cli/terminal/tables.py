"""Standings and statistics, laid out as tables of text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Final

from msgspec import Struct
from rich.cells import cell_len

from analytics.report.labels import asked, set_up
from cli.catalogue import _
from eventcore.translation import figure, number

if TYPE_CHECKING:
    from analytics.results.scoring import Scoring
    from analytics.results.standings import Standing
    from analytics.results.table import Column
    from analytics.stats.questions import Answer, Estimate
    from analytics.stats.summary import League
    from analytics.store.selection import Variant


WIDTH: Final = 80

_SPARE: Final = ("nobody", "forfeits", "losses", "draws", "byes", "games")
"""The columns to leave out, in this order, when the standings are too wide."""


class TextTable(Struct, frozen=True):
    """The columns listed in `left` hold words, and the others numbers."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: Sequence[int] = (0,)
    note: str = ""


def standings_table(standings: Sequence[Standing], scoring: Scoring) -> TextTable:
    """To fit a terminal, it first shortens the headings and then leaves out spare columns."""
    from analytics.results.table import StandingsTable

    whole = StandingsTable.of(standings, scoring)
    players = {"": [str(r.rank) for r in standings], _("Player"): [r.name for r in standings]}
    cells = {column.field: [column.text(row) for row in standings] for column in whole.columns}

    def laid_out(columns: Sequence[Column], is_short: bool) -> dict[str, list[str]]:
        return players | {
            str(each.short if is_short and each.short else each.heading): cells[each.field]
            for each in columns
        }

    shown = whole.columns
    is_short = _width(laid_out(shown, False)) > WIDTH
    for field in _SPARE:
        if _width(laid_out(shown, is_short)) > WIDTH:
            shown = [column for column in shown if column.field != field]
    columns = laid_out(shown, is_short)
    notes = [*whole.rules, *(each.abbreviation for each in shown if is_short and each.short)]
    rows = [[*row] for row in zip(*columns.values(), strict=True)]
    return TextTable([*columns], rows, (1,), " ".join(notes))


def _width(columns: Mapping[str, Sequence[str]]) -> int:
    return sum(2 + max(map(cell_len, [heading, *cells])) for heading, cells in columns.items()) - 2


def cross_table(league: League) -> TextTable:
    names = [row.name for row in league.standings]
    met = league.meetings()
    rows = [
        [
            f"{n} {name}",
            *(
                f"{number(each.score)}/{each.games}" if (each := met.get((name, rival))) else "-"
                for rival in names
            ),
        ]
        for n, name in enumerate(names, 1)
    ]
    note = _(
        "Each row shows a player's score against each rival. Finishing ahead counts "
        "1, and finishing level counts a half."
    )
    return TextTable([_("Against"), *map(str, range(1, len(names) + 1))], rows, note=note)


def answer_table(answer: Answer, variants: Mapping[int, Variant]) -> TextTable:
    """A question's answer, with a column for each variant."""
    found = {(each.subject, each.variant): each for each in answer.estimates}
    is_alone = len(variants) == 1
    rows = []
    for subject in answer.subjects():
        estimates = [found.get((subject, n)) for n in variants]
        cells = [_estimate(each, answer.is_rate) if each else "-" for each in estimates]
        counts = [figure(each.n) for each in estimates if each and is_alone]
        if any(estimates):
            rows.append([asked(answer.game, subject), *cells, *counts])
    labels = [set_up(each) for each in variants.values()]
    return TextTable(["", *labels, *[_("Sample size")] * is_alone], rows)


def _estimate(estimate: Estimate, is_rate: bool) -> str:
    value, low, high = estimate.value, estimate.low, estimate.high
    form = ".1f" if abs(value) >= 20 else ".2f"
    if low is None or high is None:
        return figure(value, form)
    if is_rate:
        return f"{figure(value, '.1%')} ({figure(100 * low, '.1f')}-{figure(100 * high, '.1f')})"
    return f"{figure(value, form)} ± {figure(high - value, form)}"
