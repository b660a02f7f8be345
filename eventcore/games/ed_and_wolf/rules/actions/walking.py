"""Moving about the map: steps and their tolls, exploring, and flying with Bertha."""

from functools import cache
from itertools import product
from typing import Final

from eventcore import Event, Move, Rules, decides

from .. import events as e
from .. import moves as m
from .. import refusals
from ..components import (
    DIRECTIONS,
    EDS_ROOM,
    ROTATIONS,
    Colour,
    Components,
    Direction,
    Edge,
    Edges,
    Kind,
    Object,
)
from ..map import Exit, edge_facing, turned
from ..state import EdAndWolfTable, Player
from .crystals import gain
from .deck import free_plant, lose_time

EXTRA_STEPS: Final = 2
GOES: Final = {direction: m.Go(direction) for direction in DIRECTIONS}
PLACES: Final = {each: m.Place(*each) for each in product(DIRECTIONS, ROTATIONS)}

BLOCKED: Final = 1_000_000
"""The toll of a wall, which no deck can pay."""
TOLLS: Final[dict[Edge, tuple[int, set[Object]]]] = {
    "open": (0, set()),
    "hedge": (1, {"trimmer"}),
    "brambles": (1, {"trimmer"}),
    "door": (1, {"keys", "bertha"}),
    "wall": (BLOCKED, {"bertha"}),
}
"""What each edge costs, and the objects that make it free."""


class Walking(Rules[EdAndWolfTable]):
    components: Components

    @decides
    def go(self, table: EdAndWolfTable, move: m.Go) -> list[Event]:
        way = exit_of(table, move)
        if not (there := way.beyond):
            raise refusals.no_tile_there()
        cost = toll(table.player(), way.edge, way.facing)
        if table.task == "steps" and cost < BLOCKED:
            hurried = e.Hurried(table.seat, move.direction, there.name, table.left - 1)
            return [hurried, gain(table, there.bench, "bench")]
        return _step(table, e.Walked(table.seat, move.direction, there.name), cost, there.bench)

    @decides
    def explore(self, table: EdAndWolfTable, move: m.Explore) -> list[Event]:
        if m.EXPLORE not in first_steps(self.components, table):
            raise refusals.nowhere_to_explore(table, next_kind(self.components, table))
        return [e.Explored(table.seat)]

    @decides
    def turn_tile(self, table: EdAndWolfTable, move: m.TurnTile) -> list[Event]:
        if move.tile not in next_tiles(self.components, table):
            raise refusals.not_next_tile()
        return [e.TileDrawn(table.seat, move.tile)]

    @decides
    def place(self, table: EdAndWolfTable, move: m.Place) -> list[Event]:
        name, way = table.drawn_tile, exit_of(table, move)
        face = self.components.tiles[name]
        if not table.map.has_site_for(face.kind, way.cell):
            raise refusals.cell_taken() if way.beyond else refusals.house_shape()
        edges = turned(face.edges, move.rotation)
        walked = e.Walked(table.seat, move.direction, name)
        return [
            e.TilePlaced(name, *way.cell, move.rotation, face.kind, face.bench, edges),
            *_step(table, walked, placing_toll(self.components, table, move), face.bench),
        ]

    @decides
    def stay(self, table: EdAndWolfTable, move: m.Stay) -> list[Event]:
        if m.STAY not in first_steps(self.components, table):
            raise refusals.must_move()
        return [e.Stayed(table.seat)]

    @decides
    def fly(self, table: EdAndWolfTable, move: m.Fly) -> list[Event]:
        if "bertha" not in table.player().hand:
            raise refusals.no_bertha_card()
        if not (there := table.map.named.get(move.tile)):
            raise refusals.not_placed(move.tile)
        if move.tile == table.player().tile:
            raise refusals.already_there()
        return [e.Flew(table.seat, move.tile), gain(table, there.bench, "bench")]


@cache
def tolls(objects: tuple[Object, ...]) -> dict[Edge, int]:
    """What each edge costs the owner of some objects."""
    return {edge: 0 if waived & {*objects} else toll for edge, (toll, waived) in TOLLS.items()}


def toll(player: Player, leaving: Edge, entering: Edge) -> int:
    costs = tolls(player.objects)
    return costs[leaving] + costs[entering]


def next_tiles(box: Components, table: EdAndWolfTable) -> list[str]:
    """The tiles that may come next: the garden's, then the house's, and last Ed's room."""
    if next_kind(box, table) == "garden":
        return [name for name in table.stack if name in box.gardens]
    return [name for name in table.stack if name != EDS_ROOM] or [*table.stack]


def next_kind(box: Components, table: EdAndWolfTable) -> Kind:
    return "house" if box.gardens.isdisjoint(table.stack) else "garden"


def first_steps(box: Components, table: EdAndWolfTable) -> list[Move]:
    """The ways to make the step with which a turn begins."""
    player = table.player()
    costs, time = tolls(player.objects), player.time
    moves: list[Move] = []
    can_explore = False
    for way in table.map.exits(player.tile).values():
        if way.beyond:
            if costs[way.edge] + costs[way.facing] <= time:
                moves.append(GOES[way.direction])
        elif table.stack and not can_explore and costs[way.edge] <= time:
            can_explore = table.map.has_site_for(next_kind(box, table), way.cell)
    if can_explore:
        moves.append(m.EXPLORE)
    return moves or [m.STAY]


def extra_steps(table: EdAndWolfTable) -> list[m.Go]:
    player = table.player()
    costs = tolls(player.objects)
    return [
        GOES[way.direction]
        for way in table.map.exits(player.tile).values()
        if way.beyond and costs[way.edge] + costs[way.facing] < BLOCKED
    ]


def placements(box: Components, table: EdAndWolfTable) -> list[m.Place]:
    player, face = table.player(), box.tiles[table.drawn_tile]
    costs, entrances = tolls(player.objects), _entrances(face.edges)
    return [
        place
        for way in table.map.exits(player.tile).values()
        if table.map.has_site_for(face.kind, way.cell)
        for place, entrance in entrances[way.direction]
        if costs[way.edge] + costs[entrance] <= player.time
    ]


@cache
def _entrances(edges: Edges) -> dict[Direction, list[tuple[m.Place, Edge]]]:
    """Each way to place a tile in a direction, with the edge by which it is then entered."""
    return {
        way: [(PLACES[way, turn], edge_facing(turned(edges, turn), way)) for turn in ROTATIONS]
        for way in DIRECTIONS
    }


def placing_toll(box: Components, table: EdAndWolfTable, move: m.Place) -> int:
    edges = turned(box.tiles[table.drawn_tile].edges, move.rotation)
    return toll(table.player(), exit_of(table, move).edge, edge_facing(edges, move.direction))


def exit_of(table: EdAndWolfTable, move: m.Go | m.Place) -> Exit:
    return table.map.exits(table.players[table.seat - 1].tile)[move.direction]


def _step(table: EdAndWolfTable, walked: e.Walked, cost: int, bench: Colour) -> list[Event]:
    arrival = [walked, gain(table, bench, "bench")]
    if not cost:
        return arrival
    seat, time = table.seat, table.player().time
    if cost > time:
        raise refusals.wall() if cost >= BLOCKED else refusals.toll(cost, time)
    paid = lose_time(seat, time, cost, "toll")
    return [*paid, *arrival, *free_plant(seat, walked.tile, time, time - cost)]


def flights(table: EdAndWolfTable) -> list[m.Fly]:
    here = table.player().tile
    return [m.Fly(name) for name in sorted(table.map.named) if name != here]
