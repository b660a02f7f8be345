"""The host's first page: go on with a game or a tournament, replay a game, or start one."""

import hashlib
import logging
import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, Final

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from cli import saved
from cli.catalogue import _
from cli.shared import choices
from cli.shared.choices import Choices, Seat
from cli.shared.recent import can_go_on, recent_games, summary
from cli.web import events
from cli.web.links import HOST, Place
from cli.web.pages.rendering import page
from cli.web.table import in_thread
from cli.web.visits import arrive, form_of
from eventcore import BadInput, Match, load_game
from eventcore.log.history import unnamed
from eventcore.log.records import Player
from eventcore.play.players import Entrant
from eventcore.play.registry import BOTS, GAMES
from eventcore.rules.game import AnyGame
from replays import LogFile, read_log
from replays.live import LiveGame

MOST_FINISHED: Final = 20
MOST_READ: Final = 200
"""How far back the page looks for unfinished games, unless it is asked for all."""
BOT_TITLES: Final = {
    "greedy": _.later("Bot that never looks ahead"),
    "mcts": _.later("Bot that looks ahead"),
    "random": _.later("Bot that plays at random"),
}

_started: Final[dict[str, Place]] = {}
"""By the token of the form that started each, so that a double tap starts one game."""

logger = logging.getLogger(__name__)


async def home(request: Request) -> Response:
    tables, here, _role = arrive(request, "home")
    form, error = {}, ""
    if request.method == "POST":
        try:
            form = await form_of(request)
            if (once := form.get("once", "")) not in _started or not once:
                match = _new_match(form)
                live = LiveGame(
                    LogFile.create(saved.new_log(match.game.name), match, logger.warning)
                )
                _started[once] = tables.add(live).place
                choices.remember(_chosen(form))
            return RedirectResponse(tables.links.lead_on(here, _started[once], HOST), 303)
        except BadInput as bad:
            error = str(bad)
    shows_all = "all" in request.query_params
    games, recent = await in_thread(
        lambda: ([*_games(form)], [*islice(_recent(), None if shows_all else MOST_READ)])
    )
    finished = [each for each in recent if each["outcome"]]
    kept, damaged = await in_thread(events.read_all)
    return page(
        request,
        "home.html",
        400 if error else 200,
        games=games,
        opened=form.get("game") or choices.last_game(),
        other_bots={n: _bot_title(n) for n in BOTS.names() if n not in choices.LEVELS},
        unfinished=[each for each in recent if not each["outcome"]],
        finished=finished if shows_all else finished[:MOST_FINISHED],
        shows_all=shows_all,
        has_older=not shows_all and (len(finished) > MOST_FINISHED or len(recent) == MOST_READ),
        events=kept,
        damaged=damaged,
        error=error,
    )


async def options(request: Request) -> Response:
    """Says what follows from the form as it is filled in so far."""
    arrive(request, "home")
    return JSONResponse(_implied(await form_of(request)))


async def take_up(request: Request) -> Response:
    """Opens a recent game. The page names it by a code, so it cannot ask for any other file."""
    tables, here, _role = arrive(request, "home")
    wanted = request.path_params["code"]
    if not (log := next((each for each in saved.recent_logs() if _code(each) == wanted), None)):
        raise HTTPException(404, _("That game is no longer here."))
    place = tables.place_of(log, await in_thread(lambda: read_log(log)))
    part = "/replay" if "replay" in request.query_params else ""
    return RedirectResponse(tables.links.lead_on(here, place, HOST) + part, 303)


def _bot_title(name: str) -> str:
    """A plug-in's bot has only a name, which must not pass for an untranslated word."""
    return str(BOT_TITLES.get(name) or _("Bot named \u201c{name}\u201d", name=name))


def _code(log: Path) -> str:
    return hashlib.sha256(os.fsencode(log)).hexdigest()[:16]


def _recent() -> Iterator[dict[str, Any]]:
    usable = (each for each in recent_games() if each[1].result or can_go_on(*each))
    for log, history in usable:
        when, _name, players, moves, verdict = summary(history)
        yield {
            "code": _code(log),
            "title": str(history.game.title).partition(":")[0],
            "when": when,
            "players": players,
            "moves": moves,
            "outcome": verdict if history.result else "",
        }


def _games(sent: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    for name in GAMES.names():
        with suppress(Exception):  # A broken plug-in harms nothing but itself.
            form = sent if sent.get("game") == name else _as_form(choices.usual(name))
            yield _offer(load_game(name), form)


def _offer(game: AnyGame, form: Mapping[str, str]) -> dict[str, Any]:
    title, _colon, aim = str(game.title).partition(":")
    return {
        "name": game.name,
        "title": title,
        "aim": aim.strip(),
        "picture": _picture(game),
        "once": secrets.token_hex(8),
        "counts": sorted(game.seat_counts),
        "form": form,
        "options": choices.options_of(game),
        **_implied(form),
        "has_secrets": game.has_secrets,
    }


def _implied(form: Mapping[str, str]) -> dict[str, Any]:
    """The options that would change nothing, and the team of each row of the form that is taken."""
    chosen = _chosen(form)
    teams = zip(_taken_rows(form), choices.teams_of(chosen), strict=False)
    return {
        "idle": choices.idle_options(chosen),
        "teams": {row: _("team {n}", n=team) for row, team in teams},
    }


def _picture(game: AnyGame) -> str:
    """A sample board, to show beside the game's name."""
    match = Match.seat(game, [Entrant(Player(unnamed(seat), "person")) for seat in game.seats])
    match.advance()
    return next(iter(game.picture_panels(match.state, match.history.names)), "")


def _as_form(chosen: Choices) -> dict[str, str]:
    form = {"game": chosen.game} | {f"option-{key}": value for key, value in chosen.options.items()}
    for n, seat in enumerate(chosen.seats, 1):
        form |= {f"who-{n}": seat.kind, f"name-{n}": seat.name}
    return form


def _taken_rows(form: Mapping[str, str]) -> list[int]:
    most = max(GAMES[form.get("game", "")].seat_counts)
    return [n for n in range(1, most + 1) if form.get(f"who-{n}")]


def _chosen(form: Mapping[str, str]) -> Choices:
    seats = [Seat(form[f"who-{n}"], form.get(f"name-{n}", "")) for n in _taken_rows(form)]
    options = {
        key.removeprefix("option-"): value
        for key, value in form.items()
        if key.startswith("option-")
    }
    return Choices(form["game"], tuple(seats), options)


def _new_match(form: Mapping[str, str]) -> Match:
    return choices.new_match(
        _chosen(form),
        chance="manual" if form.get("manual") == "true" else "seeded",
        hints=form.get("hints") != "false",
    )


ROUTES: list[BaseRoute] = [
    Route("/home/{key}", home, methods=["GET", "POST"]),
    Route("/home/{key}/options", options, methods=["POST"]),
    Route("/home/{key}/games/{code}", take_up),
]
