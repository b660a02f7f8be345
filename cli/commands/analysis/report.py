from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from analytics.ratings import rate
from analytics.ratings.logs import clusters_in
from analytics.report import page as page
from analytics.report import tables
from analytics.stats.summary import stats
from cli.commands import flags
from cli.commands.analysis import filters, sources
from cli.terminal.output import say
from eventcore import BadInput
from replays.files.disk import write_page


def report(
    context: typer.Context,
    paths: sources.Paths,
    html: Annotated[Path, flags.HTML],
    title: Annotated[
        str | None, Option("--title", metavar="TEXT", help="Default: the tournament's name.")
    ] = None,
    game: filters.Game = None,
    players: filters.Players = None,
    tags: filters.Tags = None,
    since: filters.Since = None,
    until: filters.Until = None,
    seats: filters.Seats = None,
    options: filters.Options = None,
    box: filters.Box = None,
    pool: filters.Pool = False,
    columns: sources.Columns = None,
    same: sources.Same = None,
    strict: sources.Strict = False,
    jobs: flags.Jobs = None,
    first_seat: filters.FirstSeat = False,
) -> None:
    """Write standings, ratings and charts as one web page.

    \b
    Example:
      eventcore report results/ --html report.html
    """
    wanted = filters.filter_of(context)
    with sources.open_store(context) as store:
        store.limit_memory()
        found, problems = stats(store, wanted, pool=pool), store.problems
        variants, _selection = clusters_in(store, wanted, pool=pool)
        names = store.rows(
            "SELECT DISTINCT tournament FROM games SEMI JOIN counted USING (game_id)"
        )
    if not found.leagues:
        raise BadInput(f"{filters.no_games(wanted)} {tables.left_out(found.left_out)}".strip())
    rated = [rate(clusters, name, first_seat=first_seat) for name, clusters in variants.items()]
    title = title or (names[0]["tournament"] if len(names) == 1 else None) or "Results"
    write_page(html, page.report(title, found, rated, problems))
    say(f"Wrote {html}")
