from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from analytics import report as page
from analytics import tables
from analytics.ratings import rate
from analytics.ratings.logs import clusters_in
from analytics.stats import stats
from cli import analysis
from cli.logs import Paths
from cli.output import say
from cli.setup import Jobs
from eventcore import BadInput
from replays.writer import write_page


def report(
    context: typer.Context,
    paths: Paths,
    html: Annotated[Path, Option("--html", metavar="FILE", help="The page to write.")],
    title: Annotated[
        str | None, Option("--title", metavar="TEXT", help="Default: the tournament's name.")
    ] = None,
    game: analysis.Game = None,
    players: analysis.Players = None,
    tags: analysis.Tags = None,
    since: analysis.Since = None,
    until: analysis.Until = None,
    seats: analysis.Seats = None,
    options: analysis.Options = None,
    box: analysis.Box = None,
    pool: analysis.Pool = False,
    strict: analysis.Strict = False,
    jobs: Jobs = None,
    first_seat: analysis.FirstSeat = False,
) -> None:
    """Write standings, ratings and charts as one web page.

    \b
    Example:
      eventcore report results/ --html report.html
    """
    wanted = analysis.filter_of(context)
    with analysis.open_store(paths, jobs, strict) as store:
        found, problems = stats(store, wanted, pool=pool), store.problems
        variants, _selection = clusters_in(store, wanted, pool=pool)
        names = store.rows(
            "SELECT DISTINCT tournament FROM games SEMI JOIN counted USING (game_id)"
        )
    if not found.leagues:
        raise BadInput(f"{analysis.no_games(wanted)} {tables.left_out(found.left_out)}".strip())
    rated = [rate(clusters, name, first_seat=first_seat) for name, clusters in variants.items()]
    title = title or (names[0]["tournament"] if len(names) == 1 else None) or "Results"
    write_page(html, page.report(title, found, rated, problems))
    say(f"Wrote {html}")
