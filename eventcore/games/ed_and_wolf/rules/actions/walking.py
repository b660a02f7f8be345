"""Steps, tolls and exploring."""

from functools import cache
from itertools import product
from typing import Final

from eventcore import Event, Move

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
from ..events import Explored, Flew, Hurried, Stayed, TileDrawn, TilePlaced, Walked
from ..map import Exit, edge_facing, turned
from ..moves import EXPLORE, STAY, Explore, Fly, Go, Place, Stay, TurnTile
from ..state import Player, Table
from .crystals import gain
from .deck import free_plant, lose_time

EXTRA_STEPS: Final = 2
GOES: Final = {direction: Go(direction) for direction in DIRECTIONS}
PLACES: Final = {each: Place(*each) for each in product(DIRECTIONS, ROTATIONS)}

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


@cache
def tolls(objects: tuple[Object, ...]) -> dict[Edge, int]:
    """What each edge costs the owner of some objects."""
    return {edge: 0 if waived & {*objects} else toll for edge, (toll, waived) in TOLLS.items()}


def toll(player: Player, leaving: Edge, entering: Edge) -> int:
    costs = tolls(player.objects)
    return costs[leaving] + costs[entering]


def next_tiles(box: Components, table: Table) -> list[str]:
    """The tiles that may come next: the garden's, then the house's, and last Ed's room."""
    if next_kind(box, table) == "garden":
        return [name for name in table.stack if name in box.gardens]
    return [name for name in table.stack if name != EDS_ROOM] or [*table.stack]


def next_kind(box: Components, table: Table) -> Kind:
    return "house" if box.gardens.isdisjoint(table.stack) else "garden"


def first_steps(box: Components, table: Table) -> list[Move]:
    """The ways to make step 1 of a turn."""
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
        moves.append(EXPLORE)
    return moves or [STAY]


def extra_steps(table: Table) -> list[Go]:
    player = table.player()
    costs = tolls(player.objects)
    return [
        GOES[way.direction]
        for way in table.map.exits(player.tile).values()
        if way.beyond and costs[way.edge] + costs[way.facing] < BLOCKED
    ]


def placements(box: Components, table: Table) -> list[Place]:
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
def _entrances(edges: Edges) -> dict[Direction, list[tuple[Place, Edge]]]:
    """Each way to place a tile in a direction, with the edge by which it is then entered."""
    return {
        way: [(PLACES[way, turn], edge_facing(turned(edges, turn), way)) for turn in ROTATIONS]
        for way in DIRECTIONS
    }


def placing_toll(box: Components, table: Table, move: Place) -> int:
    edges = turned(box.tiles[table.drawn_tile].edges, move.rotation)
    return toll(table.player(), exit_of(table, move).edge, edge_facing(edges, move.direction))


def exit_of(table: Table, move: Go | Place) -> Exit:
    return table.map.exits(table.players[table.seat - 1].tile)[move.direction]


def go(box: Components, table: Table, move: Go) -> list[Event]:
    way = exit_of(table, move)
    if not (there := way.beyond):
        raise refusals.no_tile_there()
    cost = toll(table.player(), way.edge, way.facing)
    if table.task == "steps" and cost < BLOCKED:
        hurried = Hurried(table.seat, move.direction, there.name, table.left - 1)
        return [hurried, gain(table, there.bench, "bench")]
    return _step(table, Walked(table.seat, move.direction, there.name), cost, there.bench)


def explore(box: Components, table: Table, move: Explore) -> list[Event]:
    if EXPLORE not in first_steps(box, table):
        raise refusals.nowhere_to_explore(table, next_kind(box, table))
    return [Explored(table.seat)]


def turn_tile(box: Components, table: Table, move: TurnTile) -> list[Event]:
    if move.tile not in next_tiles(box, table):
        raise refusals.not_next_tile()
    return [TileDrawn(table.seat, move.tile)]


def place(box: Components, table: Table, move: Place) -> list[Event]:
    name, way = table.drawn_tile, exit_of(table, move)
    face = box.tiles[name]
    if not table.map.has_site_for(face.kind, way.cell):
        raise refusals.cell_taken() if way.beyond else refusals.house_shape()
    edges = turned(face.edges, move.rotation)
    walked = Walked(table.seat, move.direction, name)
    return [
        TilePlaced(name, *way.cell, move.rotation, face.kind, face.bench, edges),
        *_step(table, walked, placing_toll(box, table, move), face.bench),
    ]


def _step(table: Table, walked: Walked, cost: int, bench: Colour) -> list[Event]:
    arrival = [walked, gain(table, bench, "bench")]
    if not cost:
        return arrival
    seat, time = table.seat, table.player().time
    if cost > time:
        raise refusals.wall() if cost >= BLOCKED else refusals.toll(cost, time)
    paid = lose_time(seat, time, cost, "toll")
    return [*paid, *arrival, *free_plant(seat, walked.tile, time, time - cost)]


def stay(box: Components, table: Table, move: Stay) -> list[Event]:
    if STAY not in first_steps(box, table):
        raise refusals.must_move()
    return [Stayed(table.seat)]


def flights(table: Table) -> list[Fly]:
    here = table.player().tile
    return [Fly(name) for name in sorted(table.map.named) if name != here]


def fly(box: Components, table: Table, move: Fly) -> list[Event]:
    if "bertha" not in table.player().hand:
        raise refusals.no_bertha_card()
    if not (there := table.map.named.get(move.tile)):
        raise refusals.not_placed(move.tile)
    if move.tile == table.player().tile:
        raise refusals.already_there()
    return [Flew(table.seat, move.tile), gain(table, there.bench, "bench")]
