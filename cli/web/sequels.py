"""What follows a finished game: a rematch at its table, or a copy at a table of its own."""

import logging
import time
from collections.abc import Callable
from functools import partial

from cli import saved
from cli.catalogue import _
from cli.shared.protocol import Done, ViewerRequest
from cli.web.links import Trial
from cli.web.table import ServedTable, Viewer, in_thread
from cli.web.tables import Tables
from eventcore import Refusal
from replays.live import LiveGame, Request
from replays.live.refusals import attempting

logger = logging.getLogger(__name__)


async def rematch(request: Request, table: ServedTable, tables: Tables) -> None:
    """The table keeps its links."""
    if table.place.trial:
        raise Refusal("not-allowed", _("Leave the copy before you have a rematch."))
    finished = table.live
    # Nothing is awaited until the table has it, so that two who ask at once start one game.
    live = _begin(_("have a rematch"), finished.rematch, request, table)
    tables.links.move(table.place, live.path, live.history.header.id)
    table.seat_at(live)
    await in_thread(finished.close)


async def try_move(
    asked: ViewerRequest, request: Request, viewer: Viewer, table: ServedTable, tables: Tables
) -> Done:
    """The finished game stays where it is, and its viewers are offered the copy."""
    n, finished = asked.n or 0, table.live
    first = await tables.open(tables.links.first_table(table.place))
    fork = partial(finished.fork_to_try, n, asked.text)
    live = _begin(_("try that move"), fork, request, table, counted_at=first)
    new, old = live.history.moves[n - 1], finished.history.moves[n - 1]
    trial = Trial(
        first.place.id, first.place.game, viewer.role, n, new.mover, new.move, old.move, time.time()
    )
    place = tables.links.add_copy(live.path, live.history.header.id, trial)
    tables.add(live)
    first.announce()
    return Done("", address=place.address(viewer.role))


def _begin(
    what: str,
    begin: Callable[..., LiveGame],
    request: Request,
    table: ServedTable,
    counted_at: ServedTable | None = None,
) -> LiveGame:
    finished = table.live.history
    if finished.header.tournament:
        raise Refusal("not-allowed", _("A tournament's game has no rematch."))
    with attempting(what):
        request.check(finished)
    if finished.result and not (counted_at or table).rematches.take():
        raise Refusal("too-much", _("Wait a few seconds before another rematch."))
    return begin(saved.new_log(finished.game.name), logger.warning)
