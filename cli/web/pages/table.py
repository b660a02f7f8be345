"""What a table's link gives over plain HTTP."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from cli.web.sockets import connect
from cli.web.visits import arrive
from eventcore import SPECTATOR
from eventcore.log.sides import shared
from replays.files.writer import as_bytes


async def log(request: Request) -> Response:
    """Until the game is over, it is only the visitor's side, which has no seed."""
    tables, place, role = arrive(request, "table")
    history = (await tables.open(place)).live.history
    if not history.result:
        history = shared(history, int(role) if role.isdecimal() else SPECTATOR)
    headers = {"Content-Disposition": 'attachment; filename="game.jsonl"'}
    return Response(as_bytes(history), headers=headers, media_type="application/jsonl")


ROUTES: list[BaseRoute] = [
    WebSocketRoute("/table/{key}/socket", connect),
    Route("/table/{key}/log", log),
]
