"""What a table's link gives over plain HTTP."""

import asyncio
from functools import partial
from typing import Final
from weakref import WeakKeyDictionary

import msgspec
from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from cli.catalogue import _
from cli.shared.reporting import is_given_as_a_side
from cli.shared.rulebook import rulebook
from cli.web.frames import copies, past, steps
from cli.web.links import HOST, WATCH
from cli.web.pages.rendering import page
from cli.web.sockets import connect
from cli.web.table import ServedTable, Viewer, in_thread
from cli.web.visits import arrive
from eventcore import SPECTATOR, History
from eventcore.coach.review import Review, review
from eventcore.log.remarks import MAX_NOTE
from eventcore.log.reports import shared
from replays import page as replay_page
from replays.files.writer import as_bytes

_reviews: Final[WeakKeyDictionary[ServedTable, tuple[str, asyncio.Task[Review]]]] = (
    WeakKeyDictionary()
)
"""Each table's last review, with its position. One takes seconds, and every player asks for it."""


async def table(request: Request) -> Response:
    try:
        tables, place, role = arrive(request, "table")
    except HTTPException as error:
        return page(request, "no-table.html", error.status_code, reason=error.detail)
    history = (await tables.open(place)).live.history
    return page(
        request,
        "table/page.html",
        title=replay_page.title(history),
        role=role,
        max_note=MAX_NOTE,
        is_in_tournament=bool(history.header.tournament),
        copy_began=place.trial and copies.beginning(place.trial, history),
        first_table=tables.links.first_table(place).address(role),
    )


async def links(request: Request) -> Response:
    """A part of the host's page, fetched when it is wanted since QR codes are slow to make."""
    tables, place, role = arrive(request, "table")
    if role != HOST:
        raise HTTPException(403, _("This link does not allow that."))
    names = (await tables.open(place)).live.history.names
    roles = sorted((each for each in place.keys if each != HOST), key=lambda r: not r.isdecimal())
    found = [
        (each, names[int(each)] if each.isdecimal() else _("Watching"), tables.link(place, each))
        for each in roles
    ]
    return page(request, "table/links.html", links=found, url=tables.url)


async def _looking(request: Request) -> tuple[Viewer, History]:
    """For the parts of a page that depend on a side. The host says whose they are looking at."""
    tables, place, role = arrive(request, "table")
    opened, seat = await tables.open(place), request.query_params.get("seat")
    viewer = opened.viewer(role, request.path_params["key"])
    if viewer.is_host:
        viewer.looking_as = next((int(r) for r in place.keys if r == seat and r.isdecimal()), None)
    return viewer, opened.live.history


def _number(request: Request, name: str) -> int | None:
    text = request.query_params.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 9 else None


async def preview(request: Request) -> Response:
    viewer, history = await _looking(request)
    move, n = request.query_params.get("move", ""), _number(request, "n")
    return _json(await in_thread(partial(past.preview, viewer, history, move, n)))


async def earlier_position(request: Request) -> Response:
    viewer, history = await _looking(request)
    # Not in a thread, since it shares the frames' store of drawn steps.
    return _json(past.past(viewer, history, _number(request, "n") or 0))


async def earlier_story(request: Request) -> Response:
    viewer, history = await _looking(request)
    seen = viewer.side_of(history)
    return _json(steps.story_before(seen, min(_number(request, "before") or 0, len(seen.moves))))


def _json(value: object) -> Response:
    return JSONResponse(msgspec.to_builtins(value))


async def rules(request: Request) -> Response:
    tables, place, _role = arrive(request, "table")
    history = (await tables.open(place)).live.history
    book = rulebook(type(history.game))
    text = _as_html(book) if book else None
    return page(request, "rules.html", title=replay_page.title(history), text=text)


def _as_html(markdown: str) -> Markup:
    """Drops links, whose files are not served, and inline styles, which our policy forbids."""
    reader = MarkdownIt("js-default")
    for rule in ("link_open", "link_close", "image"):
        reader.add_render_rule(rule, lambda *_arguments: "")
    tokens = reader.parse(markdown)
    for token in tokens:
        token.attrs.pop("style", None)
    return Markup(reader.renderer.render(tokens, reader.options, {}))


async def replay(request: Request, *, with_review: bool = False) -> Response:
    """The offline page, which holds the whole game and so waits for its end."""
    tables, place, role = arrive(request, "table")
    opened = await tables.open(place)
    await in_thread(opened.live.catch_up)
    whole, back = opened.live.history, f"/table/{request.path_params['key']}"
    may_try = bool(whole.result) and role != WATCH and not whole.header.tournament
    position = opened.token(whole, len(whole.moves)) if may_try else ""
    history = opened.viewer(role, request.path_params["key"]).side_of(whole)
    if not history.result:
        reason = _("The replay and the review come after the game is over.")
        return page(request, "no-table.html", 403, reason=reason, back=back)
    is_whole = history.header.side is None
    found = await _review_of(opened, history) if with_review and is_whole else None
    html = await in_thread(partial(replay_page.page, history, found, back=back, position=position))
    policy = f"{replay_page.POLICY}; frame-ancestors 'none'"
    return HTMLResponse(html, headers={"Content-Security-Policy": policy})


async def _review_of(opened: ServedTable, history: History) -> Review:
    if opened not in _reviews or _reviews[opened][0] != history.position:
        task = asyncio.create_task(in_thread(partial(review, history)))
        _reviews[opened] = history.position, task
    return await asyncio.shield(_reviews[opened][1])


async def log(request: Request) -> Response:
    """Downloads the log. Until the game is over, it is only the visitor's side, with no seed."""
    tables, place, role = arrive(request, "table")
    live = (await tables.open(place)).live
    await in_thread(live.catch_up)
    history = live.history
    if is_given_as_a_side(history):
        history = shared(history, int(role) if role.isdecimal() else SPECTATOR)
    headers = {"Content-Disposition": 'attachment; filename="game.jsonl"'}
    return Response(as_bytes(history), headers=headers, media_type="application/jsonl")


ROUTES: list[BaseRoute] = [
    Route("/table/{key}", table),
    Route("/table/{key}/links", links),
    Route("/table/{key}/preview", preview),
    Route("/table/{key}/past", earlier_position),
    Route("/table/{key}/story", earlier_story),
    Route("/table/{key}/rules", rules),
    Route("/table/{key}/replay", replay),
    Route("/table/{key}/review", partial(replay, with_review=True)),
    WebSocketRoute("/table/{key}/socket", connect),
    Route("/table/{key}/log", log),
]
