"""From the home page: start a tournament, or go on with one."""

import asyncio
import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

import msgspec
from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from analytics.results.scoring import Points
from analytics.tournament.plan import plan_of
from analytics.tournament.runner import Runner
from analytics.tournament.terms import MAX_ENTRANTS, Entry
from cli.catalogue import _
from cli.web import events
from cli.web.links import HOST
from cli.web.pages.pasted import names_in
from cli.web.pages.points import points_of
from cli.web.pages.rendering import page
from cli.web.table import in_thread
from cli.web.visits import arrive, form_of, whole_number
from eventcore import BadInput, load_game
from eventcore.play.players import person_called
from eventcore.play.registry import GAMES
from eventcore.rules.values import MAX_SEATS

_started: Final[dict[frozenset[tuple[str, str]], Path]] = {}
"""By the form that started each, which holds a token, so that a double tap starts one event."""
_starting: Final = asyncio.Lock()


async def new_event(request: Request) -> Response:
    tables, here, _role = arrive(request, "home")
    form, error = {}, ""
    if request.method == "POST":
        form = await form_of(request)
        try:
            async with _starting:
                if (sent := frozenset(form.items())) not in _started:
                    _started[sent] = await in_thread(lambda: _begin(form))
            hosting = await events.hosting_of(_started[sent], tables)
            return RedirectResponse(tables.links.lead_on(here, hosting.place, HOST), 303)
        except BadInput as bad:
            error = str(bad)
    return page(
        request,
        "new-event.html",
        400 if error else 200,
        games=await in_thread(lambda: [*_games()]),
        most_seats=MAX_SEATS,
        once=secrets.token_hex(8),
        sent=form,
        error=error,
    )


async def take_up(request: Request) -> Response:
    tables, here, _role = arrive(request, "home")
    wanted = request.path_params["name"]
    if not (folder := next((each for each in events.kept() if each.name == wanted), None)):
        raise HTTPException(404, _("That tournament is no longer here."))
    hosting = await events.hosting_of(folder, tables)
    return RedirectResponse(tables.links.lead_on(here, hosting.place, HOST), 303)


def _games() -> Iterator[tuple[str, str, list[int]]]:
    for name in GAMES.names():
        with suppress(Exception):  # A broken plug-in harms nothing but itself.
            game = load_game(name)
            yield name, str(game.title).partition(":")[0], sorted(game.seat_counts)


def _begin(form: Mapping[str, str]) -> Path:
    names = names_in(form.get("names", ""))
    if not 2 <= len(names) <= MAX_ENTRANTS:
        raise BadInput(
            _(
                "a tournament needs from 2 to {most:,} names, one on each line, and this list "
                "has {n:,}",
                most=MAX_ENTRANTS,
                n=len(names),
            )
        )
    keys = _keys(form, len(names))
    folder = events.new_folder(keys["name"] or keys["game"])
    try:
        # In a file, an entrant may be a program. So the names never pass for a file's.
        plan = plan_of(keys | {"entrants": [*map(str, range(len(names)))]}, folder)
        terms = replace(plan.terms, entrants=[Entry(person_called(name)) for name in names])
        Runner.of_plan(replace(plan, terms=terms), folder)
    except BadInput as error:
        raise BadInput(str(error).removeprefix(f"{folder}: ")) from None
    return folder


def _keys(form: Mapping[str, str], players: int) -> dict[str, Any]:
    """Reads the form as the keys of a tournament's file. It skips boxes that the format ignores."""
    format, seats = form.get("format", "swiss"), whole_number(form, "seats", 2)
    if not (game := form.get("game") or form.get("title")):
        raise BadInput(_("choose a game, or type the title of the one that you will play"))
    keys: dict[str, Any] = {
        "name": form.get("name", ""),
        "game": game,
        "installed": "game" in form,
        "seats": seats,
        "format": "round-robin" if format == "groups" else format,
    }
    if format == "swiss":  # By default, enough rounds to leave one unbeaten at tables of two.
        keys["rounds"] = whole_number(form, "rounds", (players - 1).bit_length())
    if format == "groups":
        keys["groups"] = whole_number(form, "groups", 2)
    if format != "knockout" and (playoff := whole_number(form, "playoff", 0)):
        keys["playoff"] = playoff
    if seats == 2 and (format == "knockout" or "playoff" in keys):
        keys["third_place"] = "third_place" in form
    points = points_of({key: form[key] for key in form if key != "places" or seats > 2}, seats)
    return keys if points == Points() else keys | {"points": msgspec.to_builtins(points)}


ROUTES: list[BaseRoute] = [
    Route("/home/{key}/new-event", new_event, methods=["GET", "POST"]),
    Route("/home/{key}/events/{name}", take_up),
]
