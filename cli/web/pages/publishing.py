"""The report that `eventcore report` writes, as a page of the server's."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Final

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from cli.catalogue import _
from cli.web.hosting import code_of
from cli.web.pages.rendering import page
from cli.web.table import in_thread
from eventcore.translation import language

MOST_KEPT: Final = 8

_written: Final[dict[tuple[str, str], asyncio.Task[str | None]]] = {}
"""The reports, by edition and language. One takes seconds, and a whole room asks at once."""
_one_at_a_time: Final = asyncio.Lock()


async def report_page(request: Request, folder: Path, edition: str) -> Response:
    """One tournament's report, in which each game links to its table."""
    if (key := (edition, language.get())) not in _written:
        if len(_written) >= MOST_KEPT:
            del _written[next(iter(_written))]
        _written[key] = asyncio.create_task(_write(partial(_report, [folder], has_tables=True)))
    try:
        return _answer(request, await asyncio.shield(_written[key]))
    except Exception:
        _written.pop(key, None)  # The next visitor tries again.
        raise


async def season_page(
    request: Request,
    folders: Sequence[Path],
    best: int | None,
    by_place: tuple[float, ...],
    same: Mapping[str, str],
) -> Response:
    return _answer(request, await _write(partial(_report, folders, best, by_place, same)))


async def _write(report: Callable[[], str | None]) -> str | None:
    async with _one_at_a_time:
        return await in_thread(report)


def _answer(request: Request, html: str | None) -> Response:
    if not html:
        reason = _("There is no report until a game has a result.")
        return page(request, "no-table.html", 404, reason=reason)
    # The page states the rest of its policy itself.
    return HTMLResponse(html, headers={"Content-Security-Policy": "frame-ancestors 'none'"})


def _report(
    folders: Sequence[Path],
    best: int | None = None,
    by_place: tuple[float, ...] = (),
    same: Mapping[str, str] | None = None,
    *,
    has_tables: bool = False,
) -> str | None:
    """It holds no move. A game's link is relative, so the visitor's key decides what it shows."""
    from analytics.report.contents import gather  # A server of games need not wait for DuckDB.
    from analytics.report.page import report
    from analytics.stats.season import Rules
    from analytics.store import Store
    from analytics.store.selection import Filter

    with Store(*folders, jobs=1, same=same) as store:
        store.limit_memory()
        contents = gather(
            store, Filter(), pool=False, rules=Rules(best, by_place), first_seat=False
        )
    played = [game for game in contents.games if game.log and has_tables]
    links = {game.number: f"games/{code_of(game.log or '')}" for game in played}
    return report(None, contents, links) if contents.sections else None
