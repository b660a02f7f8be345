"""The map: the tiles, the places where the next may go, and what a step costs."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Final
from xml.etree.ElementTree import Element

from eventcore import Move
from eventcore.language import remembered
from eventcore.present.markup import together
from eventcore.present.svg import disc, element, group, target

from ...catalogue import _
from ...rules import moves as m
from ...rules.actions import walking
from ...rules.components import Components
from ...rules.map import OFFSETS, Cell, Tile, turned
from ...rules.state import Table
from ...rules.words import EDGE_NAMES
from . import tiles
from .art import drawings
from .lettering import FADED, line
from .parts import INSIDE, MARGIN, WIDTH, Block

LARGEST: Final = 112
COMFORTABLE: Final = 76
MOST_COLUMNS: Final = 7
"""More would make tiles too small for a finger, so a wider map goes on in a strip below."""
HEIGHT: Final = 340
"""What the map aims for. A tall one takes more, rather than have tiles below `COMFORTABLE`."""
STRIP_GAP: Final = 24


class Grid:
    """Where each cell is drawn."""

    def __init__(self, cells: set[Cell]) -> None:
        self.west = min(x for x, _y in cells)
        columns = max(x for x, _y in cells) - self.west + 1
        strips = ceil(columns / MOST_COLUMNS)
        self.columns = ceil(columns / strips)
        spans = [[y for x, y in cells if self.strip(x) == n] for n in range(strips)]
        rows = sum(max(ys) - min(ys) + 1 for ys in spans)
        room = INSIDE if strips == 1 else INSIDE - 2 * MARGIN
        self.size = min(LARGEST, room // self.columns, max(COMFORTABLE, HEIGHT // rows))
        needed = rows * self.size + STRIP_GAP * (strips - 1)
        self.height = max(HEIGHT, needed)
        top = (self.height - needed) // 2
        self.origins = []
        for ys in spans:
            self.origins.append(top - min(ys) * self.size)
            top += (max(ys) - min(ys) + 1) * self.size + STRIP_GAP

    def strip(self, x: int) -> int:
        return (x - self.west) // self.columns

    def corner(self, cell: Cell) -> tuple[int, int]:
        strip, column = divmod(cell[0] - self.west, self.columns)
        left = (WIDTH - self.columns * self.size) // 2
        return left + column * self.size, self.origins[strip] + cell[1] * self.size


def grounds(box: Components, table: Table, legal: Sequence[Move]) -> Block:
    is_exploring = m.EXPLORE in legal or table.phase() in ("tile", "place")
    sites = _sites(box, table) if is_exploring else []
    grid = Grid({*table.map.cells, *sites})
    things = {tile.cell: _tile(table, tile, grid.size) for tile in table.map.tiles}
    if table.phase() == "place":
        things |= _placements(box, table, legal, grid.size)
    else:
        things |= {cell: target(tiles.site(grid.size), m.EXPLORE) for cell in sites}
    placed = [group(*grid.corner(cell), thing) for cell, thing in things.items()]
    return Block(grid.height + 6, [*placed, *_joins(grid, {*things}), *_tolls(table, legal, grid)])


def _sites(box: Components, table: Table) -> list[Cell]:
    player, kind = table.player(), walking.next_kind(box, table)
    costs = walking.tolls(player.objects)
    return [
        way.cell
        for way in table.map.exits(player.tile).values()
        if costs[way.edge] <= player.time and table.map.has_site_for(kind, way.cell)
    ]


def _tile(table: Table, tile: Tile, size: int) -> Element:
    seats = [seat for seat, player in enumerate(table.players, 1) if player.tile == tile.name]
    ways = table.map.exits(table.player().tile).values()
    steps = [m.Go(way.direction) for way in ways if way.cell == tile.cell]
    return target(tiles.tile(tile, size, *seats), *steps, m.Fly(tile.name))


def _placements(
    box: Components, table: Table, legal: Sequence[Move], size: int
) -> dict[Cell, Element]:
    """The tile just found, in each of its places, turned the first way that is allowed there."""
    found: dict[Cell, Element] = {}
    for move in legal:
        if isinstance(move, m.Place) and (cell := walking.exit_of(table, move).cell) not in found:
            face = box.tiles[table.drawn_tile]
            edges = turned(face.edges, move.rotation)
            tile = Tile(table.drawn_tile, cell, move.rotation, face.kind, face.bench, edges)
            found[cell] = target(tiles.waiting(tile, size), f"place {move.direction}", preview=True)
    return found


def _tolls(table: Table, legal: Sequence[Move], grid: Grid) -> Iterator[Element]:
    if table.phase() != "walk":
        return
    for move in legal:
        if not isinstance(move, m.Go):
            continue
        way = walking.exit_of(table, move)
        if cards := walking.toll(table.player(), way.edge, way.facing):
            (x, y), (dx, dy), half = grid.corner(way.cell), OFFSETS[move.direction], grid.size / 2
            x_inside = min(max(x + half - dx * (half - 6), 2 * MARGIN), WIDTH - 2 * MARGIN)
            badge = tiles.toll(x_inside, y + half - dy * (half - 2), cards)
            yield element("g", *badge, pointer_events="none")


def _joins(grid: Grid, cells: set[Cell]) -> Iterator[Element]:
    """The same number on both sides of each join between two strips."""
    cut = sorted(
        (x, y) for x, y in cells if (x + 1, y) in cells and grid.strip(x) != grid.strip(x + 1)
    )
    for number, (x, y) in enumerate(cut, 1):
        for cell, offset in (((x, y), grid.size + 7), ((x + 1, y), -7)):
            left, top = grid.corner(cell)
            text = line(0, 4, number, 14, bold=True, centred=True, fill="#fff")
            yield group(left + offset, top + grid.size / 2, disc(0, 0, 9, FADED), text)


@remembered
def legend(to_find: int) -> Block:
    parts = []
    for n, (edge, name) in enumerate(EDGE_NAMES.items()):
        sample = element("g", drawings("edges")[edge], transform="translate(-32 4)scale(.64)")
        caption = line(0, 28, name, 80, centred=True, fill=FADED)
        parts.append(group(54 + 84 * n, 0, sample, caption))
    left = _.plural("{n} tile still to find", "{n} tiles still to find", to_find)
    parts.append(line(WIDTH / 2, 47, left, INSIDE, centred=True, fill=FADED))
    return Block(48, [together(parts)])
