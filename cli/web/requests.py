"""What a viewer may ask of a table, and who may ask it."""

from functools import partial

from msgspec.structs import replace

from cli.catalogue import _
from cli.shared.protocol import Done, ViewerRequest
from cli.shared.reporting import what_to_download
from cli.web import changes, sequels
from cli.web.limits import MAX_NOTES
from cli.web.links import HOST, WATCH
from cli.web.table import VOID, ServedTable, Viewer, in_thread
from cli.web.tables import Tables
from eventcore import Refusal
from eventcore.coach import commentary
from eventcore.log.records import Note
from replays.live import LiveGame, Request


async def grant(asked: ViewerRequest, viewer: Viewer, table: ServedTable, tables: Tables) -> Done:
    """Carries out a request and returns the answer to its sender, or raises as `LiveGame` does."""
    if viewer.role == WATCH or (asked.do in ("look", "replace-link") and not viewer.is_host):
        raise Refusal("not-allowed", _("This link does not allow that."))
    request = table.request(viewer, asked.position)
    if asked.do != "replace-link" and table.is_void:
        raise Refusal("void", str(VOID))
    if asked.do == "forecast":
        return await in_thread(
            partial(changes.forecast, asked, request, viewer, table.live.history)
        )
    if asked.do == "try":
        return await sequels.try_move(asked, request, viewer, table, tables)
    return Done(await _carry_out(asked, request, viewer, table, tables))


async def _carry_out(
    asked: ViewerRequest, request: Request, viewer: Viewer, table: ServedTable, tables: Tables
) -> str:
    live = table.live
    match asked.do:
        case "move":
            table.has_moved_last = True
            await in_thread(partial(live.play_through, request, asked.text))
            _look_away(viewer, table)
        case "undo" | "redo" | "amend":
            return await changes.propose(asked, request, viewer, table)
        case "agree" | "decline":
            return await changes.answer(asked, viewer, table)
        case "resume":
            table.trouble = None
            live.resume()
            table.announce()
        case "hint":
            return await _hint(request, viewer, live, is_numbered=asked.text == "numbered")
        case "note":
            return await _note(asked, request, viewer, live)
        case "resign":
            await in_thread(partial(live.resign, request))
        case "hand-over":
            await in_thread(partial(live.hand_over, request))
            viewer.looking_as = None
        case "rematch":
            await sequels.rematch(request, table, tables)
        case "look":
            viewer.looking_as = asked.seat if str(asked.seat) in table.place.keys else None
            viewer.has_news.set()
        case "replace-link":
            if asked.text == HOST or asked.text not in table.place.keys:
                raise Refusal("not-allowed", _("This link does not allow that."))
            tables.links.replace(table.place, asked.text)
            table.announce()
    return ""


async def _hint(request: Request, viewer: Viewer, live: LiveGame, *, is_numbered: bool) -> str:
    if live.history.game.has_secrets and not viewer.seat:
        raise Refusal("not-allowed", _("Show your side of the game before you ask for a hint."))
    best = await in_thread(partial(live.hint, request))
    lines = commentary.hinted(live.history, best, typed=not is_numbered)
    for n in range(1, len(best) + 1) if is_numbered else ():
        lines[n] = f"{n}. {lines[n].strip()}"
    return "\n".join(lines)


async def _note(asked: ViewerRequest, request: Request, viewer: Viewer, live: LiveGame) -> str:
    whole, at = live.history, None
    if sum(isinstance(record, Note) for record in whole.records) >= MAX_NOTES:
        raise Refusal("too-much", _("A game has room for {n} notes.", n=MAX_NOTES))
    if asked.n is not None:
        if not 0 <= asked.n <= (shown := viewer.numbering(whole)).last:
            raise Refusal("no-such-move", _("There is no such position."))
        at = shown.in_whole(asked.n)
    # A host may have looked at every hand, so their note is not for any seat to read.
    writer = replace(request, seat=None if viewer.is_host else request.seat, counts_unseen=True)
    await in_thread(partial(live.note, writer, asked.text, at))
    advice = what_to_download(live.history, live.path, is_host=viewer.is_host)
    return _("The note is saved.") + " " + advice


def _look_away(viewer: Viewer, table: ServedTable) -> None:
    """At a shared screen, a seat's secrets are hidden again when it has nothing more to play."""
    history = table.live.history
    if sum(player.kind == "person" for player in history.players) < 2:
        return
    if viewer.looking_as and (
        history.result or viewer.seat not in history.game.waiting(history.state)
    ):
        viewer.looking_as = None
        viewer.has_news.set()
