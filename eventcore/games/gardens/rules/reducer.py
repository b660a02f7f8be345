"""How each event changes the table. Nothing here decides anything."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from msgspec.structs import replace

from eventcore import Event, Result

from .components import GARDENS, Garden, Piece
from .events import (
    ArrowStopped,
    CloudPlaced,
    DropGained,
    DropMissed,
    Grew,
    PickBegan,
    PieceTaken,
    Sowed,
    Spun,
    StoreDealt,
    SunMoved,
    TableLaid,
    TurnBegan,
    Walked,
)
from .state import Character, Plot, Store, Table


def table_laid(table: Table, event: TableLaid) -> Table:
    characters = (Character(event.space, event.garden),) * event.characters
    return replace(
        table, characters=characters, sun=event.sun, pond=event.drops, spare=_with(event.pieces)
    )


def store_dealt(table: Table, event: StoreDealt) -> Table:
    return replace(
        table,
        stores=(*table.stores, Store(_with(event.pieces), event.drops)),
        spare=_without(table.spare, *event.pieces),
        pond=table.pond - event.drops,
    )


def pick_began(table: Table, event: PickBegan) -> Table:
    return replace(table, phase="draft", seat=event.seat)


def piece_taken(table: Table, event: PieceTaken) -> Table:
    store = table.store(event.seat)
    return replace(
        table,
        stores=_stores(table, event.seat, Store(_with(store.pieces, event.piece), store.drops)),
        spare=_without(table.spare, event.piece),
    )


def turn_began(table: Table, event: TurnBegan) -> Table:
    return replace(table, phase="before-spin", seat=event.seat)


def sowed(table: Table, event: Sowed) -> Table:
    store, plot = table.store(event.seat), table.plot(event.garden)
    store = Store(_without(store.pieces, "seed"), store.drops - event.drops)
    plot = Plot(_with(plot.pieces, "seed"), plot.clouds)
    return _tended(table, event, store, plot)


def grew(table: Table, event: Grew) -> Table:
    store, plot = table.store(event.seat), table.plot(event.garden)
    store = Store(_with(_without(store.pieces, event.into), event.piece), store.drops - event.drops)
    plot = Plot(_with(_without(plot.pieces, event.piece), event.into), plot.clouds)
    return _tended(table, event, store, plot)


def _tended(table: Table, event: Sowed | Grew, store: Store, plot: Plot) -> Table:
    return replace(
        table,
        stores=_stores(table, event.seat, store),
        plots=_plots(table, event.garden, plot),
        pond=table.pond + event.drops,
    )


def spun(table: Table, _event: Spun) -> Table:
    return replace(table, phase="spinning")


def arrow_stopped(table: Table, event: ArrowStopped) -> Table:
    return replace(table, phase="cloud" if event.action == "cloud" else "after-spin")


def walked(table: Table, event: Walked) -> Table:
    characters = [*table.characters]
    characters[event.seat - 1] = Character(event.space, event.garden)
    return replace(table, characters=tuple(characters))


def sun_moved(table: Table, event: SunMoved) -> Table:
    return replace(table, sun=event.garden)


def drop_gained(table: Table, event: DropGained) -> Table:
    store = table.store(event.seat)
    stores = _stores(table, event.seat, Store(store.pieces, store.drops + 1))
    return replace(table, stores=stores, pond=table.pond - 1)


def drop_missed(table: Table, _event: DropMissed) -> Table:
    return table


def cloud_placed(table: Table, event: CloudPlaced) -> Table:
    plot = table.plot(event.garden)
    plots = _plots(table, event.garden, Plot(plot.pieces, plot.clouds + 1))
    return replace(table, plots=plots, phase="after-spin")


def game_ended(table: Table, event: Result) -> Table:
    return replace(table, phase="over", result=event)


REDUCERS: Final[Mapping[type[Event], Callable[[Table, Any], Table]]] = {
    TableLaid: table_laid,
    StoreDealt: store_dealt,
    PickBegan: pick_began,
    PieceTaken: piece_taken,
    TurnBegan: turn_began,
    Sowed: sowed,
    Grew: grew,
    Spun: spun,
    ArrowStopped: arrow_stopped,
    Walked: walked,
    SunMoved: sun_moved,
    DropGained: drop_gained,
    DropMissed: drop_missed,
    CloudPlaced: cloud_placed,
    Result: game_ended,
}


def _stores(table: Table, seat: int, store: Store) -> tuple[Store, ...]:
    stores = [*table.stores]
    stores[(seat - 1) % len(stores)] = store
    return tuple(stores)


def _plots(table: Table, garden: Garden, plot: Plot) -> tuple[Plot, ...]:
    plots = [*table.plots]
    plots[GARDENS.index(garden)] = plot
    return tuple(plots)


def _with(pieces: tuple[Piece, ...], *more: Piece) -> tuple[Piece, ...]:
    # Sorted, so that equal positions are equal values however they came about.
    return tuple(sorted(pieces + more))


def _without(pieces: tuple[Piece, ...], *fewer: Piece) -> tuple[Piece, ...]:
    left = [*pieces]
    for piece in fewer:
        left.remove(piece)
    return tuple(left)
