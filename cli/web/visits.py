"""What a request says of its visitor: their language, and where their key leads."""

import re
from collections.abc import Mapping
from typing import get_args
from urllib.parse import parse_qsl

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request

from cli.catalogue import _
from cli.web.links import Kind, Place
from cli.web.tables import Tables
from eventcore import BadInput
from eventcore.translation import Language, language


def language_of(visit: HTTPConnection) -> Language:
    """The language that the visitor chose, or else their browser's, or else the host's."""
    wanted = [visit.query_params.get("lang", ""), visit.cookies.get("lang", "")]
    wanted += re.findall(r"(?:^|,)\s*(\w\w)", visit.headers.get("accept-language", "").lower())
    spoken: tuple[Language, ...] = get_args(Language)
    return next((each for word in wanted for each in spoken if each == word), language.get())


def arrive(visit: HTTPConnection, kind: Kind) -> tuple[Tables, Place, str]:
    """Finds where a visitor's key leads and in which role, and switches to their language."""
    language.set(language_of(visit))
    tables: Tables = visit.app.state.tables
    if not (found := tables.links.find(visit.path_params["key"], kind)):
        raise HTTPException(404, _("This link leads nowhere. Ask the host for a new one."))
    if not tables.allowances[visit.path_params["key"]].take():
        raise HTTPException(429, _("This link has sent too many requests. Try again in a moment."))
    return tables, *found


async def form_of(request: Request) -> dict[str, str]:
    """What a form sent, whose size the guard has limited. Of a repeated field, the last holds."""
    body = (await request.body()).decode(errors="replace")
    return {name: value.strip() for name, value in parse_qsl(body)}


def whole_number(form: Mapping[str, str], field: str, default: int) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text := form.get(field, str(default))):
        raise BadInput(_("{field}: '{text}' is not a whole number", field=field, text=text))
    return int(text)
