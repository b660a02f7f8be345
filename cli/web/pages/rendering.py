"""Fills in the templates, and serves the files that they name."""

from typing import Final

import jinja2
import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from analytics.tournament.terms import Terms
from cli.catalogue import _
from cli.web.visits import language_of
from eventcore.play.registry import GAMES
from eventcore.translation import language

A_YEAR: Final = 365 * 24 * 60 * 60


def qr_code(url: str) -> Markup:
    """An SVG element, black on white in either theme, since cameras expect that."""
    code = segno.make_qr(url, error="m")
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=_("QR code"))
    return Markup(svg)


def game_title(terms: Terms) -> str:
    """A game that is played at real tables has only the title that it was given."""
    if terms.installed and terms.game in GAMES.names():
        return str(GAMES[terms.game].title).partition(":")[0]
    return terms.game


_TEMPLATES: Final = jinja2.Environment(
    loader=jinja2.PackageLoader("cli.web.pages"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(_=_, plural=_.plural, qr_code=qr_code, game_title=game_title)


def render(request: Request, template: str, **values: object) -> str:
    """Fills in a template, in the visitor's language."""
    language.set(spoken := language_of(request))
    return _TEMPLATES.get_template(template).render(request=request, language=spoken, **values)


def page(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    """A language that the visitor chose is remembered in a cookie."""
    response = HTMLResponse(render(request, template, **values), status)
    if "lang" in request.query_params:
        response.set_cookie("lang", language_of(request), max_age=A_YEAR)
    return response


_FOLDERS: Final[list[str | tuple[str, str]]] = [
    ("cli.web.pages", "static"),
    ("replays.page", "shared"),
]
ROUTES: list[BaseRoute] = [Mount("/static", StaticFiles(packages=_FOLDERS))]
