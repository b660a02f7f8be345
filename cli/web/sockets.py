"""One viewer's connection: requests come in, and frames and notices go out."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from cli.catalogue import _
from cli.shared.protocol import (
    CANNOT_OPEN,
    COME_AGAIN,
    NO_SUCH_LINK,
    TOO_MUCH,
    Done,
    Refused,
    ServerMessage,
    ViewerRequest,
)
from cli.web.frames import Frames
from cli.web.limits import MAX_CONNECTIONS, MAX_VIEWERS
from cli.web.requests import grant
from cli.web.table import VOID, ServedTable, Viewer, in_thread, says_void
from cli.web.tables import Tables
from cli.web.visits import language_of
from eventcore import Crashed, EventcoreError, Refusal
from eventcore.translation import language
from replays import NotSaved

logger = logging.getLogger(__name__)


async def connect(socket: WebSocket) -> None:
    tables: Tables = socket.app.state.tables
    key = socket.path_params["key"]
    language.set(language_of(socket))
    await socket.accept()
    if not (found := tables.links.find(key, "table")):
        return await socket.close(NO_SUCH_LINK)
    if tables.connections >= MAX_CONNECTIONS or not tables.allowances[key].take():
        return await socket.close(TOO_MUCH)
    try:
        table = await tables.open(found[0])
    except (EventcoreError, Crashed) as error:
        logger.warning("%s", error)
        return await socket.close(CANNOT_OPEN)
    if asking := table.look_at_gate():
        await asyncio.wait([asking])  # So that even the first frame says if the table is void.
    others = sum(viewer.key == key for viewer in table.viewers)
    if tables.connections >= MAX_CONNECTIONS or others >= MAX_VIEWERS:
        return await socket.close(TOO_MUCH)
    viewer = table.viewer(found[1], key)
    tables.connections += 1
    table.join(viewer)
    sender = asyncio.create_task(_send_frames(socket, viewer, table, tables))
    try:
        with suppress(WebSocketDisconnect, RuntimeError):  # The latter, once it has been closed.
            await _take_requests(socket, viewer, table, tables)
    finally:
        sender.cancel()
        table.viewers.discard(viewer)
        tables.connections -= 1
    return None


async def _take_requests(
    socket: WebSocket, viewer: Viewer, table: ServedTable, tables: Tables
) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        if code := _why_to_leave(viewer, table, tables):
            return await socket.close(code)
        if not tables.allowances[viewer.key].take():
            return await socket.close(TOO_MUCH)
        try:
            asked = msgspec.json.decode(
                message.get("text") or message.get("bytes") or "", type=ViewerRequest
            )
            async with table.turns[viewer.role]:
                answer: Done | Refused = await grant(asked, viewer, table, tables)
        except (
            msgspec.DecodeError,
            UnicodeDecodeError,
            RecursionError,
            EventcoreError,
            Crashed,
        ) as error:
            answer = _refused(error)
        await _send(socket, answer)
    return None


async def _send_frames(
    socket: WebSocket, viewer: Viewer, table: ServedTable, tables: Tables
) -> None:
    frames, has_crashed = Frames(viewer, table, tables), False
    with suppress(WebSocketDisconnect, RuntimeError):
        while await viewer.has_news.wait():
            viewer.has_news.clear()
            if code := _why_to_leave(viewer, table, tables):
                return await socket.close(code)
            try:
                frame: ServerMessage | None = frames.next()
            except Exception as error:
                frame = _refused(crashed := Crashed("drawing", error))
                if not has_crashed:  # Recording it causes another frame, which fails too.
                    has_crashed = True
                    await in_thread(partial(table.live.record_crash, crashed))
            if frame:
                await _send(socket, frame)
    return None


def _why_to_leave(viewer: Viewer, table: ServedTable, tables: Tables) -> int | None:
    """The code to close with, if the viewer's link no longer leads to this table."""
    if not (found := tables.links.find(viewer.key, "table")):
        return NO_SUCH_LINK
    return COME_AGAIN if found[0] is not table.place or table.has_moved_away else None


def _refused(error: Exception) -> Refused:
    """Only a refusal's own words are passed on, since another error may name a path or a secret."""
    if says_void(error):
        return Refused("void", str(VOID))
    if isinstance(error, Refusal):
        return Refused(error.rule, str(error))
    if isinstance(error, Crashed):
        text = _("This is a bug, not your fault. No move is lost, and the log records it.")
        return Refused("crash", text)
    text = (
        _("That was not saved, so it does not count.")
        if isinstance(error, NotSaved)
        else _("That cannot be done.")
    )
    return Refused("failed", text)


async def _send(socket: WebSocket, message: ServerMessage) -> None:
    await socket.send_text(msgspec.json.encode(message).decode())
