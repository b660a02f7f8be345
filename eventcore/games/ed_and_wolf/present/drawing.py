"""The board for a terminal: the map, which shrinks its tiles as it grows, and the panel."""

from typing import Final

from rich.text import Text

from eventcore import Names
from eventcore.present.canvas import Canvas, beside, stack

from ..catalogue import _
from ..rules.components import ROTATIONS, Components, Edge
from ..rules.map import Tile, turned
from ..rules.state import Table
from ..rules.words import EDGE_NAMES, SHORT_COLOURS
from . import panel
from .vocabulary import word

WIDTH: Final = 80
HEIGHT: Final = 14
"""What the map aims for, so that the story and the menu fit under it in 24 rows."""
WIDEST_TILE: Final = 13
NARROWEST_BESIDE_PANEL: Final = 8

EDGES: Final[dict[Edge, tuple[str, str]]] = {
    "open": (" ", ""),
    "hedge": ("%", "green"),
    "brambles": ("x", "magenta"),
    "door": ("=", "bold yellow"),
    "wall": ("█", ""),
}
CORNERS: Final = {"garden": ("╭╮╰╯", "green"), "house": ("╔╗╚╝", "red")}


def draw(box: Components, table: Table, names: Names) -> Text:
    xs, ys = zip(*table.map.cells, strict=True)
    columns, rows = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    plants, players = panel.plants(box, table, names), panel.players(table, names)
    room = WIDTH - panel.WIDTH - 2
    is_beside = room // columns >= NARROWEST_BESIDE_PANEL
    width = min(WIDEST_TILE, (room if is_beside else WIDTH) // columns)
    below = [] if is_beside else beside(plants + panel.common(table), players)
    # In two rows the name and the figures lie on the edges, and need width to leave them visible.
    height = max(2 if width >= 8 else 3, min(4, (HEIGHT - len(below)) // rows))

    canvas = Canvas(columns * width, rows * height)
    for tile in table.map.tiles:
        x, y = (tile.cell[0] - min(xs)) * width, (tile.cell[1] - min(ys)) * height
        seats = [seat for seat, each in enumerate(table.players, 1) if each.tile == tile.name]
        _tile(canvas, tile, seats, (x, y, width, height))
    lines = [*canvas.lines(), _legend()]
    if is_beside:
        lines[0].pad_right(room - lines[0].cell_len)
        lines = beside(lines, [*plants, *players, *panel.common(table)])
    return stack([*lines, *below, *_rotations(box, table)])


def _tile(canvas: Canvas, tile: Tile, seats: list[int], at: tuple[int, int, int, int]) -> None:
    x, y, width, height = at
    north, east, south, west = (EDGES[edge] for edge in tile.edges)
    right, bottom, inside = x + width - 1, y + height - 1, width - 2
    corners, style = CORNERS[tile.kind]
    for corner, (column, row) in zip(
        corners, [(x, y), (right, y), (x, bottom), (right, bottom)], strict=True
    ):
        canvas.write(column, row, corner, style)
    canvas.write(x + 1, y, north[0] * inside, north[1])
    canvas.write(x + 1, bottom, south[0] * inside, south[1])
    for row in range(y + 1, bottom) or [bottom]:
        for column, edge in ((x, west), (right, east)):
            if edge != EDGES["open"]:
                canvas.write(column, row, *edge)

    def centred(row: int, *parts: tuple[str, str]) -> None:
        column = x + 1 + (inside - sum(len(text) for text, _style in parts) + 1) // 2
        for text, style in parts:
            column = canvas.write(column, row, text, style)

    name = word(tile.name).upper() if tile.kind == "house" else word(tile.name)
    bench = str(SHORT_COLOURS[tile.bench])[: inside - 1], panel.PAINTS[tile.bench]
    figures = [panel.FIGURES[seat - 1] for seat in seats]
    if height == 4:
        centred(y + 1, (name[:inside], "bold"))
        centred(y + 2, bench, *[(" ", "")] * bool(figures), *figures)
    elif height == 3:
        centred(y, *figures)
        centred(y + 1, (name[:inside], "bold"))
        centred(bottom, bench)
    else:
        centred(y, (name[: inside - 1], "bold"))
        centred(bottom, bench, *figures)


def _legend() -> Text:
    return Text(" ").join(
        Text.assemble(EDGES[edge], (f" {name} ", "dim")) for edge, name in EDGE_NAMES.items()
    )


def _rotations(box: Components, table: Table) -> list[Text]:
    """The tile in hand, each way round."""
    if table.task != "place" or table.drawn_tile not in box.tiles:
        return []
    face, canvas = box.tiles[table.drawn_tile], Canvas(WIDTH, 3)
    canvas.write(0, 1, _("Turned"))
    for n, rotation in enumerate(ROTATIONS):
        edges = turned(face.edges, rotation)
        tile = Tile(table.drawn_tile, (0, 0), rotation, face.kind, face.bench, edges)
        x = canvas.write(7 + 18 * n, 1, f"{rotation:>4} ", "bold cyan")
        _tile(canvas, tile, [], (x, 0, 12, 3))
    return canvas.lines()
