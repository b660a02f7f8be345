"""The rules of Gardens: which moves are legal, and what follows from each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final, Literal

from eventcore import CHANCE, Event, Move, Odds, Result, decides

from . import components as box
from . import events as e
from . import moves as m
from . import refusals
from .components import GARDENS, PIECES, Colour, Components, Garden, Options, Piece
from .reducer import Reducer
from .state import GardensTable, Plot, Store

NEXT_SIZE: Final[dict[Literal["seed", "sapling"], Piece]] = {"seed": "sapling", "sapling": "tree"}
SUN_GOES_TO: Final[dict[Garden, Garden]] = {"nw": "sw", "sw": "se", "se": "ne", "ne": "nw"}
WATERING: Final = 1
"""The drops that sowing or growing costs."""

WINTER: Final = Result("nobody")


class GardensRules(Reducer):
    seat_counts = range(2, 5)
    options: Options
    components: Components

    def __init__(self, players: int, options: Options, components: Components) -> None:
        super().__init__(players, options, components)
        self.cooperative = options.coop
        self.has_spare_pieces = players == 3 and not options.coop
        """Whether the rulebook's deal leaves one of each piece over."""
        self.copies = box.COPIES_OF_A_PIECE - (self.has_spare_pieces and options.even_deal)
        self.spaces = components.spaces()
        self.pond_space = components.pond_space()
        arrows = Counter(map(m.Arrow.on, components.spinner))
        self._spinner = Odds("spinner", tuple(arrows), tuple(arrows.values()))
        self._walks = {
            (space, colour): self._walk(space, colour)
            for space in range(len(self.spaces))
            for colour in {colour for _garden, colour in self.spaces}
        }

    def all_moves(self) -> list[Move]:
        takes, clouds = map(m.Take, PIECES), map(m.Cloud, GARDENS)
        planting = m.SOW, m.GROW_SEED, m.GROW_SAPLING
        return [*takes, *planting, m.SPIN, *clouds, m.END, *self._spinner.moves]

    def empty_table(self) -> GardensTable:
        return GardensTable()

    def set_up(self) -> list[Event]:
        players, pieces = len(self.seats), PIECES * self.copies
        pond = self.components.pond.garden
        table = e.TableLaid(players, self.pond_space, pond, "nw", self.components.drops, pieces)
        if self.cooperative:
            return [table, e.StoreDealt(None, pieces, box.SHARED_DROPS), e.TurnBegan(1)]
        hand = PIECES * (self.copies // players)
        deals = [e.StoreDealt(seat, hand, 1) for seat in self.seats]
        return [table, *deals, e.PickBegan(1) if self.copies % players else e.TurnBegan(1)]

    def to_move(self, table: GardensTable) -> int:
        return CHANCE if table.phase == "spinning" else table.seat

    def odds(self, table: GardensTable) -> Odds:
        return self._spinner

    def legal(self, table: GardensTable) -> Sequence[Move]:
        match table.phase:
            case "before-spin":
                return (*tending(table), m.SPIN) if in_the_sun(table) else (m.SPIN,)
            case "spinning":
                return self._spinner.moves
            case "after-spin":
                return (*tending(table), m.END) if in_the_sun(table) else (m.END,)
            case "cloud":
                return [m.Cloud(garden) for garden in GARDENS if has_room_for_cloud(table, garden)]
            case "draft":
                return [m.Take(piece) for piece in PIECES if piece in table.spare]
            case "over":
                return ()

    def check_move(self, table: GardensTable, move: Move) -> None:
        if not isinstance(move, m.GardensMove) or table.phase not in move.phases:
            raise refusals.out_of_turn(table, move)

    @decides
    def take(self, table: GardensTable, move: m.Take) -> list[Event]:
        if move.piece not in table.spare:
            raise refusals.already_taken()
        is_last_pick = table.seat == self.seats[-1]
        then = e.TurnBegan(1) if is_last_pick else e.PickBegan(table.seat + 1)
        return [e.PieceTaken(table.seat, move.piece), then]

    @decides
    def sow(self, table: GardensTable, move: m.Sow) -> list[Event]:
        _require_sun_and_water(table)
        pieces = table.store(table.seat).pieces
        if "seed" not in pieces:
            raise refusals.not_in_store("seed")
        events: list[Event] = [e.Sowed(table.seat, table.sun, WATERING)]
        # Growing hands a piece back, so only sowing can empty a store.
        if len(pieces) == 1:
            events.append(Result("win", tuple(self.seats) if self.cooperative else (table.seat,)))
        return events

    @decides
    def grow(self, table: GardensTable, move: m.Grow) -> list[Event]:
        _require_sun_and_water(table)
        into = NEXT_SIZE[move.piece]
        if move.piece not in table.plot(table.sun).pieces:
            raise refusals.not_in_garden(move.piece, table.sun)
        if into not in table.store(table.seat).pieces:
            raise refusals.not_in_store(into)
        return [e.Grew(table.seat, table.sun, move.piece, into, WATERING)]

    @decides
    def spin(self, table: GardensTable, move: m.Spin) -> list[Event]:
        return [e.Spun(table.seat)]

    @decides
    def arrow(self, table: GardensTable, move: m.Arrow) -> list[Event]:
        seat = table.seat
        events: list[Event] = [e.ArrowStopped(move.action, move.colour)]
        if move.colour:
            start = table.characters[seat - 1].space
            steps, space, garden, enters_pond = self._walks[start, move.colour]
            events.append(e.Walked(seat, steps, space, garden))
            if enters_pond:
                events.append(_drop(seat, "passing", table.pond))
        if move.action == "sun":
            events.append(e.SunMoved(SUN_GOES_TO[table.sun]))
        elif move.action == "drop":
            events.append(_drop(seat, "spinner", table.pond))
        return events

    def _walk(self, start: int, colour: Colour) -> tuple[int, int, Garden, bool]:
        """The steps to the next space of a colour, that space, and whether the pond is entered."""
        lap = len(self.spaces)
        ahead = [(start + steps) % lap for steps in range(1, lap + 1)]
        space = next(space for space in ahead if self.spaces[space][1] == colour)
        steps = ahead.index(space) + 1
        return steps, space, self.spaces[space][0], self.pond_space in ahead[:steps]

    @decides
    def cloud(self, table: GardensTable, move: m.Cloud) -> list[Event]:
        if not has_room_for_cloud(table, move.garden):
            raise refusals.too_cloudy(move.garden)
        left = self.clouds_left(table) - 1
        placed = e.CloudPlaced(table.seat, move.garden, left)
        if not left:
            return [placed, WINTER]
        wet = self.rained_on(table, move.garden)
        return [placed, *(_drop(seat, "rain", table.pond - n) for n, seat in enumerate(wet))]

    def clouds_left(self, table: GardensTable) -> int:
        return self.components.clouds - table.clouds_placed()

    def rained_on(self, table: GardensTable, garden: Garden) -> list[int]:
        """The seats in a garden, clockwise from the one whose turn it is."""
        clockwise = [*self.seats[table.seat - 1 :], *self.seats[: table.seat - 1]]
        return [seat for seat in clockwise if table.garden_of(seat) == garden]

    @decides
    def end(self, table: GardensTable, move: m.End) -> list[Event]:
        return [e.TurnBegan(table.seat % len(self.seats) + 1)]

    def broken_invariants(self, table: GardensTable) -> Iterator[str]:
        things = table.spare, table.stores, table.plots, table.pond
        return iter(_miscounted(self.copies, self.components.drops, *things))


@lru_cache(maxsize=16)  # Most moves leave all of these as they were.
def _miscounted(
    copies: int,
    all_drops: int,
    spare: tuple[Piece, ...],
    stores: tuple[Store, ...],
    plots: tuple[Plot, ...],
    pond: int,
) -> list[str]:
    pieces, drops, clouds, broken = [*spare], [pond], [], []
    for store in stores:
        pieces += store.pieces
        drops.append(store.drops)
    for plot in plots:
        pieces += plot.pieces
        clouds.append(plot.clouds)
    if {*map(pieces.count, PIECES)} != {copies}:
        broken.append("four of each piece" if copies == 4 else "three of each piece")
    if sum(drops) != all_drops or min(drops) < 0:
        broken.append("a constant number of drops")
    if max(clouds) > box.CLOUDS_PER_GARDEN:
        broken.append("at most two clouds a garden")
    return broken


def in_the_sun(table: GardensTable) -> bool:
    return table.characters[table.seat - 1].garden == table.sun


def has_water(table: GardensTable) -> bool:
    return table.store(table.seat).drops >= WATERING


def tending(table: GardensTable) -> Iterator[Move]:
    """What a player who is in the sun can sow or grow."""
    if not has_water(table):
        return
    store, plot = table.store(table.seat).pieces, table.plot(table.sun).pieces
    if "seed" in store:
        yield m.SOW
    for grow in (m.GROW_SEED, m.GROW_SAPLING):
        if grow.piece in plot and NEXT_SIZE[grow.piece] in store:
            yield grow


def has_room_for_cloud(table: GardensTable, garden: Garden) -> bool:
    return table.plot(garden).clouds < box.CLOUDS_PER_GARDEN


def _require_sun_and_water(table: GardensTable) -> None:
    if not in_the_sun(table):
        raise refusals.in_the_shade(table)
    if not has_water(table):
        raise refusals.no_drop()


def _drop(seat: int, source: e.DropSource, pond: int) -> Event:
    return e.DropGained(seat, source) if pond > 0 else e.DropMissed(seat, source)
