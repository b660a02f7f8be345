"""What a table's link gives over plain HTTP."""

import asyncio
from functools import partial
from typing import Final
from weakref import WeakKeyDictionary

from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from cli.catalogue import _
from cli.terminal.rulebook import rulebook
from cli.web import frames
from cli.web.links import HOST, WATCH
from cli.web.pages.rendering import page
from cli.web.rights import seen_by
from cli.web.sockets import connect
from cli.web.table import Table, Viewer, in_thread
from cli.web.visits import arrive
from eventcore import SPECTATOR, History
from eventcore.coach.review import Review, review
from eventcore.language import language
from eventcore.log.sides import shared
from eventcore.play.match import MAX_NOTE
from replays import page as replay_page
from replays.files.writer import as_bytes

_reviews: Final[WeakKeyDictionary[Table, tuple[str, asyncio.Task[Review]]]] = WeakKeyDictionary()
"""Each table's last, with its position. It takes seconds, and every player asks for the same."""


async def table(request: Request) -> Response:
    try:
        tables, place, role = arrive(request, "table")
    except HTTPException as error:
        return page(request, "no-table.html", error.status_code, reason=error.detail)
    history = (await tables.open(place)).live.history
    return page(
        request,
        "table.html",
        title=replay_page.title(history),
        role=role,
        max_note=MAX_NOTE,
        is_in_tournament=bool(history.header.tournament),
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
    return page(request, "table-links.html", links=found, url=tables.url)


async def preview(request: Request) -> Response:
    tables, place, role = arrive(request, "table")
    history, asked = (await tables.open(place)).live.history, request.query_params
    viewer = Viewer(role, request.path_params["key"], language.get())
    if viewer.is_host:
        viewer.looking_as = next((s for s in history.names if str(s) == asked.get("seat")), None)
    board = await in_thread(partial(frames.preview, viewer, history, asked.get("move", "")))
    return JSONResponse(board)


async def rules(request: Request) -> Response:
    tables, place, _role = arrive(request, "table")
    history = (await tables.open(place)).live.history
    book = rulebook(type(history.game))
    text = _as_html(book.markup) if book else None
    return page(request, "rules.html", title=replay_page.title(history), text=text)


def _as_html(markdown: str) -> Markup:
    """Links lead to files that are not served, and the pages' policy allows no inline style."""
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
    history = seen_by(Viewer(role, "", language.get()), opened.live.history)
    if not history.result:
        reason = _("The replay and the review come after the game is over.")
        return page(request, "no-table.html", 403, reason=reason)
    is_whole = history.header.side is None
    found = await _review_of(opened, history) if with_review and is_whole else None
    back = f"/table/{request.path_params['key']}"
    may_try = role != WATCH and not history.header.tournament
    position = opened.token(opened.live.history, len(history.moves)) if may_try else ""
    html = await in_thread(partial(replay_page.page, history, found, back=back, position=position))
    policy = f"{replay_page.POLICY}; frame-ancestors 'none'"
    return HTMLResponse(html, headers={"Content-Security-Policy": policy})


async def _review_of(opened: Table, history: History) -> Review:
    if opened not in _reviews or _reviews[opened][0] != history.position:
        task = asyncio.create_task(in_thread(partial(review, history)))
        _reviews[opened] = history.position, task
    return await asyncio.shield(_reviews[opened][1])


async def log(request: Request) -> Response:
    """Until the game is over, it is only the visitor's side, which has no seed.

    A fork's seed is its origin's too, and a tournament's game's may tell the others'.
    """
    tables, place, role = arrive(request, "table")
    live = (await tables.open(place)).live
    await in_thread(live.catch_up)
    history, header = live.history, live.history.header
    if header.side is None and (not history.result or header.origin or header.tournament):
        history = shared(history, int(role) if role.isdecimal() else SPECTATOR)
    headers = {"Content-Disposition": 'attachment; filename="game.jsonl"'}
    return Response(as_bytes(history), headers=headers, media_type="application/jsonl")


ROUTES: list[BaseRoute] = [
    Route("/table/{key}", table),
    Route("/table/{key}/links", links),
    Route("/table/{key}/preview", preview),
    Route("/table/{key}/rules", rules),
    Route("/table/{key}/replay", replay),
    Route("/table/{key}/review", partial(replay, with_review=True)),
    WebSocketRoute("/table/{key}/socket", connect),
    Route("/table/{key}/log", log),
]
