from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from analytics.ratings import MODEL, rate
from analytics.ratings.logs import clusters_in
from analytics.ratings.sheet import is_sheet, read_sheets
from analytics.report import tables
from analytics.results.outcomes import Cluster
from analytics.store.selection import Filter
from cli.commands import flags
from cli.commands.analysis import filters
from cli.terminal.output import say, say_figures, say_json, tell, warn
from eventcore import BadInput


def ratings(
    context: typer.Context,
    paths: Annotated[
        list[str], Argument(metavar="PATH...", help="Logs, folders of logs, or CSV files.")
    ],
    game: filters.Game = None,
    players: filters.Players = None,
    tags: filters.Tags = None,
    since: filters.Since = None,
    until: filters.Until = None,
    seats: filters.Seats = None,
    options: filters.Options = None,
    box: filters.Box = None,
    pool: filters.Pool = False,
    strict: filters.Strict = False,
    jobs: flags.Jobs = None,
    first_seat: filters.FirstSeat = False,
    json: flags.Json = False,
) -> None:
    """Rate the players on the Elo scale, with 95% intervals.

    A CSV file has the columns first, second and result, which is 1-0, 0-1 or 1/2-1/2.

    \b
    Examples:
      eventcore ratings results/ --first-seat
      eventcore ratings club.csv
    """
    wanted = filters.filter_of(context)
    sheets = [path for path in map(Path, dict.fromkeys(paths)) if is_sheet(path)]
    variants: dict[str, list[Cluster]] = {}
    left_out: dict[str, int] = {}
    if sheets:
        if wanted != Filter():
            raise BadInput("filters are for logs; a CSV file is rated whole")
        variants[", ".join(path.name for path in sheets)] = read_sheets(sheets, warn)
    if logs := [path for path in paths if Path(path) not in sheets]:
        with filters.open_store(logs, jobs, strict) as store:
            found, selection = clusters_in(store, wanted, pool=pool)
        variants, left_out = variants | found, dict(sorted(selection.left_out.items()))
    if pool and len(variants) > 1:
        variants = {" + ".join(variants): [c for each in variants.values() for c in each]}
    rated = [rate(clusters, name, first_seat=first_seat) for name, clusters in variants.items()]
    rated = [each for each in rated if each.players]
    if len(rated) > 1:
        tell(f"These are {len(rated)} different set-ups, each rated apart. --pool joins them.")
    if json:
        say_json(
            {
                "model": MODEL,
                "players": [player for each in rated for player in each.players],
                "first_seat": [each.first_seat for each in rated if each.first_seat],
                "left_out": left_out,
            }
        )
        return
    for each in rated:
        say(each.variant, "bold")
        say_figures(tables.ratings_table(each))
        say()
    say(f"{MODEL}." if rated else filters.no_games(wanted))
    if left_out:
        say(tables.left_out(left_out))
