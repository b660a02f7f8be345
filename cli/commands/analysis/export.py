from pathlib import Path
from typing import Annotated

from typer import Option

from analytics.ratings.ranking import Ranking
from analytics.stats.season import Rules
from analytics.store import export as files
from analytics.tables import add_tables
from cli.catalogue import _
from cli.commands.analysis import filters, sources
from cli.terminal.output import say, warn


def export(
    *,
    paths: sources.Paths,
    to: Annotated[Path, Option("--to", metavar="DIR", help="The folder to write into.")],
    format: Annotated[
        files.Format,
        Option(
            "--format",
            case_sensitive=False,
            help="The files' format. Choose csv for a spreadsheet.",
        ),
    ] = "parquet",
    best: filters.Best = None,
    by_place: filters.ByPlace = None,
    min_games: filters.MinGames = None,
    anchor: filters.Anchor = None,
    points: sources.Points = None,
    how: sources.ReadingFlags,
) -> None:
    """Write the games, standings and ratings as Parquet or CSV.

    \b
    Example:
      eventcore export results/ --to tables --format csv
    """
    rules, ranking = Rules.parse(best, by_place), Ranking.parse(min_games, anchor)
    with sources.open_store(paths, how, points) as store:
        store.limit_memory()
        add_tables(store, rules, ranking)
        rows = 0
        for path, rows in files.export(store, to, format):
            say(_.plural("{path}: {n} row", "{path}: {n:,} rows", rows, path=path))
            if format == "csv" and rows > files.SPREADSHEET_ROWS:
                warn(_("{path} has more rows than a spreadsheet holds", path=path))
        if not rows:
            say(_("There is nothing to export."))
