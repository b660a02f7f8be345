"""A season's table, with a column for each event."""

from rich.cells import cell_len

from analytics.results.table import COLUMNS
from analytics.stats import season_table
from analytics.stats.season import Season
from cli.catalogue import _
from cli.terminal.output import say, say_table, say_wrapped
from cli.terminal.tables import WIDTH

Column = tuple[str, list[str]]
"""A heading and its cells."""


def say_season(season: Season) -> None:
    """Prints a season's table.

    If the events' names do not fit they are numbered, and any columns that still do not fit follow
    in further blocks.
    """
    rows, labels = season.standings, season_table.labels(season.events)
    left: list[Column] = [
        ("", [str(row.rank) for row in rows]),
        (_("Player"), [row.name for row in rows]),
        *(
            (str(column.heading), [column.text(row) for row in rows])
            for column in (COLUMNS["points"], *season_table.RECORD)
        ),
    ]
    showings = [season_table.showings(row) for row in rows]
    events: list[Column] = [
        (labels[n], [season_table.cell(own.get(n)) for own in showings])
        for n in season_table.shown(season)
    ]
    is_numbered = _width([*left, *events]) > WIDTH
    if is_numbered:
        events = [(f"#{n}", cells) for n, (_label, cells) in enumerate(events, 1)]
    blocks = [left]
    for column in events:
        if _width([*blocks[-1], column]) > WIDTH and len(blocks[-1]) > 8:
            blocks.append(left[:2])
        blocks[-1].append(column)
    for n, block in enumerate(blocks):
        if n:
            say()
        headings, cells = zip(*block, strict=True)
        say_table(headings, zip(*cells, strict=True), left=(1,))
    for n in season_table.shown(season) if is_numbered else ():
        started = season.events[n].started
        say(f"#{n + 1} {labels[n]}" + (f", {started.date()}" if started else ""), "dim")
    say_wrapped(" ".join(season_table.rules(season)), "dim")


def _width(columns: list[Column]) -> int:
    return sum(2 + max(map(cell_len, [heading, *cells])) for heading, cells in columns) - 2
