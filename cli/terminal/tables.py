"""Standings and statistics, laid out as tables of text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Final

from msgspec import Struct
from rich.cells import cell_len

if TYPE_CHECKING:
    from analytics.results.scoring import Scoring, Tiebreak
    from analytics.results.standings import Standing
    from analytics.stats.questions import Answer, Estimate
    from analytics.stats.summary import League
    from analytics.store.selection import Variant


WIDTH: Final = 80

_COUNTS: Final = {
    "points": "Points",
    "games": "Games",
    "wins": "Won",
    "draws": "Drew",
    "losses": "Lost",
    "nobody": "Nobody",
    "forfeits": "Forfeits",
    "byes": "Byes",
}
# What a table that is too wide does without, in this order. Columns of zeros go first.
_SPARE: Final = ("Nobody", "Forfeits", "Lost", "Drew", "Byes")
_TIEBREAKS: Final[Mapping[Tiebreak, tuple[str, str]]] = {
    "buchholz": ("Buch", "Buchholz"),
    "buchholz-cut-1": ("Cut1", "Buchholz cut-1"),
    "sonneborn-berger": ("SB", "Sonneborn–Berger"),
    "direct-encounter": ("DE", "direct encounter"),
    "wins": ("Wins", "wins"),
    "score": ("Score", "total score"),
}


class Table(Struct, frozen=True):
    """The columns listed in `left` hold words, and the others numbers."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: Sequence[int] = (0,)
    note: str = ""


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def standings_table(standings: Sequence[Standing], scoring: Scoring) -> Table:
    tiebreaks = [*scoring.tiebreaks]
    # Past a thousand, sums of opponents' points are wide and long since beside the point.
    breaks_a_tie = len({row.rank for row in standings}) > len({row.points for row in standings})
    if not breaks_a_tie and any(row.buchholz > 999 for row in standings):
        tiebreaks = [each for each in tiebreaks if each in ("wins", "score")]
    columns = {
        "": [str(row.rank) for row in standings],
        "Player": [row.name for row in standings],
    }
    for field, heading in _COUNTS.items():
        columns[heading] = [number(getattr(row, field)) for row in standings]
    # As the last tie-break, wins need no column beside Won.
    for each in tiebreaks[:-1] if tiebreaks[-1:] == ["wins"] else tiebreaks:
        columns[_TIEBREAKS[each][0]] = [number(row.tiebreak(each)) for row in standings]

    empty = [heading for heading in _SPARE if set(columns[heading]) <= {"0"}]
    for heading in dict.fromkeys([*empty, *_SPARE]):
        if _width(columns) > WIDTH or (heading == "Byes" and heading in empty):
            del columns[heading]
    rows = [[*row] for row in zip(*columns.values(), strict=True)]
    return Table([*columns], rows, (1,), _standings_note(scoring, tiebreaks))


def _width(columns: Mapping[str, Sequence[str]]) -> int:
    return sum(2 + max(map(cell_len, [heading, *cells])) for heading, cells in columns.items()) - 2


def _standings_note(scoring: Scoring, tiebreaks: Sequence[Tiebreak]) -> str:
    note = "A win is 1 point, a draw is shared, and a game that nobody won gives none."
    if scoring.points:
        note = f"Places give {', '.join(map(number, scoring.points))} points, shared in a tie."
    if tiebreaks:
        *first, last = (_TIEBREAKS[each][1] for each in tiebreaks)
        note += f" Ties go by {', '.join([*first, f'then {last}']) if first else last}."
    if scoring.is_swiss and {"buchholz", "buchholz-cut-1", "sonneborn-berger"} & {*tiebreaks}:
        note += " Unplayed rounds count by FIDE's rules of 2023."
    return note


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
    note = "Each row's score against each column. The better place gets 1, and the same place half."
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
    words = {"fork": "forked", "conflict": "with conflicting copies"}
    listed = ", ".join(f"{count:,} {words.get(why, why)}" for why, count in counts.items())
    return f"Games left out: {listed}." if counts else ""
