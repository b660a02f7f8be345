"""Fills in the templates, and serves the files that they name."""

from typing import Final

import jinja2
import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from cli.catalogue import _
from cli.web.visits import language_of
from eventcore.language import language

A_YEAR: Final = 365 * 24 * 60 * 60


def qr_code(url: str) -> Markup:
    """An SVG element, black on white in either theme, since cameras expect that."""
    code = segno.make_qr(url, error="m")
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=_("QR code"))
    return Markup(svg)


_TEMPLATES: Final = jinja2.Environment(
    loader=jinja2.PackageLoader("cli.web.pages"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(_=_, plural=_.plural, qr_code=qr_code)


def page(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    """In the visitor's language. One that they chose is remembered in a cookie."""
    language.set(spoken := language_of(request))
    html = _TEMPLATES.get_template(template).render(request=request, language=spoken, **values)
    response = HTMLResponse(html, status)
    if "lang" in request.query_params:
        response.set_cookie("lang", spoken, max_age=A_YEAR)
    return response


_FOLDERS: Final[list[str | tuple[str, str]]] = [
    ("cli.web.pages", "static"),
    ("replays.page", "shared"),
]
ROUTES: list[BaseRoute] = [Mount("/static", StaticFiles(packages=_FOLDERS))]
