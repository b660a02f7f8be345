from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from cli.catalogue import _
from cli.commands import flags, setup
from cli.commands.starting import live_game_of
from cli.terminal.output import say, say_json, tell

if TYPE_CHECKING:
    from cli.web.tables import Tables


def serve(
    context: typer.Context,
    what: Annotated[
        str | None,
        Argument(
            metavar="[GAME|LOG|DIR]",
            help="A game to start, a log to resume or a tournament. Without it, a home page.",
            autocompletion=setup.game_names,
        ),
    ] = None,
    players: setup.Players = None,
    seed: setup.Seed = None,
    options: setup.Options = None,
    components: setup.Components = None,
    changes: setup.Changes = None,
    chance: setup.Chance = None,
    undo: setup.Undo = None,
    no_hints: setup.NoHints = False,
    tags: setup.Tags = None,
    log: setup.NewLog = None,
    as_played: flags.AsPlayed = False,
    host: Annotated[
        str, Option("--host", metavar="ADDRESS", help="0.0.0.0 lets in phones on your network.")
    ] = "127.0.0.1",
    port: Annotated[int, Option("--port", min=0, max=65535, help="0 picks a free one.")] = 8017,
    url: Annotated[
        str | None, Option("--url", metavar="URL", help="The address of a proxy in front of it.")
    ] = None,
    json: flags.Json = False,
) -> None:
    """Play in a browser, at one screen or from several.

    \b
    Examples:
      eventcore serve
      eventcore serve gardens -p Ana -p Leo --host 0.0.0.0
    """
    from cli.web import server  # `--help` should not wait for a web server.

    def begin(tables: "Tables") -> None:
        _begin_table(tables, what or "gardens", context, json)
        tell(_("Every move is saved. Ctrl-C stops the server."), "dim")

    server.serve(host, port, url, begin)


def _begin_table(tables: "Tables", what: str, context: typer.Context, json: bool) -> None:
    table = tables.add(live := live_game_of(what, context))
    links = {role: tables.link(table.place, role) for role in table.place.keys}
    seats = [
        {"seat": seat, "name": player.name, "url": links[str(seat)]}
        for seat, player in enumerate(live.history.header.players, 1)
        if str(seat) in links
    ]
    if json:
        say_json(
            {"url": links["host"], "watch": links["watch"], "seats": seats, "log": str(live.path)}
        )
        return
    say(_("At one screen, and for the links' QR codes: {url}", url=links["host"]), "bold")
    for seat in seats:
        say(f"  {seat['name']}: {seat['url']}")
    say("  " + _("To watch: {url}", url=links["watch"]))
