"""How each event changes the table. Nothing here decides anything."""

from msgspec.structs import replace

from eventcore import Result, Rules, evolves

from . import events as e
from .components import GARDENS, Garden, Piece
from .state import Character, GardensTable, Plot, Store


class Reducer(Rules[GardensTable]):
    @evolves
    def table_laid(self, table: GardensTable, event: e.TableLaid) -> GardensTable:
        characters = (Character(event.space, event.garden),) * event.characters
        return replace(
            table, characters=characters, sun=event.sun, pond=event.drops, spare=_with(event.pieces)
        )

    @evolves
    def store_dealt(self, table: GardensTable, event: e.StoreDealt) -> GardensTable:
        return replace(
            table,
            stores=(*table.stores, Store(_with(event.pieces), event.drops)),
            spare=_without(table.spare, *event.pieces),
            pond=table.pond - event.drops,
        )

    @evolves
    def pick_began(self, table: GardensTable, event: e.PickBegan) -> GardensTable:
        return replace(table, phase="draft", seat=event.seat)

    @evolves
    def piece_taken(self, table: GardensTable, event: e.PieceTaken) -> GardensTable:
        store = table.store(event.seat)
        return replace(
            table,
            stores=_stores(table, event.seat, Store(_with(store.pieces, event.piece), store.drops)),
            spare=_without(table.spare, event.piece),
        )

    @evolves
    def turn_began(self, table: GardensTable, event: e.TurnBegan) -> GardensTable:
        return replace(table, phase="before-spin", seat=event.seat)

    @evolves
    def sowed(self, table: GardensTable, event: e.Sowed) -> GardensTable:
        store, plot = table.store(event.seat), table.plot(event.garden)
        store = Store(_without(store.pieces, "seed"), store.drops - event.drops)
        plot = Plot(_with(plot.pieces, "seed"), plot.clouds)
        return _tended(table, event, store, plot)

    @evolves
    def grew(self, table: GardensTable, event: e.Grew) -> GardensTable:
        store, plot = table.store(event.seat), table.plot(event.garden)
        pieces = _with(_without(store.pieces, event.into), event.piece)
        store = Store(pieces, store.drops - event.drops)
        plot = Plot(_with(_without(plot.pieces, event.piece), event.into), plot.clouds)
        return _tended(table, event, store, plot)

    @evolves
    def spun(self, table: GardensTable, event: e.Spun) -> GardensTable:
        return replace(table, phase="spinning")

    @evolves
    def arrow_stopped(self, table: GardensTable, event: e.ArrowStopped) -> GardensTable:
        return replace(table, phase="cloud" if event.action == "cloud" else "after-spin")

    @evolves
    def walked(self, table: GardensTable, event: e.Walked) -> GardensTable:
        characters = [*table.characters]
        characters[event.seat - 1] = Character(event.space, event.garden)
        return replace(table, characters=tuple(characters))

    @evolves
    def sun_moved(self, table: GardensTable, event: e.SunMoved) -> GardensTable:
        return replace(table, sun=event.garden)

    @evolves
    def drop_gained(self, table: GardensTable, event: e.DropGained) -> GardensTable:
        store = table.store(event.seat)
        stores = _stores(table, event.seat, Store(store.pieces, store.drops + 1))
        return replace(table, stores=stores, pond=table.pond - 1)

    @evolves
    def drop_missed(self, table: GardensTable, event: e.DropMissed) -> GardensTable:
        return table

    @evolves
    def cloud_placed(self, table: GardensTable, event: e.CloudPlaced) -> GardensTable:
        plot = table.plot(event.garden)
        plots = _plots(table, event.garden, Plot(plot.pieces, plot.clouds + 1))
        return replace(table, plots=plots, phase="after-spin")

    @evolves
    def game_ended(self, table: GardensTable, event: Result) -> GardensTable:
        return replace(table, phase="over")


def _tended(table: GardensTable, event: e.Sowed | e.Grew, store: Store, plot: Plot) -> GardensTable:
    return replace(
        table,
        stores=_stores(table, event.seat, store),
        plots=_plots(table, event.garden, plot),
        pond=table.pond + event.drops,
    )


def _stores(table: GardensTable, seat: int, store: Store) -> tuple[Store, ...]:
    stores = [*table.stores]
    stores[(seat - 1) % len(stores)] = store
    return tuple(stores)


def _plots(table: GardensTable, garden: Garden, plot: Plot) -> tuple[Plot, ...]:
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
