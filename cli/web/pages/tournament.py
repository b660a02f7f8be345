"""A hosted tournament: an entrant's table, the standings, and the organiser's desk."""

from collections.abc import Callable, Mapping
from functools import partial

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from analytics.results.scoring import Scoring, Tiebreak
from analytics.results.standings import Standing
from analytics.tournament.entering import enter_typed
from analytics.tournament.report import Pairing
from cli.catalogue import _
from cli.terminal.output import warn
from cli.terminal.tables import number
from cli.web.hosting import HOSTED, Hosting
from cli.web.links import HOST, WATCH
from cli.web.pages.rendering import page
from cli.web.visits import arrive, form_of
from eventcore import BadInput, EventcoreError
from eventcore.language import all_of
from replays import LogFile


async def tournament(request: Request) -> Response:
    hosting, role = await _arrive(request, is_for_organiser=request.method == "POST")
    error = ""
    if request.method == "POST":
        try:
            await hosting.change(partial(_obey, await form_of(request), hosting))
            return RedirectResponse(request.url.path, 303)
        except EventcoreError as refusal:
            error = str(refusal)
    report, games = hosting.report, hosting.games()
    return page(
        request,
        "tournament.html",
        400 if error else 200,
        report=report,
        games=games,
        enterable={code for code, game in games.items() if hosting.saved.people & {*game.players}},
        has_tables=hosting.saved.terms.installed,
        you=hosting.entrant(role),
        is_organiser=role == HOST,
        columns=_columns(report.scoring),
        ending=_ending,
        error=error,
    )


async def table(request: Request) -> Response:
    hosting, role = await _arrive(request)
    game = hosting.games().get(request.path_params["code"])
    if not (game and hosting.saved.terms.installed):
        return RedirectResponse(hosting.place.address(role), 303)
    place = await hosting.table_of(game)
    return RedirectResponse(place.address(hosting.role_at(game, role)), 303)


async def links(request: Request) -> Response:
    hosting, _role = await _arrive(request, is_for_organiser=True)
    names = {WATCH: _("To watch")} | {role: name for name, role in hosting.roles().items()}
    if request.method == "POST":
        if (role := (await form_of(request)).get("replace", "")) in names:
            await hosting.replace(role)
        return RedirectResponse(request.url.path, 303)
    rows = [(role, name, hosting.tables.link(hosting.place, role)) for role, name in names.items()]
    return page(request, "tournament-links.html", links=rows, back=hosting.place.address(HOST))


async def _arrive(request: Request, *, is_for_organiser: bool = False) -> tuple[Hosting, str]:
    _tables, place, role = arrive(request, "tournament")
    if not (hosting := HOSTED.get(place.id)):
        raise HTTPException(404, _("That tournament is not being served now."))
    if is_for_organiser and role != HOST:
        raise HTTPException(403, _("This link does not allow that."))
    await hosting.catch_up()
    return hosting, role


def _obey(form: Mapping[str, str], hosting: Hosting) -> None:
    """A form names its round or its game, so a second tap or a stale tab changes nothing more."""
    if "pair" in form:
        if form["pair"] == str(hosting.report.round):
            hosting.tournament.go_on()
        return
    if not (game := hosting.games().get(form.get("game", ""))):
        raise BadInput(_("That game is not one of this round."))
    file, result = LogFile(game.log, warn), form.get("result", "")
    if file.match.result and result != "none":
        raise BadInput(_("Table {n} has a result already.", n=game.table))
    seats = {str(seat): name for seat, name in enumerate(game.players, 1)}
    enter_typed(file, seats.get(form.get("winner", ""), result))


def _columns(scoring: Scoring) -> dict[str, Callable[[Standing], str]]:
    tiebreaks: dict[Tiebreak, str] = {
        "buchholz": "Buchholz",
        "buchholz-cut-1": "Buchholz −1",
        "sonneborn-berger": "Sonneborn–Berger",
        "direct-encounter": _("Direct encounter"),
        "wins": _("Wins"),
        "score": _("Total score"),
    }

    def tiebreak(which: Tiebreak, row: Standing) -> str:
        return number(row.tiebreak(which))

    return {
        _("Points"): lambda row: number(row.points),
        _("Games"): lambda row: number(row.games),
        **{tiebreaks[each]: partial(tiebreak, each) for each in scoring.tiebreaks},
    }


def _ending(game: Pairing) -> str:
    if not game.kind:
        return ""
    winners = all_of([game.players[seat - 1] for seat in game.winners]) if game.winners else ""
    words = {"win": _("{name} won", name=winners), "draw": _("Draw"), "nobody": _("Nobody won")}
    scores = "–".join(number(each) for each in game.scores if each is not None)
    return ", ".join(filter(None, [words[game.kind], scores, _("by forfeit") * game.is_forfeit]))


ROUTES: list[BaseRoute] = [
    Route("/tournament/{key}", tournament, methods=["GET", "POST"]),
    Route("/tournament/{key}/games/{code}", table),
    Route("/tournament/{key}/links", links, methods=["GET", "POST"]),
]
