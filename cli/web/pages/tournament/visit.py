"""Somebody at one of a tournament's pages: who they are, and what they have just sent."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Self

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from analytics.results.table import StandingsTable
from analytics.tournament.folder.journal import BEGINNING
from cli.catalogue import _
from cli.web import events
from cli.web.hosting import HOSTED, Hosting, code_of
from cli.web.links import HOST, WATCH
from cli.web.lookalikes import warnings_for
from cli.web.pages.rendering import page
from cli.web.pages.tournament.entrant import news_for
from cli.web.pages.tournament.results import boxes_of, told
from cli.web.table import in_thread
from cli.web.visits import arrive
from eventcore import EventcoreError
from eventcore.translation import all_of


class Visit:
    def __init__(self, request: Request, hosting: Hosting, role: str) -> None:
        self.request, self.hosting, self.role = request, hosting, role
        self.link = f"/tournament/{request.path_params['key']}"
        self.is_organiser, self.is_wall = role == HOST, role == WATCH
        self.sent: Mapping[str, str] = {}
        """A form that changed nothing, to be shown again as it was filled in."""
        self.refusal = ""

    @classmethod
    async def of(cls, request: Request, *, is_for_organiser: bool = False) -> Self:
        tables, place, role = arrive(request, "tournament")
        if is_for_organiser and role != HOST:
            raise HTTPException(403, _("This link does not allow that."))
        folder = Path(place.path)
        if not (events.is_kept(folder) or (place.id in HOSTED and (folder / BEGINNING).exists())):
            raise HTTPException(404, _("That tournament is not being served now."))
        try:
            hosting = await events.hosting_of(folder, tables)
        except EventcoreError as error:  # The reason names a path, so it is for the organiser.
            why = str(error) if role == HOST else _("Tell the organiser.")
            raise HTTPException(503, _("This tournament cannot be read.") + "\n" + why) from None
        if is_entrant := role not in (HOST, WATCH):
            await hosting.catch_up()
        is_ended = hosting.place.keys.get(role) != request.path_params["key"]
        if is_ended or (is_entrant and not hosting.entrant(role)):
            raise HTTPException(404, _("This link leads nowhere. Ask the host for a new one."))
        return cls(request, hosting, role)

    def take_refusal(self, *actions: str) -> str:
        """Gives the refusal only once, to the first form that could have sent the request."""
        if actions and self.sent.get("do") not in actions:
            return ""
        refusal, self.refusal = self.refusal, ""
        return refusal

    def values(self) -> dict[str, object]:
        """What every template is given."""
        now = self.hosting.now
        return {
            "visit": self,
            "link": self.link,
            "sent": self.sent,
            "now": now,
            "report": now.report,
            "terms": now.tournament.terms,
            "you": self.hosting.entrant(self.role),
            "has_report": any(row.games for row in now.report.standings)
            and self.hosting.may_read_report(self.role),
            "said": self.hosting.said.get(self.request.query_params.get("said", ""), ""),
            "boxes_of": boxes_of,
            "news_for": news_for,
            "all_of": all_of,
            "code_of": code_of,
            "told": told,
            "lookalikes": partial(warnings_for, now.tournament, self.hosting.path),
            "table_of": StandingsTable.of,
        }

    async def show(self, template: str, **values: object) -> Response:
        """Renders in a thread, since a large round is slow.

        A page that is up to date gets a 304.
        """
        if self.request.headers.get("if-none-match") == f'"{self.hosting.now.edition}"':
            return Response(status_code=304)
        status, template = 400 if self.refusal else 200, f"tournament/{template}.html"
        return await in_thread(
            partial(page, self.request, template, status, **self.values(), **values)
        )
