"""The options that choose which games to count."""

from datetime import datetime
from typing import Annotated, Any

import typer
from typer import Option

from analytics.store.selection import Filter
from cli.catalogue import _
from eventcore.play.players import parse_pairs

Game = Annotated[str | None, Option("--game", metavar="GAME", help="Only this game.")]
Players = Annotated[
    list[str] | None, Option("-p", "--player", metavar="NAME", help="Only games with this player.")
]
Tags = Annotated[
    list[str] | None, Option("--tag", metavar="KEY=VALUE", help="Only games with this tag.")
]
Since = Annotated[
    datetime | None, Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="From this day, UTC.")
]
Until = Annotated[
    datetime | None, Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="To this day, UTC.")
]
Seats = Annotated[int | None, Option(min=1, max=16, metavar="N", help="Only tables of this size.")]
Options = Annotated[
    list[str] | None, Option("--option", metavar="KEY=VALUE", help="Only games with this option.")
]
Box = Annotated[
    str | None, Option("--box", metavar="BOX", help="Only these components: standard, or a code.")
]
Pool = Annotated[bool, Option("--pool", help="Count different set-ups, and titles, together.")]
FirstSeat = Annotated[bool, Option("--first-seat", help="Also fit what going first is worth.")]


def filter_of(context: typer.Context) -> Filter:
    given: dict[str, Any] = context.params
    options = parse_pairs(map(str.lower, given["options"] or []), _("option"))
    return Filter(
        given["game"] and given["game"].lower(),
        [name.strip() for name in given["players"] or []],
        parse_pairs(given["tags"] or [], _("tag")),
        given["since"] and given["since"].date(),
        given["until"] and given["until"].date(),
        given["seats"],
        {key.replace("-", "_"): value for key, value in options.items()},
        given["box"] and given["box"].lower(),
    )


def no_games(wanted: Filter) -> str:
    if wanted == Filter():
        return _("There is no game to count.")
    return _("There is no game to count that passes the filters.")
