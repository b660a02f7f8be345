"""The terminal's map: tiles of one size on a grid, or as many as fit around the mover."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import Final, NamedTuple

from rich.text import Text

from eventcore.present.canvas import MARKED, Canvas, centred, joined, shorten

from ...catalogue import _
from ...rules import moves as m
from ...rules.components import Colour, Direction
from ...rules.map import Cell, Tile
from ...rules.thing_names import COLOUR_NAMES
from ..move_words import caption, word
from ..sites import cells_in_play, sites
from . import edges
from .scene import PAINTS, SHORT_COLOURS, Scene

ARROWS: Final[dict[Direction, str]] = {"north": "↑", "east": "→", "south": "↓", "west": "←"}
CORNERS: Final = {"garden": "╭╮╰╯", "house": "╔╗╚╝"}
INKS: Final = {"garden": "green", "house": "orange3"}


class Window(NamedTuple):
    """A rectangle of cells."""

    xs: range
    ys: range

    def holds(self, cell: Cell) -> bool:
        return cell[0] in self.xs and cell[1] in self.ys


class Size(NamedTuple):
    """The inside of a tile. Small ones share each side with their neighbour, to save room."""

    width: int
    height: int
    shares: bool

    @property
    def pitch(self) -> tuple[int, int]:
        return self.width + 2 - self.shares, self.height + 2 - self.shares

    def of(self, window: Window) -> tuple[int, int]:
        across, down = self.pitch
        return len(window.xs) * across + self.shares, len(window.ys) * down + self.shares


SIZES: Final = (
    Size(13, 3, shares=False),
    Size(11, 3, shares=False),
    Size(11, 2, shares=False),
    Size(12, 2, shares=True),
    Size(9, 2, shares=True),
    Size(7, 2, shares=True),
    Size(5, 2, shares=True),
)


def extent(scene: Scene) -> Window:
    return around(cells_in_play(scene.box, scene.table))


def around(cells: Collection[Cell]) -> Window:
    xs, ys = zip(*cells, strict=True)
    return Window(range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1))


def window(scene: Scene, size: Size, width: int, height: int) -> Window:
    """The part that fits. The move comes first, then the mover's tile and what lies around it."""
    whole, table = extent(scene), scene.table
    here, there = table.here().cell, _arrival(scene).cell
    moved = [tile.cell for tile in scene.after.map.tiles if tile not in table.map.tiles]
    near = [way.cell for way in table.map.exits(table.player().tile).values()]
    figures = [table.map.named[player.tile].cell for player in table.players]
    wanted: list[Collection[Cell]] = [moved, [there], [here], near, figures, table.map.cells]
    across, down = size.pitch
    windows = product(
        _runs(whole.xs, (width - size.shares) // across),
        _runs(whole.ys, (height - size.shares) // down),
    )
    return max(
        (Window(*each) for each in windows),
        key=lambda each: [sum(map(each.holds, cells)) for cells in wanted],
    )


def _runs(whole: range, most: int) -> list[range]:
    length = max(1, min(most, len(whole)))
    return [whole[start : start + length] for start in range(len(whole) - length + 1)]


def lines(scene: Scene, size: Size, shown: Window) -> list[Text]:
    canvas, laid = Canvas(*size.of(shown)), scene.after.map

    def corner(cell: Cell) -> tuple[int, int]:
        across, down = size.pitch
        return (cell[0] - shown.xs[0]) * across, (cell[1] - shown.ys[0]) * down

    def fill(cell: Cell, rows: list[Text]) -> None:
        x, y = corner(cell)
        for n, row in enumerate(rows if shown.holds(cell) else (), 1):
            canvas.put(x + 1, y + n, centred(row, size.width))

    for cell, direction in _sites(scene):
        fill(cell, [Text(each, "dim") for each in ("?", shorten(word(direction), size.width))])
    for tile in (each for each in laid.tiles if shown.holds(each.cell)):
        ways, at = laid.exits(tile.name).values(), corner(tile.cell)
        if size.shares:
            edges.frame(canvas, at, size[:2], [(way.edge, way.facing) for way in ways])
        else:
            own = [[edge] for edge in tile.edges]
            edges.frame(canvas, at, size[:2], own, CORNERS[tile.kind], INKS[tile.kind])
        fill(tile.cell, _face(scene, tile, size))
    return canvas.lines()


def _arrival(scene: Scene) -> Tile:
    """Where the mover would stand after the move."""
    return scene.after.map.named[scene.after.players[scene.table.seat - 1].tile]


def _sites(scene: Scene) -> Iterator[tuple[Cell, Direction]]:
    table = scene.table
    if m.EXPLORE in scene.legal or table.phase() in ("tile", "place"):
        for way in sites(scene.box, table, table.player()):
            if way.cell not in scene.after.map.cells:
                yield way.cell, way.direction


def _face(scene: Scene, tile: Tile, size: Size) -> list[Text]:
    """Its name, its crystal, and who stands on it."""
    is_marked = tile not in scene.table.map.tiles or (
        tile == _arrival(scene) and tile.name != scene.table.player().tile
    )
    style = MARKED if is_marked else f"bold {INKS[tile.kind]}"
    name = joined((shorten(caption(tile.name), size.width), style))
    seats = [seat for seat, each in enumerate(scene.after.players, 1) if each.tile == tile.name]
    initials = [scene.figure(seat, scene.initial(seat)) for seat in seats]
    figures = [Text(" ").join(initials), joined(*initials)]
    labels = _step(scene) if tile.name == scene.table.player().tile else []
    labels = labels or _bench(tile.bench)
    if size.height > 2:
        figures.insert(0, Text(" ").join(scene.figure(seat, scene.names[seat]) for seat in seats))
        return [name, _first_fit(figures, size.width), _first_fit(labels, size.width)]
    gaps = (" ", "") if seats else ("",)
    rows = [joined(label, gap, who) for gap in gaps for label in labels for who in figures]
    # On the smallest tile, two players stand in front of its crystal.
    return [name, _first_fit([*rows, figures[-1]], size.width)]


def _first_fit(texts: list[Text], width: int) -> Text:
    return next((text for text in texts if text.cell_len <= width), texts[-1])


def _bench(colour: Colour) -> list[Text]:
    words = f"+{COLOUR_NAMES[colour]}", f"+{SHORT_COLOURS[colour]}", str(SHORT_COLOURS[colour])
    return [joined((each, PAINTS[colour])) for each in words]


def _step(scene: Scene) -> list[Text]:
    """On the tile that the move leaves: which way it goes, and its toll."""
    if not isinstance(scene.move, m.Go | m.Place):
        return []
    arrow = ARROWS[scene.move.direction]
    toll = scene.table.player().time - scene.after.player().time
    words = [f"{arrow} {_('toll {n}', n=toll)}", f"{arrow}-{toll}"] if toll else [arrow]
    return [joined((each, MARKED)) for each in words]
