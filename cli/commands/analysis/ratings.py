from contextlib import AbstractContextManager
from typing import Annotated

import typer
from msgspec.structs import asdict

from analytics.ratings.ranking import Ranking
from analytics.ratings.rating import MODEL
from analytics.ratings.stored import ratings_in
from analytics.store import Store
from analytics.store.selection import Filter
from cli.catalogue import _
from cli.commands import flags
from cli.commands.analysis import filters, sources
from cli.terminal.output import say, say_json, tell
from cli.terminal.ratings import say_left_out, say_ratings
from eventcore import BadInput
from eventcore.translation import in_english

Ladder = Annotated[
    bool, typer.Option("--ladder", help="Rate everybody game by game, in date order.")
]


def ratings(
    *,
    paths: sources.Paths,
    only: filters.FilterFlags,
    pool: filters.Pool = False,
    how: sources.ReadingFlags,
    first_seat: filters.FirstSeat = False,
    ladder: Ladder = False,
    min_games: filters.MinGames = None,
    anchor: filters.Anchor = None,
    json: flags.Json = False,
) -> None:
    """Rate the players on the Elo scale, with 95% intervals.

    \b
    Examples:
      eventcore ratings results/ --first-seat
      eventcore ratings club.csv --min-games 10 --anchor Ana=1800
      eventcore ratings club.csv --ladder
    """
    if ladder and first_seat:
        raise BadInput(
            _(
                "--ladder cannot estimate the advantage of going first; choose one of "
                "--ladder and --first-seat"
            )
        )
    wanted, ranking = only.as_filter(), Ranking.parse(min_games, anchor)
    opened = filters.filtering(paths, how, wanted, game_views=False)
    if ladder:
        _ladder(opened, wanted, ranking, json)
    else:
        _all_at_once(opened, wanted, ranking, pool, first_seat, json)


def _all_at_once(
    opened: AbstractContextManager[Store],
    wanted: Filter,
    ranking: Ranking,
    pool: bool,
    first_seat: bool,
    json: bool,
) -> None:
    with opened as store:
        rated, selection = ratings_in(
            store, wanted, pool=pool, first_seat=first_seat, ranking=ranking
        )
    left_out = dict(sorted(selection.left_out.items()))
    if len(rated) > 1:
        tell(
            _(
                "These are {count} games or set-ups, each with its own ratings. Add --pool to "
                "rate them together.",
                count=len(rated),
            )
        )
    if json:
        say_json(
            {
                "model": in_english(MODEL),
                "players": [player for each in rated for player in each.players],
                "first_seat": [each.first_seat for each in rated if each.first_seat],
                "min_games": {each.variant: each.min_games for each in rated},
                "anchors": [each.anchor for each in rated if each.anchor],
                "left_out": left_out,
            }
        )
        return
    if rated:
        say_ratings(rated, selection.variants, ranking.anchor)
    else:
        say(filters.no_games(wanted))
    say_left_out(left_out)


def _ladder(
    opened: AbstractContextManager[Store], wanted: Filter, ranking: Ranking, json: bool
) -> None:
    from analytics.ratings import ladder  # Only the ladder waits for its library.
    from cli.terminal.ladder import say_ladder

    with opened as store:
        found = ladder.ladder_in(store, wanted, ranking)
    if json:
        say_json({"model": in_english(ladder.MODEL), **asdict(found)})
        return
    if found.players:
        say_ladder(found)
    else:
        say(filters.no_games(wanted))
    say_left_out(found.left_out)
