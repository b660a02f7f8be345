"""Where a tournament's link leads on to: a table, the entrants' links, and the report."""

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from cli.catalogue import _
from cli.web.hosting import log_of
from cli.web.links import WATCH
from cli.web.pages.publishing import report_page
from cli.web.pages.rendering import page
from cli.web.pages.tournament.visit import Visit
from cli.web.visits import form_of


async def table(request: Request) -> Response:
    """The code `next` stands for an entrant's own game."""
    visit, code = await Visit.of(request), request.path_params["code"]
    hosting, role = visit.hosting, visit.role
    now, you = await hosting.catch_up(), hosting.entrant(role)
    if code == "next":
        game = next((each for each in now.games if you in each.players and not each.outcome), None)
    else:
        game = next((each for each in now.games if each.name == log_of(code)), None)
    if not (game and now.tournament.terms.installed and hosting.may_see(game, role)):
        return RedirectResponse(visit.link, 303)
    place, there = await hosting.table_of(game), hosting.role_at(game, role)
    return RedirectResponse(hosting.tables.links.lead_on(hosting.place, place, there), 303)


async def links(request: Request) -> Response:
    visit = await Visit.of(request, is_for_organiser=True)
    await (hosting := visit.hosting).catch_up()
    names = {WATCH: _("To watch")} | {role: name for name, role in hosting.give_out_links().items()}
    if request.method == "POST":
        old = (await form_of(request)).get("replace")  # By its key, so a second tap does nothing.
        for n, role in enumerate(names, 1):
            if hosting.place.keys[role] == old:
                hosting.replace(role)
                token = hosting.remember(_("The link is replaced."))
                return RedirectResponse(f"{request.url.path}?said={token}#link-{n}", 303)
        return RedirectResponse(request.url.path, 303)
    rows = [
        (hosting.place.keys[role], name, hosting.tables.link(hosting.place, role))
        for role, name in names.items()
    ]
    return await visit.show("links", links=rows)


async def report(request: Request) -> Response:
    visit = await Visit.of(request)
    now = await visit.hosting.catch_up()
    if not visit.hosting.may_read_report(visit.role):
        reason = _("For this game, the report comes when the tournament is over.")
        return page(request, "no-table.html", 403, reason=reason)
    return await report_page(request, visit.hosting.path, now.edition)
