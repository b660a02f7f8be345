"""What the terminal's map says on each tile, and on each of its sides."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Final

from msgspec import Struct
from rich.text import Text

from eventcore import Move, Names
from eventcore.present.canvas import joined, shorten

from ..rules.actions import walking
from ..rules.components import Colour, Components, Direction, Edge
from ..rules.map import Cell, Exit, Map, Tile
from ..rules.moves import Explore, Go, Place
from ..rules.state import Table
from ..rules.words import COLOUR_NAMES, EDGE_NAMES
from . import panel
from .vocabulary import caption, word

EDGE_STYLES: Final[dict[Edge, str]] = {
    "wall": "bold",
    "door": "yellow",
    "brambles": "magenta",
    "hedge": "green",
}
"""The worst obstacle comes first."""
ARROWS: Final[dict[Direction, str]] = {
    "north": "↑ {}",
    "east": "{}→",
    "south": "↓ {}",
    "west": "←{}",
}
STEP_STYLE: Final = "bold bright_cyan"
SHORT_NAME: Final = len("+amarillo")

Step = tuple[Direction, tuple[str, ...]]
"""A way that the mover can go, and the words of the move."""


class Squeeze(IntEnum):
    """What a map gives up to fit the window. Each also gives up what those before it do."""

    NONE = 0
    NO_FAR_ENDS = 1
    """Of the sides that face no tile, only the mover's are shown."""
    NO_FIGURE_ROWS = 2
    """A player is named on the tile's lower edge."""
    NO_PADDING = 3
    NO_VERBS = 4
    """A step is marked with its last word, which is enough to type."""
    SHORT_NAMES = 5
    """Only width counts now, so players get their own rows back."""


class Side(Struct, frozen=True):
    obstacles: list[Text]
    is_walled: bool
    leads_to_tile: bool
    step: Text | None
    """What the mover types to go this way, if they can."""


class Sign(Struct, frozen=True):
    name: str
    is_room: bool
    footer: Text
    figures: list[Text]
    sides: dict[Direction, Side]


class Scene(Struct, frozen=True):
    """All that the map shows, which most moves leave as it is."""

    map: Map
    figures: tuple[tuple[str, panel.Figure], ...]
    """Each with the tile that it stands on."""
    steps: tuple[Step, ...]
    shows_ends: bool
    """A side that faces no tile matters only while one can still be put there."""


def scene(box: Components, table: Table, legal: Sequence[Move], names: Names) -> Scene:
    players = enumerate(table.players, 1)
    return Scene(
        table.map,
        tuple((player.tile, panel.figure(table, names, seat)) for seat, player in players),
        tuple(dict.fromkeys(_steps(box, table, legal))),
        bool(table.stack) or table.player().can_use("lantern"),
    )


def signs(scene: Scene, squeeze: Squeeze) -> dict[Cell, Sign]:
    steps = {}
    for direction, words in scene.steps:
        text = " ".join(map(word, words[-1:] if squeeze >= Squeeze.NO_VERBS else words))
        steps[direction] = joined((ARROWS[direction].format(text), STEP_STYLE))

    def sign(tile: Tile) -> Sign:
        here = [figure for at, figure in scene.figures if at == tile.name]
        is_movers = any(figure.is_mover for figure in here)
        shows_ends = scene.shows_ends and (is_movers or squeeze < Squeeze.NO_FAR_ENDS)
        sides = {
            direction: _side(way, steps.get(direction) if is_movers else None)
            for direction, way in scene.map.exits(tile.name).items()
            if way.beyond or shows_ends
        }
        figures, footer = [figure.text() for figure in here], crystal(tile.bench)
        if figures and Squeeze.NO_FIGURE_ROWS <= squeeze < Squeeze.SHORT_NAMES:
            figures, footer = [], Text(" ").join([*figures, footer])
        name = caption(tile.name)
        if squeeze is Squeeze.SHORT_NAMES:
            name = shorten(name, SHORT_NAME)
        return Sign(name, tile.kind == "house", footer, figures, sides)

    return {tile.cell: sign(tile) for tile in scene.map.tiles}


def crystal(colour: Colour) -> Text:
    return joined((f"+{COLOUR_NAMES[colour]}", panel.PAINTS[colour]))


def obstacle(edge: Edge) -> Text:
    return joined((str(EDGE_NAMES[edge]), EDGE_STYLES[edge]))


def _side(way: Exit, step: Text | None) -> Side:
    edges = [edge for edge in EDGE_STYLES for each in (way.edge, way.facing) if each == edge]
    return Side([*map(obstacle, edges)], "wall" in edges, way.beyond is not None, step)


def _steps(box: Components, table: Table, legal: Sequence[Move]) -> Iterator[Step]:
    for move in legal:
        match move:
            case Go() | Place():
                yield move.direction, tuple(str(move).split()[:2])
            case Explore():
                player, kind = table.player(), walking.next_kind(box, table)
                for way in table.map.exits(player.tile).values():
                    can_pay = walking.toll(player, way.edge, "open") <= player.time
                    if can_pay and table.map.has_site_for(kind, way.cell):
                        yield way.direction, (str(move),)
