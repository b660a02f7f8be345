"""The board for a terminal: the map, with the panel beside it or below."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec.structs import replace
from rich.text import Text

from eventcore.present.canvas import beside, joined, stack, widest

from . import grounds, panel
from .grounds import SIZES, Size
from .scene import Scene

GAP: Final = 1
NARROWEST_MAP: Final = 25
ROWS_BELOW: Final = 9
"""The height of the panel when it stands below the map, in two columns."""
ROOMY_ROWS: Final = 20
"""Where height has no limit, a map taller than this gets small tiles, to keep it on one screen."""
ENDLESS: Final = 1000


class Room(NamedTuple):
    """The map's part of the board, and the width of the panel's columns."""

    width: int
    height: int
    panel: int
    is_beside: bool


def board(scene: Scene, width: int, height: int | None) -> Text:
    """A move changes neither the tiles' size nor the board's height, so the screen keeps still."""
    size, room = _arranged(scene, width, height)
    lines = _lines(replace(scene, move=None, after=scene.table), size, room, width, height)
    if scene.move:
        rows = len(lines)
        lines = _lines(scene, size, room, width, rows)
        lines += [Text()] * (rows - len(lines))
    for line in lines:
        line.truncate(width)
    return stack(lines)


def _lines(scene: Scene, size: Size, room: Room, width: int, height: int | None) -> list[Text]:
    window = grounds.window(scene, size, room.width, room.height)
    lines = grounds.lines(scene, size, window)
    margin = " " * ((room.width - widest(lines)) // 2)
    lines = [joined(margin, line) for line in lines]
    # The notes about the map stand under it while there is room, and the rest in the panel.
    notes = panel.notes(scene, size, window, min(room.width, room.panel))
    while notes and len(lines) + len(notes[0].lines) <= room.height:
        lines += notes.pop(0).lines
    own, common = panel.own(scene, room.panel), panel.common(scene, room.panel)
    rows = (height or ENDLESS) - (0 if room.is_beside else len(lines))
    if room.is_beside:
        lines = _columns(lines, panel.fitted([*own, *common, *notes], rows), room.width)
    elif room.panel < width:
        lines += _columns(
            panel.fitted([*own, *notes], rows), panel.fitted([*common], rows), room.panel
        )
    else:
        lines += panel.fitted([*own, *common, *notes], rows)
    return lines[:height]


def _columns(left: list[Text], right: list[Text], width: int) -> list[Text]:
    return beside(left, right, width + GAP - widest(left))


def _arranged(scene: Scene, width: int, height: int | None) -> tuple[Size, Room]:
    """The largest tiles with which the whole map fits, or else small ones for a part of it.

    The tiniest are hard to read, so they are used only to show a tile that would be out of sight.
    """
    rooms = [*_rooms(width, height or ENDLESS)]
    *roomy, small, tiny = SIZES
    whole, laid = grounds.extent(scene), grounds.around(scene.table.map.cells)
    ways = [(size, room, whole) for room in rooms for size in [*roomy, small]]
    ways += [(size, room, laid) for size in (small, tiny) for room in rooms]
    for size, room, cells in ways:
        across, down = size.of(cells)
        most = ROOMY_ROWS if height is None and size in roomy else room.height
        if across <= room.width and down <= most:
            return size, room
    return (small, rooms[0]) if height else (tiny, rooms[-1])


def _rooms(width: int, height: int) -> Iterator[Room]:
    across = min(panel.WIDEST, max(panel.WIDTH, width // 2 - 2))
    if is_wide := width - across - GAP >= NARROWEST_MAP:
        yield Room(width - across - GAP, height, across, is_beside=True)
    if width > 2 * panel.WIDTH:
        yield Room(width, height - ROWS_BELOW, (width - GAP) // 2, is_beside=False)
    elif not is_wide:
        yield Room(width, max(height - 2 * ROWS_BELOW, height // 3), width, is_beside=False)
