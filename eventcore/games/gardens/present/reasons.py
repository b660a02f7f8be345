"""Why a hint likes a move: what its line of play plants and waters, and what is then left."""

from collections.abc import Iterator, Sequence

from eventcore import Event
from eventcore.language import all_of

from ..catalogue import _
from ..rules import events as e
from ..rules.state import Table
from ..rules.words import A_PIECE, counted


def reason(table: Table, events: Sequence[Event], after: Table) -> str:
    parts, store = [*_deeds(table, events)], after.store(table.seat)
    if store.pieces:
        parts.append(_("leaves {things} in your store", things=counted(store.pieces, store.drops)))
    return all_of(parts) if parts else ""


def _deeds(table: Table, events: Sequence[Event]) -> Iterator[str]:
    planted = [event for event in events if isinstance(event, e.Sowed | e.Grew)]
    for event in planted:
        if isinstance(event, e.Sowed):
            yield _("sows a seed")
        else:
            into, piece = A_PIECE[event.into], A_PIECE[event.piece]
            yield _("plants {into} in exchange for {piece}", into=into, piece=piece)
    if any(isinstance(event, e.CloudPlaced) for event in events):
        wet = {event.seat for event in events if isinstance(event, e.DropGained)}
        own = {seat for seat in wet if table.store(seat) is table.store(table.seat)}
        if own and wet - own:
            yield _("waters a rival as well as you")
        elif wet:
            yield _("waters only you") if own else _("waters only a rival")
        else:
            yield _("waters nobody")
    elif not planted and table.phase != "draft":
        yield _("saves your drops for later")
