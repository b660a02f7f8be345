"""The board for a terminal: the map, with the panel beside it or below."""

from collections.abc import Sequence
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
from ..rules.words import card_name
from .panel import Paragraph, panel, paragraphs
from .plan import folded, plan
from .signs import STEP_STYLE, Scene, Squeeze, crystal, obstacle, scene, signs
from .vocabulary import caption

WIDTH: Final = 80
HEIGHTS: Final = {
    Squeeze.NONE: 16,
    Squeeze.NO_FAR_ENDS: 17,
    Squeeze.NO_FIGURE_ROWS: 19,
    Squeeze.NO_PADDING: 19,
    Squeeze.NO_VERBS: 20,
    Squeeze.SHORT_NAMES: 20,
}
"""Rows that a board may take before more is given up. A window of 24 also holds the menu."""
NARROWEST_PANEL: Final = 28
GAP: Final = 3


def draw(box: Components, table: Table, legal: Sequence[Move], names: Names) -> Text:
    """The fullest board that is low enough, or else the lowest."""
    seen, in_hand = scene(box, table, legal, names), _tile_in_hand(box, table)
    every = paragraphs(box, table, names)
    # The suitcase and the supply hold just what no player does, so they are the first to go.
    least = [*every.players, *every.plants]
    panels = [[*least, every.suitcase, every.supply], [*least, every.supply], least]
    if below := in_hand or _card_in_play(table):
        panels.append(every.players)
    boards: list[list[Text]] = []
    for squeeze, height in HEIGHTS.items():
        lines = _map(seen, squeeze, language.get())
        is_tight = squeeze >= Squeeze.NO_FIGURE_ROWS
        for shown in panels if in_hand or is_tight else panels[:2]:
            boards += [_with_panel(lines, below, shown)] if lines else []
            if low := [board for board in boards if len(board) <= height]:
                return stack(low[0])
    lowest = min(boards, key=len)
    return stack(lowest)


def _with_panel(lines: list[Text], below: list[Text], shown: list[Paragraph]) -> list[Text]:
    """Below the map or beside it, whichever takes fewer rows."""
    ways = [[*lines, *panel(shown, WIDTH), *below]]
    room = WIDTH - GAP - widest(lines)
    if room >= NARROWEST_PANEL and widest(side := panel(shown, room)) <= room:
        ways.append([*beside(lines, side, GAP), *below])
    return min(ways, key=len)


@lru_cache(maxsize=32)
def _map(seen: Scene, squeeze: Squeeze, _language: str) -> list[Text] | None:
    """None if it is too wide, and can be squeezed more."""
    tiles = signs(seen, squeeze)
    lines = plan(tiles, padding=int(squeeze < Squeeze.NO_PADDING))
    if widest(lines) <= WIDTH:
        return lines
    return folded(tiles, WIDTH) if squeeze is max(Squeeze) else None


def _card_in_play(table: Table) -> list[Text]:
    """A small window may have no room for the narration that names it."""
    if table.task not in ("hazard", "surrender"):
        return []
    return [Text(_("The card to answer: {card}", card=card_name(table.card)), "bold")]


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
