"""Figures laid out as tables of text, for the terminal and the report alike."""

from collections.abc import Sequence

from msgspec import Struct

from analytics.standings import Standing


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
    if len({row.points for row in standings}) == len(standings) and any(
        row.buchholz > 999 for row in standings
    ):
        del headings["buchholz"], headings["sonneborn_berger"]
    rows = [
        [str(row.rank), row.name, *(number(getattr(row, field)) for field in headings)]
        for row in standings
    ]
    note = "A win is 1 point, a draw is shared, and a game that nobody won gives none."
    if "buchholz" in headings:
        note += " Ties go by Buchholz, Sonneborn–Berger, then wins."
    return Table(["", "Player", *headings.values()], rows, (1,), note)
