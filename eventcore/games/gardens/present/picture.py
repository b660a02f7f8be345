"""The board for a browser."""

from collections.abc import Iterator
from math import cos, radians, sin
from typing import Final
from xml.etree.ElementTree import Element

from eventcore import Names
from eventcore.present.canvas import shorten
from eventcore.present.svg import SEAT_COLOURS, box, disc, document, element, group, label, token

from ..catalogue import _
from ..rules.components import GARDENS, PIECES, Garden, Piece
from ..rules.rules import GardensRules
from ..rules.state import Store, Table
from ..rules.words import COLOUR_NAMES, GARDEN_NAMES, PAINTS, drops

SIZE: Final = 480
CENTRE: Final = SIZE // 2
TRACK: Final = 212
"""The radius of the path."""
SIDES: Final[dict[Garden, tuple[int, int]]] = {
    "nw": (-1, -1),
    "ne": (1, -1),
    "se": (1, 1),
    "sw": (-1, 1),
}
WATER: Final = "#1971c2"


def picture(rules: GardensRules, table: Table, names: Names) -> str:
    height = SIZE + 40 + 34 * len(rules.seats)
    return document(
        SIZE,
        height,
        _("Four gardens inside a striped path, and the players' stores"),
        box(0, 0, SIZE, height, "#fdfbf3", rx=14),
        *(_garden(table, garden) for garden in GARDENS),
        group(CENTRE, CENTRE, *_track(rules)),
        group(CENTRE, CENTRE, *_characters(rules, table)),
        group(16, SIZE + 16, *_stores(rules, table, names)),
    )


def _garden(table: Table, garden: Garden) -> Element:
    (dx, dy), plot, is_sunny = SIDES[garden], table.plot(garden), garden == table.sun
    left, top = min(0, dx * 150), min(0, dy * 150)
    parts = [
        box(
            min(0, dx * 238),
            min(0, dy * 238),
            238,
            238,
            "#f4efa8" if is_sunny else "#c9e7b5",
            rx=12,
        ),
        label(left + 75, 24 if dy > 0 else -12, GARDEN_NAMES[garden], 15, text_anchor="middle"),
    ]
    if is_sunny:
        rays = disc(0, 0, 24, "none", stroke="#f59f00", stroke_width=9, stroke_dasharray="4 8.57")
        parts.append(group(dx * 204, dy * 204, rays, disc(0, 0, 17, "#fcc419")))
    for n in range(plot.clouds):
        puffs = [disc(x, y, r, "#fff") for x, y, r in ((-12, 2, 9), (0, -3, 12), (12, 2, 9))]
        parts.append(
            group(dx * (32 + 48 * n), dy * 146, *puffs, filter="drop-shadow(0 0 1px #345)")
        )
    for n, piece in enumerate(sorted(plot.pieces, key=PIECES.index, reverse=True)):
        row, column = divmod(n, 6)
        parts.append(
            _piece(piece, dx * (20 + 24 * column), top + (78 if dy > 0 else 72) + 42 * row)
        )
    return group(CENTRE + 2 * dx, CENTRE + 2 * dy, *parts)


def _piece(piece: Piece, x: float, y: float) -> Element:
    """It stands on the point given."""
    if piece == "seed":
        return group(x, y, element("ellipse", cy=-5, rx=7, ry=5, fill="#8a5a2b"))
    if piece == "sapling":
        leaves = "M-1 0v-11q-11 0-10-10q10-1 11 7q1-8 11-7q1 10-10 10v11z"
        return group(x, y, element("path", d=leaves, fill="#37a447"))
    return group(x, y, box(-2, -12, 4, 12, "#8a5a2b"), disc(0, -20, 11, "#1f7a34"))


def _point(rules: GardensRules, space: float, garden: Garden, radius: float) -> tuple[float, float]:
    """Each garden has a quarter of the circle, however many spaces it has."""
    gardens = [owner for owner, _colour in rules.spaces]
    along = (space - gardens.index(garden)) / gardens.count(garden)
    angle = radians(180 + 90 * (GARDENS.index(garden) + along))
    return radius * cos(angle), radius * sin(angle)


def _track(rules: GardensRules) -> Iterator[Element]:
    for space, (garden, colour) in enumerate(rules.spaces):
        (x1, y1), (x2, y2) = (_point(rules, space + end, garden, TRACK) for end in (0.03, 0.97))
        arc = f"M{x1:.1f} {y1:.1f}A{TRACK} {TRACK} 0 0 1 {x2:.1f} {y2:.1f}"
        yield element("path", d=arc, fill="none", stroke=PAINTS[colour], stroke_width=40)
        x, y = _point(rules, space + 0.5, garden, TRACK)
        is_pond = space == rules.pond_space
        if is_pond:
            yield disc(x, y, 17, "#d0ebff", stroke=WATER, stroke_width=3)
        yield label(x, y + 4, str(COLOUR_NAMES[colour])[:3], 13, text_anchor="middle")


def _characters(rules: GardensRules, table: Table) -> Iterator[Element]:
    for seat, character in enumerate(table.characters, 1):
        here = [s for s, other in enumerate(table.characters, 1) if other == character]
        along = (here.index(seat) + 1) / (len(here) + 1)
        x, y = _point(rules, character.space + 1.3 * along - 0.15, character.garden, TRACK - 26)
        yield token(x, y, seat, SEAT_COLOURS[seat - 1], 13)


def _stores(rules: GardensRules, table: Table, names: Names) -> Iterator[Element]:
    left = rules.clouds_left(table)
    yield label(0, 6, _("Pond: {drops}", drops=drops(table.pond)), 15, fill=WATER)
    winter = _.plural("{n} cloud to winter", "{n} clouds to winter", left)
    yield label(SIZE - 32, 6, winter, 15, text_anchor="end")
    for seat in rules.seats:
        y, is_moving = 34 * seat, seat == table.seat and not table.result
        yield token(12, y, seat, SEAT_COLOURS[seat - 1])
        name = shorten(names[seat], 13) + " ◂" * is_moving
        yield label(30, y + 5, name, 15, font_weight=700 if is_moving else 400)
        if seat <= len(table.stores):
            yield group(166, y + 12, *_store(table.store(seat)))


def _store(store: Store) -> Iterator[Element]:
    step = min(26, 216 // max(1, len(store.pieces)))
    for n, piece in enumerate(sorted(store.pieces, key=PIECES.index)):
        yield _piece(piece, step * n, 0)
    yield label(SIZE - 198, -7, drops(store.drops), 15, fill=WATER, text_anchor="end")
