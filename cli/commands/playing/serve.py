from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cli import saved
from cli.catalogue import _
from cli.commands import flags, setup
from cli.commands.starting import Start, is_folder
from cli.terminal.output import say, say_json, tell
from eventcore import BadInput
from replays.live import LiveGame

if TYPE_CHECKING:
    from cli.web.tables import Tables


def serve(
    *,
    what: Annotated[
        str | None,
        Argument(
            metavar="GAME|LOG|DIR",
            help="A game to start, a log to resume or a tournament's folder. If you leave it "
            "out, you get a home page to choose from.",
            autocompletion=setup.game_names,
        ),
    ] = None,
    start: Start,
    host: Annotated[
        str,
        Option(
            "--host",
            metavar="ADDRESS",
            help="The address to listen on. Use 0.0.0.0 to let in phones on your network.",
        ),
    ] = "127.0.0.1",
    port: Annotated[
        int,
        Option(
            "--port",
            metavar="N",
            min=0,
            max=65535,
            help="The port to listen on. 0 picks a free one.",
        ),
    ] = 8017,
    url: Annotated[
        str | None,
        Option(
            "--url",
            metavar="URL",
            help="The public address to put in links, if the server is behind a proxy.",
        ),
    ] = None,
    json: flags.Json = False,
) -> None:
    """Play in a browser, at one screen or from several.

    \b
    Examples:
      eventcore serve
      eventcore serve gardens -p Ana -p Leo --host 0.0.0.0
      eventcore serve club --host 0.0.0.0
    """
    from cli.web import server  # `--help` should not wait for a web server.

    def begin(tables: "Tables") -> None:
        if not what:
            if start.is_for_a_new_game or start.players:
                raise BadInput(_("name a game to set up, as in `serve gardens`"))
            _begin_home(tables, json)
        elif is_folder(what):
            if start.is_for_a_new_game:
                raise BadInput(_("a tournament's games are set up by its file"))
            _begin_tournament(tables, Path(what), start.players or [], json)
        else:
            _begin_table(tables, start.live_game(what), json)
        tell(_("Every move is saved. Ctrl-C stops the server."), "dim")

    server.serve(host, port, url, begin)


def _begin_home(tables: "Tables", json: bool) -> None:
    url = tables.link(tables.links.place("home", saved.data_folder(), ["host"]), "host")
    if json:
        say_json({"url": url})
    else:
        say(_("Open this in a browser: {url}", url=url), "bold")


def _begin_tournament(tables: "Tables", folder: Path, players: list[str], json: bool) -> None:
    from analytics.tournament.folder import Folder
    from analytics.tournament.runner import Runner
    from cli.web.hosting import Hosting, first_reading
    from eventcore.play.players import parse_entrant

    commands = {each.player.name: each.command or "" for each in map(parse_entrant, players)}
    runner = Runner(Folder(folder.resolve()), commands)
    hosting = Hosting(runner, first_reading(runner.folder, commands), tables)
    url, watch = (tables.link(hosting.place, role) for role in ("host", "watch"))
    entrants = [
        {"name": name, "url": tables.link(hosting.place, role)}
        for name, role in hosting.give_out_links().items()
    ]
    if json:
        say_json({"url": url, "watch": watch, "entrants": entrants})
    else:
        _say_links(
            _("For the organiser, with the links' QR codes: {url}", url=url), entrants, watch
        )


def _begin_table(tables: "Tables", live: LiveGame, json: bool) -> None:
    table = tables.add(live)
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
    else:
        first = _(
            "To play at one screen, or to see the links as QR codes: {url}", url=links["host"]
        )
        _say_links(first, seats, links["watch"])


def _say_links(first: str, people: Sequence[Mapping[str, object]], watch: str) -> None:
    say(first, "bold")
    for each in people:
        say(f"  {each['name']}: {each['url']}")
    say("  " + _("To watch: {url}", url=watch))
