"""What the commands that analyse logs share: their filters, and opening the store."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from typing import Annotated, Any, Final

import typer
from typer import Option

from analytics.store import Store
from analytics.store.selection import Filter
from cli.commands.logs import resolve_all
from cli.terminal.output import complain, progress, warn
from eventcore.play.players import parse_pairs

MOST_PROBLEMS: Final = 20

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
Pool = Annotated[bool, Option("--pool", help="Count different options and components together.")]
Strict = Annotated[bool, Option("--strict", help="Fail if a log is damaged or in conflict.")]
FirstSeat = Annotated[bool, Option("--first-seat", help="Also fit what going first is worth.")]


def filter_of(context: typer.Context) -> Filter:
    given: dict[str, Any] = context.params
    options = parse_pairs(map(str.lower, given["options"] or []), "option")
    return Filter(
        given["game"] and given["game"].lower(),
        [name.strip() for name in given["players"] or []],
        parse_pairs(given["tags"] or [], "tag"),
        given["since"] and given["since"].date(),
        given["until"] and given["until"].date(),
        given["seats"],
        {key.replace("-", "_"): value for key, value in options.items()},
        given["box"] and given["box"].lower(),
    )


@contextmanager
def open_store(paths: list[str], jobs: int | None, strict: bool) -> Iterator[Store]:
    with ExitStack() as stack:
        update = None

        def show(done: int, total: int) -> None:
            nonlocal update
            update = update or stack.enter_context(progress("Reading logs", total))
            update(completed=done)

        store = Store(*resolve_all(paths), jobs=jobs, progress=show)
    with store:
        problems = store.problems
        for problem in problems[:MOST_PROBLEMS]:
            warn(str(problem))
        if problems:
            count = f"{len(problems):,} log{'s' * (len(problems) > 1)} could not be used"
            more = "; the table `problems` lists them all" if problems[MOST_PROBLEMS:] else ""
            (complain if strict else warn)(count + more)
            if strict:
                raise typer.Exit(1)
        if not problems and not store.rows("SELECT 1 FROM games LIMIT 1"):
            warn(f"there are no logs (*.jsonl or *.jsonl.gz) in {', '.join(paths)}")
        yield store


def no_games(wanted: Filter) -> str:
    return f"There is no game to count{' that passes the filters' * (wanted != Filter())}."
