"""Figures laid out as tables of text, for the terminal and the report alike."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from analytics.results.standings import Standing
    from analytics.stats.questions import Answer, Estimate
    from analytics.stats.summary import League
    from analytics.store.selection import Variant


class Table(Struct, frozen=True):
    """The columns listed in `left` hold words, and the others numbers."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: Sequence[int] = (0,)
    note: str = ""


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def standings_table(standings: Sequence[Standing]) -> Table:
    headings = {
        "points": "Points",
        "games": "Games",
        "wins": "Won",
        "draws": "Drew",
        "losses": "Lost",
        "nobody": "Nobody",
        "forfeits": "Forfeits",
        "byes": "Byes",
        "buchholz": "Buch",
        "sonneborn_berger": "SB",
    }
    if not any(row.byes for row in standings):
        del headings["byes"]
    # Past a thousand, tie-breaks are wide and long since beside the point.
    breaks_a_tie = len({row.rank for row in standings}) > len({row.points for row in standings})
    if not breaks_a_tie and any(row.buchholz > 999 for row in standings):
        del headings["buchholz"], headings["sonneborn_berger"]
    rows = [
        [str(row.rank), row.name, *(number(getattr(row, field)) for field in headings)]
        for row in standings
    ]
    note = "A win is 1 point, a draw is shared, and a game that nobody won gives none."
    if "buchholz" in headings:
        note += " Ties go by Buchholz, Sonneborn–Berger, then wins."
    return Table(["", "Player", *headings.values()], rows, (1,), note)


def cross_table(league: League) -> Table:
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
    note = "Each row's score against each column. Two players get half each unless just one won."
    return Table(["Against", *map(str, range(1, len(names) + 1))], rows, note=note)


def answer_table(answer: Answer, variants: Mapping[int, Variant]) -> Table:
    """The variants side by side."""
    found = {(each.subject, each.variant): each for each in answer.estimates}
    is_alone = len(variants) == 1
    rows = []
    for subject in answer.subjects():
        estimates = [found.get((subject, n)) for n in variants]
        cells = [_estimate(each, answer.is_rate) if each else "-" for each in estimates]
        counts = [f"{each.n:,}" for each in estimates if each and is_alone]
        if any(estimates):
            rows.append([subject, *cells, *counts])
    return Table(["", *(each.label for each in variants.values()), *["Of"] * is_alone], rows)


def _estimate(estimate: Estimate, is_rate: bool) -> str:
    value, low, high = estimate.value, estimate.low, estimate.high
    digits = 1 if abs(value) >= 20 else 2
    if low is None or high is None:
        return f"{value:.{digits}f}"
    if is_rate:
        return f"{value:.1%} ({100 * low:.1f}-{100 * high:.1f})"
    return f"{value:.{digits}f} ± {high - value:.{digits}f}"


def left_out(counts: Mapping[str, int]) -> str:
    words = {"fork": "forked", "conflict": "with conflicting copies", "no-show": "not played"}
    listed = ", ".join(f"{count:,} {words.get(why, why)}" for why, count in counts.items())
    return f"Games left out: {listed}." if counts else ""
