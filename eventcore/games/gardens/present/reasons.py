"""Why a hint likes a move: what its line of play plants and waters, and what is then left."""

from collections.abc import Iterator, Sequence

from eventcore import Event
from eventcore.rules.presentation import Presentation
from eventcore.translation import all_of

from ..catalogue import _
from ..rules import events as e
from ..rules.components import PIECES, Garden, Piece
from ..rules.rules import GardensRules
from ..rules.state import GardensTable, Store
from ..rules.thing_names import counted, drops


class HintReasons(Presentation[GardensTable], GardensRules):
    def hint_reason(self, table: GardensTable, events: Sequence[Event], after: GardensTable) -> str:
        parts, store = [*_deeds(table, events)], after.store(table.seat)
        if store.pieces and table.phase != "cloud":
            pieces, left = counted(store.pieces, 0), drops(store.drops)
            parts.append(_("leaves you {pieces} to plant, with {drops}", pieces=pieces, drops=left))
        return all_of(parts) if parts else ""

    def advantages(self, good: GardensTable, bad: GardensTable, seat: int) -> Iterator[str]:
        mine, other = good.store(seat), bad.store(seat)
        if (done := _work(other) - _work(mine)) > 0:
            yield _.plural(
                "puts {n} more drop to work while you have the sun",
                "puts {n} more drops to work while you have the sun",
                done,
            )
        elif (kept := mine.drops - other.drops) > 0:
            yield _.plural("leaves you {n} more drop", "leaves you {n} more drops", kept)
        rivals = [n for n in self.seats if good.store(n) is not mine]
        if sum(good.store(n).drops - bad.store(n).drops for n in rivals) < 0:
            yield _("gives your rivals less water")
        here = good.garden_of(seat)
        if rivals and len(_growable(good, here)) < len(_growable(bad, here)):
            yield _("leaves less in this garden for a rival to grow")


def _deeds(table: GardensTable, events: Sequence[Event]) -> Iterator[str]:
    """The first event is the move itself, which the player has just read."""
    if isinstance(events[0], e.CloudPlaced):
        yield _rain(table, events)
    elif not isinstance(events[0], e.Sowed | e.Grew | e.PieceTaken):
        yield _("plants nothing now")
    planted: list[Piece] = [
        each.into if isinstance(each, e.Grew) else "seed"
        for each in events[1:]
        if isinstance(each, e.Sowed | e.Grew)
    ]
    if planted:
        yield _("lets you plant {pieces} next", pieces=counted(planted, 0))


def _work(store: Store) -> int:
    """The drops that it takes to plant a whole store."""
    return sum(PIECES.index(piece) + 1 for piece in store.pieces)


def _growable(table: GardensTable, garden: Garden) -> list[Piece]:
    return [piece for piece in table.plot(garden).pieces if piece != "tree"]


def _rain(table: GardensTable, events: Sequence[Event]) -> str:
    wet = {event.seat for event in events if isinstance(event, e.DropGained)}
    own = {seat for seat in wet if table.store(seat) is table.store(table.seat)}
    if own and wet - own:
        return _("gives a drop to you, but to a rival too")
    if wet:
        return _("gives a drop only to you") if own else _("gives a drop only to a rival")
    return _("gives nobody a drop")
