"""The board for a terminal: the map, with the panel beside it or below."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from typing import Final

from rich.text import Text

from eventcore import Move, Names
from eventcore.language import language
from eventcore.present.canvas import beside, centred, flowed, stack, widest

from ..catalogue import _
from ..rules.components import ROTATIONS, Components, Edges, Rotation
from ..rules.map import turned
from ..rules.state import Table
from .panel import panel, paragraphs
from .plan import folded, plan
from .signs import STEP_STYLE, Scene, Squeeze, crystal, obstacle, scene, signs
from .vocabulary import caption

WIDTH: Final = 80
HEIGHT: Final = 19
"""In a window of 24 rows, this leaves room for some narration, the menu and the prompt."""
NARROWEST_PANEL: Final = 28
GAP: Final = 3


def draw(box: Components, table: Table, legal: Sequence[Move], names: Names) -> Text:
    """The roomiest board that is low enough, or else the lowest."""
    too_tall = []
    for board in _boards(box, table, legal, names):
        if len(board) <= HEIGHT:
            return stack(board)
        too_tall.append(board)
    return stack(min(too_tall, key=len))


def _boards(
    box: Components, table: Table, legal: Sequence[Move], names: Names
) -> Iterator[list[Text]]:
    in_hand = _tile_in_hand(box, table)
    whole = paragraphs(box, table, names)
    # The suitcase and the supply hold what no player does, and no plant bears on laying a tile.
    least = whole.players if in_hand else [*whole.players, *whole.plants]
    choices = [whole.all(), [*least, whole.supply], least]
    panels = [(shown, panel(shown, WIDTH)) for shown in choices]
    seen = scene(box, table, legal, names)
    for squeeze in Squeeze:
        if not (lines := _map(seen, squeeze, language.get())):
            continue
        room = WIDTH - GAP - widest(lines)
        for shown, below in panels[: 1 + squeeze]:
            ways = [[*lines, *in_hand, *below]]
            if room >= NARROWEST_PANEL and widest(side := panel(shown, room)) <= room:
                ways.append([*beside(lines, side, GAP), *in_hand])
            yield min(ways, key=len)


@lru_cache(maxsize=32)
def _map(seen: Scene, squeeze: Squeeze, _language: str) -> list[Text] | None:
    """None if it is too wide, and can be squeezed more."""
    tiles = signs(seen, squeeze)
    lines = plan(tiles, padding=int(squeeze < Squeeze.NO_PADDING))
    if widest(lines) <= WIDTH:
        return lines
    return folded(tiles, WIDTH) if squeeze is max(Squeeze) else None


def _tile_in_hand(box: Components, table: Table) -> list[Text]:
    """The tile to place, each way round."""
    if table.task != "place" or table.drawn_tile not in box.tiles:
        return []
    face = box.tiles[table.drawn_tile]
    heading = [
        Text(_("New tile:"), "bold"),
        Text(caption(table.drawn_tile), "bold"),
        crystal(face.bench) + ".",
        Text(_("Its sides, turned each way:")),
    ]
    ways = [_way_round(face.edges, rotation) for rotation in ROTATIONS]
    lines = reduce(lambda left, right: beside(left, right, GAP), ways)
    if widest(lines) > WIDTH:
        lines = beside([*ways[0], *ways[2]], [*ways[1], *ways[3]], GAP)
    return [*flowed(heading, WIDTH), *lines]


def _way_round(edges: Edges, rotation: Rotation) -> list[Text]:
    north, east, south, west = (
        Text(_("open")) if edge == "open" else obstacle(edge) for edge in turned(edges, rotation)
    )
    tile = Text.assemble("[", (str(rotation), STEP_STYLE), "]")
    middle = Text(" ").join([west, tile, east])
    across = 2 * (west.cell_len + 1) + tile.cell_len
    above, under = centred(north, across), centred(south, across)
    above.rstrip()
    under.rstrip()
    return [above, middle, under]
