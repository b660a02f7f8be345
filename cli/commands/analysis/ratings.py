from typing import Annotated

import typer
from msgspec.structs import asdict

from analytics.catalogue import in_english
from analytics.ratings import MODEL, ratings_in
from analytics.ratings.ladder import MODEL as LADDER_MODEL
from analytics.ratings.ladder import ladder_in
from cli.catalogue import _
from cli.commands import flags
from cli.commands.analysis import filters, sources
from cli.terminal.output import say, say_json, tell
from cli.terminal.ratings import say_ladder, say_left_out, say_ratings
from eventcore import BadInput

Ladder = Annotated[
    bool, typer.Option("--ladder", help="Rate everybody game by game, in date order.")
]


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
    ladder: Ladder = False,
    json: flags.Json = False,
) -> None:
    """Rate the players on the Elo scale, with 95% intervals.

    \b
    Examples:
      eventcore ratings results/ --first-seat
      eventcore ratings club.csv
      eventcore ratings club.csv --ladder
    """
    if ladder and first_seat:
        raise BadInput(_("the ladder does not fit the first seat; give --ladder or --first-seat"))
    if ladder:
        _ladder(context, json)
    else:
        _all_at_once(context, pool, first_seat, json)


def _all_at_once(context: typer.Context, pool: bool, first_seat: bool, json: bool) -> None:
    wanted = filters.filter_of(context)
    with filters.filtering(context, wanted) as store:
        rated, selection = ratings_in(store, wanted, pool=pool, first_seat=first_seat)
    left_out = dict(sorted(selection.left_out.items()))
    if len(rated) > 1:
        tell(
            _(
                "These are {count} titles or set-ups, each rated apart. --pool joins them.",
                count=len(rated),
            )
        )
    if json:
        say_json(
            {
                "model": in_english(MODEL),
                "players": [player for each in rated for player in each.players],
                "first_seat": [each.first_seat for each in rated if each.first_seat],
                "left_out": left_out,
            }
        )
        return
    if rated:
        say_ratings(rated, selection.variants)
    else:
        say(filters.no_games(wanted))
    say_left_out(left_out)


def _ladder(context: typer.Context, json: bool) -> None:
    wanted = filters.filter_of(context)
    with filters.filtering(context, wanted) as store:
        found = ladder_in(store, wanted)
    if json:
        say_json({"model": in_english(LADDER_MODEL), **asdict(found)})
        return
    if found.players:
        say_ladder(found)
    else:
        say(filters.no_games(wanted))
    say_left_out(found.left_out)
