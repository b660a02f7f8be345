"""The terminal's map: tiles joined by paths, each column only as wide as its words need."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Final

from rich.cells import cell_len
from rich.text import Text

from eventcore.present.canvas import centred, flowed, joined, widest

from ..catalogue import _
from ..rules.components import Direction
from ..rules.map import OFFSETS, Cell
from .signs import Side, Sign

GARDEN: Final = tuple("╭─╮│╰╯")
ROOM: Final = tuple("╔═╗║╚╝")
OPPOSITE: Final[dict[Direction, Direction]] = {"north": "south", "west": "east"}
GAP: Final = 2
"""Between things that do not belong together."""


def folded(signs: dict[Cell, Sign], width: int) -> list[Text]:
    """A map that is too wide, in strips from west to east. No cut hides a step, if that can be."""
    first, last = min(signs)[0], max(signs)[0]

    @cache
    def from_column(start: int) -> tuple[int, list[Text]]:
        """How many steps are cut, and the lines."""
        ways: list[tuple[int, list[Text]]] = []
        for end in range(start, last + 1):
            strip = plan({at: sign for at, sign in signs.items() if start <= at[0] <= end}, 0)
            if ways and widest(strip) > width:
                break
            if end == last:
                return 0, strip
            cut, rest = from_column(end + 1)
            sides = [_side(signs, at, "west") for at in signs if at[0] == end + 1]
            cut += any(side.step for side in sides if side and side.leads_to_tile)
            ways.append((cut, [*strip, *_seam(signs, end, width), *rest]))
        return min(ways, key=lambda way: (way[0], len(way[1])))

    return from_column(first)[1]


def _seam(signs: dict[Cell, Sign], column: int, width: int) -> list[Text]:
    joins = [
        _("{east} is east of {west}", west=sign.name, east=beyond.name)
        for (x, y), sign in sorted(signs.items())
        if x == column and (beyond := signs.get((x + 1, y)))
    ]
    text = _("The map goes on ({joins}):", joins="; ".join(joins))
    return flowed([Text(each, "italic") for each in text.split()], width)


def plan(signs: dict[Cell, Sign], padding: int) -> list[Text]:
    """`padding` is the room on either side of a word."""
    heights: dict[int, int] = {}
    for (_x, y), sign in signs.items():
        heights[y] = max(heights.get(y, 0), 2 + len(sign.figures))
    # Row y of the map is lane 2y, and the paths to its north and south are the lanes around it.
    lanes = defaultdict(
        lambda: [Text()], {2 * y: [Text() for _row in range(n)] for y, n in heights.items()}
    )
    middle = reach = 0
    for x in sorted({x for x, _y in signs}):
        column = {y: sign for (at, y), sign in signs.items() if at == x}
        boxes = {y: _box(sign, heights[y], padding) for y, sign in column.items()}
        crossings = [each for y in column for each in _crossings(signs, (x, y))]
        wests = {y: _side(signs, (x, y), "west") for y in column}
        starts = {y: _start(lanes[2 * y], is_joined=(x - 1, y) in signs) for y in column}
        half = max(widest(box) // 2 for box in boxes.values())
        middle = max(
            middle + max(reach, half) + GAP if reach else 0,
            *(_start(lanes[lane]) + left.cell_len for lane, left, _right in crossings),
            *(starts[y] + _length(wests[y], padding) + widest(boxes[y]) // 2 for y in column),
        )
        reach = half
        for lane, left, right in crossings:
            _put(lanes[lane], middle - left.cell_len, [joined(left, right)])
        for y, box in boxes.items():
            edge = middle - widest(box) // 2
            if west := wests[y]:
                length = edge - starts[y] if (x - 1, y) in signs else _length(west, padding)
                _put(lanes[2 * y], edge - length, _path(west, length, heights[y]))
            _put(lanes[2 * y], edge, box)
            if (x + 1, y) not in signs and (east := column[y].sides.get("east")):
                path = _path(east, _length(east, padding), heights[y])
                _put(lanes[2 * y], edge + widest(box), path)
    return [line for lane in range(min(lanes), max(lanes) + 1) for line in lanes[lane]]


def _start(lane: list[Text], *, is_joined: bool = False) -> int:
    """The first column of a lane that is free."""
    used = widest(lane)
    return used + GAP if used and not is_joined else used


def _put(lane: list[Text], x: int, lines: list[Text]) -> None:
    rows = zip(lane, lines, strict=True)
    lane[:] = [joined(row, " " * (x - row.cell_len), line) for row, line in rows]


def _side(signs: dict[Cell, Sign], cell: Cell, direction: Direction) -> Side | None:
    """A northern or western side. Of two tiles that share it, the mover's knows the step."""
    dx, dy = OFFSETS[direction]
    beyond = signs.get((cell[0] + dx, cell[1] + dy))
    if beyond and (theirs := beyond.sides[OPPOSITE[direction]]).step:
        return theirs
    return signs[cell].sides.get(direction)


def _box(sign: Sign, height: int, padding: int) -> list[Text]:
    top_left, bar, top_right, post, bottom_left, bottom_right = ROOM if sign.is_room else GARDEN
    style = "red" if sign.is_room else "green"
    inside = max(cell_len(sign.name), widest([sign.footer, *sign.figures])) + 2 * padding

    def row(left: str, text: Text, fill: str, right: str) -> Text:
        spare = inside - text.cell_len
        spaced = centred(text, text.cell_len + min(spare, 2 + spare % 2))
        return joined((left, style), centred(spaced, inside, fill, style), (right, style))

    figures = [*sign.figures, *[Text()] * (height - 2 - len(sign.figures))]
    return [
        row(top_left, joined((sign.name, "bold")), bar, top_right),
        *(row(post, figure, " ", post) for figure in figures),
        row(bottom_left, sign.footer, bar, bottom_right),
    ]


def _length(side: Side | None, padding: int) -> int:
    """The least that a path to the east or west needs."""
    if not side:
        return 0
    return max(2, widest(side.obstacles) + 2 * padding, side.step.cell_len if side.step else 0)


def _path(side: Side, length: int, height: int) -> list[Text]:
    """From west to east: a line through the first obstacle, the step, and the second obstacle."""
    first, second, *_none = *side.obstacles, Text(), Text()
    line = " " if side.is_walled else "─" if side.leads_to_tile else "╌"
    below = [*filter(None, [side.step, second]), *[Text()] * height][: height - 1]
    return [centred(first, length, line), *(centred(each, length) for each in below)]


def _crossings(signs: dict[Cell, Sign], cell: Cell) -> Iterator[tuple[int, Text, Text]]:
    """A tile's paths to the north and south: the lane, what is left of the line, and the rest."""
    x, y = cell
    south = None if (x, y + 1) in signs else signs[cell].sides.get("south")
    for lane, side in ((2 * y - 1, _side(signs, cell, "north")), (2 * y + 1, south)):
        if not side:
            continue
        words = joined(*[part for each in side.obstacles for part in (", ", each)][1:])
        if side.step:
            yield lane, joined(words, " ") if words else words, side.step
        elif side.is_walled:
            left, right = words.divide([words.cell_len // 2])
            yield lane, left, right
        else:
            line = Text("│" if side.leads_to_tile else "╎")
            yield lane, Text(), joined(line, " ", words) if words else line
