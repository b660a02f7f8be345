"""A hosted tournament's pages: the organiser's, an entrant's and the wall's."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from cli.web.pages.tournament import desk, doors, views
from cli.web.pages.tournament.visit import Visit


async def _page(view: views.View, request: Request, *, is_public: bool = False) -> Response:
    """Each page's forms are sent to the page itself, so that a refusal can be shown in place."""
    is_form = request.method == "POST"
    visit = await Visit.of(request, is_for_organiser=is_form or not is_public)
    return await (desk.answer(visit, view) if is_form else view(visit))


_LINK = "/tournament/{key}"
_BOTH = ["GET", "POST"]

ROUTES: list[BaseRoute] = [
    Route(_LINK, partial(_page, views.round, is_public=True), methods=_BOTH),
    Route(_LINK + "/standings", partial(_page, views.standings, is_public=True)),
    Route(_LINK + "/results/{code}", partial(_page, views.result), methods=_BOTH),
    Route(_LINK + "/players", partial(_page, views.players), methods=_BOTH),
    Route(_LINK + "/player", partial(_page, views.player), methods=_BOTH),
    Route(_LINK + "/event", partial(_page, views.event), methods=_BOTH),
    Route(_LINK + "/seating", partial(_page, views.seating), methods=_BOTH),
    Route(_LINK + "/games/{code}", doors.table),
    Route(_LINK + "/links", doors.links, methods=_BOTH),
    Route(_LINK + "/report", doors.report),
]
