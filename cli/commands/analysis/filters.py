"""The options that choose which games to count, and how."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated

from typer import Option

from analytics.store import Store
from analytics.store.selection import Filter, has_selected_any
from analytics.store.why_no_games import unmet_conditions
from cli.catalogue import _
from cli.commands.analysis.sources import ReadingFlags, open_store
from cli.commands.groups import FlagGroup
from cli.terminal.output import warn
from eventcore.play.players import parse_pairs

Game = Annotated[str | None, Option("--game", metavar="GAME", help="Only this game.")]
Players = Annotated[
    list[str] | None, Option("-p", "--player", metavar="NAME", help="Only games with this player.")
]
Tags = Annotated[
    list[str] | None, Option("--tag", metavar="KEY=VALUE", help="Only games with this tag.")
]
Since = Annotated[
    datetime | None,
    Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Only games from this day on, in UTC."),
]
Until = Annotated[
    datetime | None,
    Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Only games up to this day, in UTC."),
]
Seats = Annotated[
    int | None, Option(min=1, max=16, metavar="N", help="Only games with this many players.")
]
Options = Annotated[
    list[str] | None, Option("--option", metavar="KEY=VALUE", help="Only games with this option.")
]
Box = Annotated[
    str | None,
    Option(
        "--box",
        metavar="BOX",
        help="Only games with these components: `standard`, or the code that `stats` shows "
        "for a box.",
    ),
]
Pool = Annotated[
    bool,
    Option("--pool", help="Count different games and set-ups together, instead of separately."),
]
Best = Annotated[
    int | None, Option(min=1, metavar="N", help="In a season, count each player's N best events.")
]
ByPlace = Annotated[
    str | None,
    Option(
        metavar="10,7,5",
        help="In a season, give these points for first place in an event, second place, and so on.",
    ),
]
By = Annotated[
    str | None,
    Option("--by", metavar="KEY", help="Also give results by this column, such as faction."),
]
MinGames = Annotated[
    int | None,
    Option(
        min=0,
        metavar="N",
        help="Rank only players with at least N games. The default is 5, or fewer in a small file.",
    ),
]
Anchor = Annotated[
    str | None,
    Option(
        "--anchor",
        metavar="NAME=RATING",
        help="Give this player this rating, and rate the others from it.",
    ),
]
FirstSeat = Annotated[
    bool, Option("--first-seat", help="Also estimate the advantage of going first.")
]


class FilterFlags(FlagGroup, frozen=True):
    game: Game = None
    players: Players = None
    tags: Tags = None
    since: Since = None
    until: Until = None
    seats: Seats = None
    options: Options = None
    box: Box = None

    def as_filter(self) -> Filter:
        options = parse_pairs(map(str.lower, self.options or []), _("option"))
        return Filter(
            self.game and self.game.lower(),
            [name.strip() for name in self.players or []],
            parse_pairs(self.tags or [], _("tag")),
            self.since.date() if self.since else None,
            self.until.date() if self.until else None,
            self.seats,
            {key.replace("-", "_"): value for key, value in options.items()},
            self.box and self.box.lower(),
        )


@contextmanager
def filtering(
    paths: list[str],
    how: ReadingFlags,
    wanted: Filter,
    points: str | None = None,
    *,
    game_views: bool = True,
) -> Iterator[Store]:
    """Opens the store. If the block selects no game, it warns of the filters that kept all out."""
    with open_store(paths, how, points, game_views=game_views) as store:
        store.limit_memory()
        yield store
        if not has_selected_any(store):
            for reason in unmet_conditions(store, wanted):
                warn(reason)


def no_games(wanted: Filter) -> str:
    if wanted == Filter():
        return _("There is no game to count.")
    return _("There is no game to count that passes the filters.")
