"""The host's first page: go on with a game, replay one, or start one."""

import hashlib
import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, Final

from msgspec.structs import fields
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from cli import saved
from cli.catalogue import _
from cli.terminal.output import warn
from cli.terminal.playing.lobby import recent_games, summary
from cli.web.links import HOST, Place
from cli.web.pages.rendering import page
from cli.web.table import in_thread
from cli.web.visits import arrive, form_of
from eventcore import BadInput, Match, load_game
from eventcore.log.history import unnamed
from eventcore.log.records import Player
from eventcore.play.players import MAX_NAME, Entrant
from eventcore.play.registry import BOTS, GAMES
from eventcore.rules.game import AnyGame
from eventcore.text import storable
from replays import LogFile, read_log
from replays.live import LiveGame

MOST_RECENT: Final = 20
PERSON: Final = "person"

_started: Final[dict[str, Place]] = {}
"""By the token of the form that started each, so that a double tap starts one game."""


async def home(request: Request) -> Response:
    tables, _place, _role = arrive(request, "home")
    form, error = {}, ""
    if request.method == "POST":
        try:
            form = await form_of(request)
            if (once := form.get("once", "")) not in _started or not once:
                match = _new_match(form)
                live = LiveGame(LogFile.create(saved.new_log(match.game.name), match, warn))
                _started[once] = tables.add(live).place
            return RedirectResponse(_started[once].address(HOST), 303)
        except BadInput as bad:
            error = str(bad)
    games, recent = await in_thread(lambda: ([*_games()], [*_recent()]))
    values = {"games": games, "bots": _bots(), "recent": recent, "form": form, "error": error}
    return page(request, "home.html", 400 if error else 200, **values)


async def take_up(request: Request) -> Response:
    """A page names a log only by its code among the recent ones."""
    tables, _place, _role = arrive(request, "home")
    wanted = request.path_params["code"]
    if not (log := next((each for each in saved.recent_logs() if _code(each) == wanted), None)):
        raise HTTPException(404, _("That game is no longer here."))
    place = tables.place_of(log, await in_thread(lambda: read_log(log)))
    part = "/replay" if "replay" in request.query_params else ""
    return RedirectResponse(place.address(HOST) + part, 303)


def _code(log: Path) -> str:
    return hashlib.sha256(os.fsencode(log)).hexdigest()[:16]


def _recent() -> Iterator[dict[str, Any]]:
    for log, history in islice(recent_games(), MOST_RECENT):
        when, _name, players, moves, outcome = summary(history)
        yield {
            "code": _code(log),
            "title": str(history.game.title).partition(":")[0],
            "when": when,
            "players": players,
            "moves": moves,
            "outcome": outcome if history.result else "",
        }


def _games() -> Iterator[dict[str, Any]]:
    for name in GAMES.names():
        with suppress(Exception):  # A broken plug-in harms nothing but itself.
            yield _offer(load_game(name))


def _offer(game: AnyGame) -> dict[str, Any]:
    title, _colon, aim = str(game.title).partition(":")
    options = [
        {
            "key": each.encode_name,
            "title": game.option_titles.get(each.encode_name, each.encode_name.replace("_", " ")),
            "default": getattr(game.options, each.name),
        }
        for each in fields(game.options)
    ]
    return {
        "name": game.name,
        "title": title,
        "aim": aim.strip(),
        "picture": _picture(game),
        "once": secrets.token_hex(8),
        "counts": game.seat_counts,
        "options": options,
        "has_secrets": game.has_secrets,
    }


def _picture(game: AnyGame) -> str:
    """The board of a game that nobody will play, for those who choose by looking."""
    match = Match.seat(game, [Entrant(Player(unnamed(seat), "person")) for seat in game.seats])
    match.advance()
    return next(iter(game.panels(match.state, match.history.names)), "")


def _bots() -> dict[str, str]:
    known = {"random": _("Easy bot"), "greedy": _("Steady bot"), "mcts": _("Strong bot")}
    return known | {name: name for name in BOTS.names() if name not in known}


def _new_match(form: Mapping[str, str]) -> Match:
    name = form.get("game", "")
    kinds = [(n, form.get(f"who-{n}")) for n in range(1, GAMES[name].seat_counts[-1] + 1)]
    entrants: dict[str, Entrant] = {}
    for seat, (row, kind) in enumerate(((n, kind) for n, kind in kinds if kind), 1):
        player = _player(form.get(f"name-{row}", ""), kind, seat)
        if player.name in entrants:
            raise BadInput(_("two players are called '{name}'", name=player.name))
        entrants[player.name] = Entrant(player)
    options = {
        key.removeprefix("option-"): value
        for key, value in form.items()
        if key.startswith("option-")
    }
    return Match.seat(
        load_game(name, len(entrants), options),
        [*entrants.values()],
        chance="manual" if form.get("manual") == "true" else "seeded",
        hints=form.get("hints") != "false",
    )


def _player(name: str, kind: str, seat: int) -> Player:
    """Not as `-p` is read: here a name is only ever a name, so no page can start a program."""
    name = storable(name, "a player's name", MAX_NAME)
    if kind == PERSON:
        return Player(name or unnamed(seat), "person")
    return Player(name or f"Bot {seat}", "bot", BOTS[kind].name)


ROUTES: list[BaseRoute] = [
    Route("/home/{key}", home, methods=["GET", "POST"]),
    Route("/home/{key}/games/{code}", take_up),
]
