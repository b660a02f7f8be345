"""The rules of Gardens: which moves are legal, and what follows from each."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, Final, Literal

from eventcore import CHANCE, Event, Move, Odds, Result, Rules

from . import refusals
from .components import (
    CLOUDS_PER_GARDEN,
    COPIES_OF_A_PIECE,
    GARDENS,
    PIECES,
    SHARED_DROPS,
    Colour,
    Components,
    Garden,
    Options,
    Piece,
)
from .events import (
    EVENT_TYPES,
    ArrowStopped,
    CloudPlaced,
    DropGained,
    DropMissed,
    DropSource,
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
from .moves import END, GROW_SAPLING, GROW_SEED, SOW, SPIN, Arrow, Cloud, End, Grow, Sow, Spin, Take
from .reducer import REDUCERS
from .state import Plot, Store, Table

NEXT_SIZE: Final[dict[Literal["seed", "sapling"], Piece]] = {"seed": "sapling", "sapling": "tree"}
SUN_GOES_TO: Final[dict[Garden, Garden]] = {"nw": "sw", "sw": "se", "se": "ne", "ne": "nw"}
WATERING: Final = 1
"""The drops that sowing or growing costs."""

WINTER: Final = Result("nobody")


class GardensRules(Rules[Table]):
    seat_counts = range(2, 5)
    event_types = EVENT_TYPES
    options_type = Options
    components_type = Components
    components: Components

    def __init__(self, players: int, options: Options, components: Components) -> None:
        super().__init__(players, options, components)
        self.cooperative = options.coop
        self.has_spare_pieces = players == 3 and not options.coop
        """Whether the rulebook's deal leaves one of each piece over."""
        self.copies = COPIES_OF_A_PIECE - (self.has_spare_pieces and options.even_deal)
        self.spaces = components.spaces()
        self.pond_space = components.pond_space()
        segments: Counter[Any] = Counter(tuple(each.split()) for each in components.spinner)
        self._spinner = Odds(
            "spinner", tuple(Arrow(*each) for each in segments), (*segments.values(),)
        )
        self._walks = {
            (space, colour): self._walk(space, colour)
            for space in range(len(self.spaces))
            for colour in {colour for _garden, colour in self.spaces}
        }
        self._deciders: dict[type[Move], Callable[[Table, Any], Sequence[Event]]] = {
            Take: self.take,
            Sow: self.sow,
            Grow: self.grow,
            Spin: self.spin,
            Arrow: self.arrow,
            Cloud: self.cloud,
            End: self.end,
        }

    def all_moves(self) -> list[Move]:
        takes, clouds = map(Take, PIECES), map(Cloud, GARDENS)
        return [*takes, SOW, GROW_SEED, GROW_SAPLING, SPIN, *clouds, END, *self._spinner.moves]

    def empty_table(self) -> Table:
        return Table()

    def set_up(self) -> list[Event]:
        players, box = len(self.seats), PIECES * self.copies
        pond = self.components.pond.garden
        table = TableLaid(players, self.pond_space, pond, "nw", self.components.drops, box)
        if self.cooperative:
            return [table, StoreDealt(None, box, SHARED_DROPS), TurnBegan(1)]
        hand = PIECES * (self.copies // players)
        deals = [StoreDealt(seat, hand, 1) for seat in self.seats]
        return [table, *deals, PickBegan(1) if self.copies % players else TurnBegan(1)]

    def to_move(self, state: Table) -> int:
        return CHANCE if state.phase == "spinning" else state.seat

    def odds(self, state: Table) -> Odds:
        return self._spinner

    def legal(self, state: Table) -> Sequence[Move]:
        match state.phase:
            case "before-spin":
                return (*tending(state), SPIN) if can_tend(state) else (SPIN,)
            case "spinning":
                return self._spinner.moves
            case "after-spin":
                return (*tending(state), END) if can_tend(state) else (END,)
            case "cloud":
                return [Cloud(garden) for garden in GARDENS if has_room_for_cloud(state, garden)]
            case "draft":
                return [Take(piece) for piece in PIECES if piece in state.spare]
            case "over":
                return ()

    def decide(self, state: Table, move: Move) -> Sequence[Event]:
        return self._deciders[type(move)](state, move)

    def evolve(self, state: Table, event: Event) -> Table:
        return REDUCERS[type(event)](state, event)

    def take(self, table: Table, move: Take) -> list[Event]:
        if table.phase != "draft":
            raise refusals.out_of_turn(table, move)
        if move.piece not in table.spare:
            raise refusals.already_taken()
        is_last_pick = table.seat == self.seats[-1]
        then = TurnBegan(1) if is_last_pick else PickBegan(table.seat + 1)
        return [PieceTaken(table.seat, move.piece), then]

    def sow(self, table: Table, move: Sow) -> list[Event]:
        _require_tending(table, move)
        pieces = table.store(table.seat).pieces
        if "seed" not in pieces:
            raise refusals.not_in_store("seed")
        events: list[Event] = [Sowed(table.seat, table.sun, WATERING)]
        # Growing hands a piece back, so only sowing can empty a store.
        if len(pieces) == 1:
            events.append(Result("win", tuple(self.seats) if self.cooperative else (table.seat,)))
        return events

    def grow(self, table: Table, move: Grow) -> list[Event]:
        _require_tending(table, move)
        into = NEXT_SIZE[move.piece]
        if move.piece not in table.plot(table.sun).pieces:
            raise refusals.not_in_garden(move.piece, table.sun)
        if into not in table.store(table.seat).pieces:
            raise refusals.not_in_store(into)
        return [Grew(table.seat, table.sun, move.piece, into, WATERING)]

    def spin(self, table: Table, move: Spin) -> list[Event]:
        if table.phase != "before-spin":
            raise refusals.out_of_turn(table, move)
        return [Spun(table.seat)]

    def arrow(self, table: Table, move: Arrow) -> list[Event]:
        if table.phase != "spinning":
            raise refusals.out_of_turn(table, move)
        seat = table.seat
        events: list[Event] = [ArrowStopped(move.action, move.colour)]
        if move.colour:
            start = table.characters[seat - 1].space
            steps, space, garden, enters_pond = self._walks[start, move.colour]
            events.append(Walked(seat, steps, space, garden))
            if enters_pond:
                events.append(_drop(seat, "passing", table.pond))
        if move.action == "sun":
            events.append(SunMoved(SUN_GOES_TO[table.sun]))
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

    def cloud(self, table: Table, move: Cloud) -> list[Event]:
        if table.phase != "cloud":
            raise refusals.out_of_turn(table, move)
        if not has_room_for_cloud(table, move.garden):
            raise refusals.too_cloudy(move.garden)
        left = self.clouds_left(table) - 1
        placed = CloudPlaced(table.seat, move.garden, left)
        if not left:
            return [placed, WINTER]
        wet = self.rained_on(table, move.garden)
        return [placed, *(_drop(seat, "rain", table.pond - n) for n, seat in enumerate(wet))]

    def clouds_left(self, table: Table) -> int:
        return self.components.clouds - table.clouds_placed()

    def rained_on(self, table: Table, garden: Garden) -> list[int]:
        """The seats in a garden, clockwise from the one whose turn it is."""
        clockwise = [*self.seats[table.seat - 1 :], *self.seats[: table.seat - 1]]
        return [seat for seat in clockwise if table.garden_of(seat) == garden]

    def end(self, table: Table, move: End) -> list[Event]:
        if table.phase != "after-spin":
            raise refusals.out_of_turn(table, move)
        return [TurnBegan(table.seat % len(self.seats) + 1)]

    def broken_invariants(self, state: Table) -> Iterator[str]:
        things = state.spare, state.stores, state.plots, state.pond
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
    if max(clouds) > CLOUDS_PER_GARDEN:
        broken.append("at most two clouds a garden")
    return broken


def in_the_sun(table: Table) -> bool:
    return table.characters[table.seat - 1].garden == table.sun


def can_tend(table: Table) -> bool:
    return in_the_sun(table) and table.store(table.seat).drops >= WATERING


def tending(table: Table) -> Iterator[Move]:
    """The sowing and growing for which the pieces are at hand."""
    store, plot = table.store(table.seat).pieces, table.plot(table.sun).pieces
    if "seed" in store:
        yield SOW
    for grow in (GROW_SEED, GROW_SAPLING):
        if grow.piece in plot and NEXT_SIZE[grow.piece] in store:
            yield grow


def has_room_for_cloud(table: Table, garden: Garden) -> bool:
    return table.plot(garden).clouds < CLOUDS_PER_GARDEN


def _require_tending(table: Table, move: Move) -> None:
    if table.phase not in ("before-spin", "after-spin"):
        raise refusals.out_of_turn(table, move)
    if not can_tend(table):
        raise refusals.no_drop() if in_the_sun(table) else refusals.in_the_shade(table)


def _drop(seat: int, source: DropSource, pond: int) -> Event:
    return DropGained(seat, source) if pond > 0 else DropMissed(seat, source)
