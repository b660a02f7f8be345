"""The map: the tiles, the places where the next may go, and what a step costs."""

from collections.abc import Collection, Iterator, Sequence
from math import ceil
from typing import Final
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from eventcore import Event, Move, for_seat
from eventcore.present.markup import together
from eventcore.present.svg import disc, element, group, target
from eventcore.translation import remembered

from ...rules import events as e
from ...rules import moves as m
from ...rules.actions import walking
from ...rules.components import Components
from ...rules.map import OFFSETS, Cell, Exit, Tile, turned
from ...rules.state import EdAndWolfTable
from ...rules.thing_names import EDGE_NAMES
from ..sites import cells_in_play, sites
from . import latest, tiles
from .art import drawings
from .lettering import FADED, line
from .parts import INSIDE, WIDTH, Block

LARGEST: Final = 100
SMALLEST: Final = 36
MOST_COLUMNS: Final = 9
"""More columns would make tiles too small to tap, so a wider map continues in a strip below."""
HEIGHT: Final = 240
"""The map's usual height. A tall map takes more, so that tiles are never under `SMALLEST`."""
STRIP_GAP: Final = 12
JOIN: Final = 16


class Grid:
    """Where each cell is drawn. While choices have been `lent` some height, no tile is tapped."""

    def __init__(self, cells: set[Cell], lent: int) -> None:
        self.west = min(x for x, _y in cells)
        columns = max(x for x, _y in cells) - self.west + 1
        strips = ceil(columns / MOST_COLUMNS)
        self.columns = ceil(columns / strips)
        spans = [[y for x, y in cells if self.strip(x) == n] for n in range(strips)]
        rows, gaps = sum(max(ys) - min(ys) + 1 for ys in spans), STRIP_GAP * (strips - 1)
        self.height = max(HEIGHT, rows * SMALLEST + gaps) - lent
        room = INSIDE if strips == 1 else INSIDE - 2 * JOIN
        self.size = min(LARGEST, room // self.columns, (self.height - gaps) // rows)
        top = (self.height - rows * self.size - gaps) // 2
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


def grounds(
    box: Components,
    table: EdAndWolfTable,
    legal: Sequence[Move],
    events: Sequence[Event],
    lent: int,
) -> Block:
    grid = Grid({*table.map.cells} if lent else _cells(box, table, legal, events), lent)
    player, flights = table.player(), {move for move in legal if type(move) is m.Fly}
    things = {tile.cell: _tile(table, tile, grid.size, flights) for tile in table.map.tiles}
    tolls = [*_just_paid(table, events)]
    for move in legal:
        if isinstance(move, m.Go) and table.phase() == "walk":
            way = walking.exit_of(table, move)
            tolls.append((way, walking.toll(player, way.edge, way.facing)))
        elif isinstance(move, m.Place) and (way := walking.exit_of(table, move)).cell not in things:
            things[way.cell] = _waiting(box, table, move, grid.size)
            tolls.append((way, walking.placing_toll(box, table, move)))
    if m.EXPLORE in legal or table.phase() == "tile":
        for way in sites(box, table, player):
            things[way.cell] = target(tiles.site(grid.size), m.EXPLORE)
            tolls.append((way, walking.toll(player, way.edge, "open")))
    placed = [group(*grid.corner(cell), thing) for cell, thing in things.items()]
    badges = [_toll(grid, way, cards) for way, cards in tolls if cards]
    return Block(grid.height, [*placed, *_joins(grid, {*things}), *badges])


def _cells(
    box: Components, table: EdAndWolfTable, legal: Sequence[Move], events: Sequence[Event]
) -> set[Cell]:
    """A new tile is seen on the map as it was laid out. Its own sites wait for the next turn."""
    recent = [type(event) for event in events[-5:]]
    if m.EXPLORE in legal or e.TilePlaced not in recent or table.phase() in ("walk", "tile"):
        return cells_in_play(box, table)
    steps = [event for event in events[-5:] if type(event) is e.Walked]
    if not steps or steps[-1].seat != table.seat:
        return cells_in_play(box, table)
    (x, y), (dx, dy) = table.here().cell, OFFSETS[steps[-1].direction]
    left = next((tile for tile in table.map.tiles if tile.cell == (x - dx, y - dy)), table.here())
    before = replace(table.player(), tile=left.name)
    return cells_in_play(box, replace(table, players=for_seat(table.players, table.seat, before)))


def _tile(table: EdAndWolfTable, tile: Tile, size: int, flights: Collection[Move]) -> Element:
    """A flight spends a card, so it is never taken on one tap."""
    seats = [seat for seat, player in enumerate(table.players, 1) if player.tile == tile.name]
    ways = table.map.exits(table.player().tile).values()
    steps, fly = [m.Go(way.direction) for way in ways if way.cell == tile.cell], m.Fly(tile.name)
    drawn = tiles.tile(tile, size, *seats)
    return drawn if size < SMALLEST else target(drawn, *steps, fly, confirm=fly in flights)


def _waiting(box: Components, table: EdAndWolfTable, move: m.Place, size: int) -> Element:
    """The tile just found, in one of its places, turned the first way that is allowed there."""
    face, cell = box.tiles[table.drawn_tile], walking.exit_of(table, move).cell
    edges = turned(face.edges, move.rotation)
    tile = Tile(table.drawn_tile, cell, move.rotation, face.kind, face.bench, edges)
    return target(tiles.waiting(tile, size), f"place {move.direction}", preview=True)


def _just_paid(table: EdAndWolfTable, events: Sequence[Event]) -> Iterator[tuple[Exit, int]]:
    """The last move's toll. In the preview of a new tile, it is what that way round would cost."""
    match [event for event in events[-4:] if type(event) is not e.FreePlantEarned][-3:]:
        case [e.TimeLost(cause="toll", cards=cards), e.Walked(direction=direction), _gain]:
            yield Exit(direction, "open", table.here().cell, None, "open"), cards


def _toll(grid: Grid, way: Exit, cards: int) -> Element:
    """On the side by which a tile is entered."""
    (x, y), (dx, dy), half = grid.corner(way.cell), OFFSETS[way.direction], grid.size / 2
    badge = tiles.toll(x + half - dx * (half - 4), y + half - dy * (half - 2), cards)
    return element("g", *badge, pointer_events="none")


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
def legend() -> Block:
    """It stands where the last Time card will, so it is there for the first turns."""
    parts = []
    for n, (edge, name) in enumerate(EDGE_NAMES.items()):
        sample = element("g", drawings("edges")[edge], transform="translate(-32 14)scale(.64)")
        caption = line(0, 38, name, 80, centred=True, fill=FADED)
        parts.append(group(54 + 84 * n, 0, sample, caption))
    return Block(latest.HEIGHT, [together(parts)])
