"""The tiles on the table, and the shape that the house must keep."""

from functools import cache, cached_property, lru_cache
from itertools import combinations
from typing import Final

from msgspec import Struct

from .components import DIRECTIONS, Colour, Direction, Edge, Edges, Kind, Rotation

Cell = tuple[int, int]

OFFSETS: Final[dict[Direction, Cell]] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
}


class Tile(Struct, frozen=True, gc=False):
    """A placed tile. `edges` are as they lie, in the order of `DIRECTIONS`."""

    name: str
    cell: Cell
    rotation: Rotation
    kind: Kind
    bench: Colour
    edges: Edges


class Exit(Struct, frozen=True, gc=False):
    """One side of a tile: its own edge, and the tile beyond with its facing edge, if any."""

    direction: Direction
    edge: Edge
    cell: Cell
    beyond: Tile | None
    facing: Edge


class Map(Struct, frozen=True, dict=True, cache_hash=True):
    """The placed tiles. They seldom change, so whatever follows from them is cached."""

    tiles: tuple[Tile, ...] = ()

    @cached_property
    def named(self) -> dict[str, Tile]:
        return {tile.name: tile for tile in self.tiles}

    @cached_property
    def cells(self) -> dict[Cell, Tile]:
        return {tile.cell: tile for tile in self.tiles}

    @cached_property
    def rooms(self) -> frozenset[Cell]:
        return frozenset([tile.cell for tile in self.tiles if tile.kind == "house"])

    @cached_property
    def _exits(self) -> dict[str, dict[Direction, Exit]]:
        return {}

    def exits(self, name: str) -> dict[Direction, Exit]:
        if not (found := self._exits.get(name)):
            found = {}
            tile, cells = self.named[name], self.cells
            for side, direction, cell in _around(tile.cell):
                beyond = cells.get(cell)
                facing = edge_facing(beyond.edges, direction) if beyond else "open"
                found[direction] = Exit(direction, tile.edges[side], cell, beyond, facing)
            self._exits[name] = found  # Only when it is whole, since threads share a map.
        return found

    def has_site_for(self, kind: Kind, cell: Cell) -> bool:
        """Whether a tile may be laid there. A garden fits any free cell, as a house has no gaps."""
        return cell not in self.cells and (kind == "garden" or is_house(self.rooms | {cell}))

    def may_swap(self, first: Tile, second: Tile) -> bool:
        return first.kind == second.kind or is_house(self.rooms ^ {first.cell, second.cell})

    @cached_property
    def swappable(self) -> list[tuple[str, str]]:
        """The pairs of tiles that the Lantern may swap, in alphabetical order."""
        pairs = combinations(sorted(self.tiles, key=lambda tile: tile.name), 2)
        return [(a.name, b.name) for a, b in pairs if self.may_swap(a, b)]


_SIDES: Final = {direction: side for side, direction in enumerate(DIRECTIONS)}


@cache
def _around(cell: Cell) -> tuple[tuple[int, Direction, Cell], ...]:
    x, y = cell
    return tuple((_SIDES[way], way, (x + dx, y + dy)) for way, (dx, dy) in OFFSETS.items())


def edge_facing(edges: Edges, heading: Direction) -> Edge:
    """The edge by which somebody who walks towards `heading` enters a tile."""
    return edges[_SIDES[heading] - 2]


def turned(edges: Edges, rotation: Rotation) -> Edges:
    """Clockwise: at 90, the north edge faces east."""
    n = rotation // 90
    return edges[-n], edges[1 - n], edges[2 - n], edges[3 - n]


@lru_cache(maxsize=128)
def is_house(rooms: frozenset[Cell]) -> bool:
    """Whether rooms are connected, with nothing else between two of them in a row or column."""
    # A row with a gap has two western ends, and a column two northern ones.
    rows = [y for x, y in rooms if (x - 1, y) not in rooms]
    columns = [x for x, y in rooms if (x, y - 1) not in rooms]
    if len({*rows}) < len(rows) or len({*columns}) < len(columns):
        return False
    # Each row is in one piece, so all but the top one must touch the row above.
    joined_to_the_row_above = {y for x, y in rooms if (x, y - 1) in rooms}
    return len(joined_to_the_row_above) >= len(rows) - 1
