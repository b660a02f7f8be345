import typer

from analytics.ratings import MODEL, rate
from analytics.ratings.logs import clusters_in
from analytics.report import tables
from cli.commands import flags
from cli.commands.analysis import filters, sources
from cli.terminal.output import say, say_figures, say_json, tell


def ratings(
    context: typer.Context,
    paths: sources.Paths,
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
    json: flags.Json = False,
) -> None:
    """Rate the players on the Elo scale, with 95% intervals.

    \b
    Examples:
      eventcore ratings results/ --first-seat
      eventcore ratings club.csv
    """
    wanted = filters.filter_of(context)
    with sources.open_store(context) as store:
        store.limit_memory()
        variants, selection = clusters_in(store, wanted, pool=pool)
    left_out = dict(sorted(selection.left_out.items()))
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
