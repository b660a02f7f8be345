"""Four gardens, with their plants and their weather, around the spinner."""

from collections.abc import Iterator
from typing import Final
from xml.etree.ElementTree import Element

from eventcore import Move
from eventcore.present.markup import drawn_once, drawn_together
from eventcore.present.svg import box, disc, element, group, label, target

from ...rules.components import GARDENS, PIECES, Components, Garden, Piece
from ...rules.moves import Arrow, Cloud, Grow
from ...rules.rules import GardensRules, has_room_for_cloud
from ...rules.state import GardensTable
from ...rules.thing_names import GARDEN_NAMES
from . import icons, track
from .shapes import FINGER, INK, PAPER, WIDTH, Point, arc, line, polar, put, shape
from .spinner import spinner

HEIGHT: Final = 400
SIDES: Final[dict[Garden, tuple[int, int]]] = {
    "nw": (-1, -1),
    "ne": (1, -1),
    "se": (1, 1),
    "sw": (-1, 1),
}
GROUNDS: Final = {
    "shade": ("#a9d68f", "#c8e8ae"),
    "sun": ("#ffdf66", "#f6f6b8"),
    "snow": ("#d5e6f5", "#f7fbff"),
}
"""The colours of a garden, outside the track and inside it."""
TUFTS: Final = ((122, 14), (80, 28), (124, 47), (84, 72), (120, 79))
ONE_ROW: Final = 4
"""Up to this many plants are drawn large enough to tap."""


def board(rules: GardensRules, table: GardensTable, spun: Arrow | None) -> Element:
    return group(
        WIDTH // 2,
        HEIGHT // 2,
        *(_garden(rules, table, garden) for garden in GARDENS),
        _paths(rules.components),
        *(_plants(rules, table, garden) for garden in GARDENS),
        spinner(rules.components, table, spun),
        element("g", track.figures(rules.components, table), pointer_events="none"),
    )


@drawn_once
def _paths(components: Components) -> Element:
    """The paths let a tap through to the garden below, as the figures do."""
    cross = line(f"M{-WIDTH // 2} 0h{WIDTH}M0 {-HEIGHT // 2}v{HEIGHT}", PAPER, 3)
    return element("g", cross, track.track(components), pointer_events="none")


def _garden(rules: GardensRules, table: GardensTable, garden: Garden) -> Element:
    weather = "snow" if not rules.clouds_left(table) else "sun" if garden == table.sun else "shade"
    is_open = table.phase == "cloud" and has_room_for_cloud(table, garden)
    return _ground(garden, weather, table.plot(garden).clouds, is_open=is_open)


@drawn_once
def _ground(garden: Garden, weather: str, clouds: int, *, is_open: bool) -> Element:
    (dx, dy), start = SIDES[garden], _start(garden)
    outside, inside = GROUNDS[weather]
    x, y = dx * WIDTH // 2, dy * HEIGHT // 2
    parts = [
        shape(f"M0 0H{x}V{y - 16 * dy}Q{x} {y} {x - 16 * dx} {y}H0", outside),
        shape(arc(track.RADIUS, start, start + 90) + "L0 0", inside),
        _grass(start, outside),
        label(dx * 134, dy * 187 + 4, GARDEN_NAMES[garden], 13, fill=INK, text_anchor="middle"),
    ]
    if weather == "snow":
        parts.append(put(dx * 148, dy * 148, icons.SNOWFLAKE, 1.4))
    elif weather == "sun":
        parts.append(put(dx * 148, dy * 148, icons.SUN, 1.8))
    sky = [icons.RAIN_CLOUD] * clouds + [icons.NO_CLOUD] * is_open
    for cloud, (x, y) in zip(sky, ((77, 183), (162, 106)), strict=False):
        parts.append(put(dx * x, dy * y - 2, cloud))
    if is_open:
        parts.append(target(_patch(dx, dy), Cloud(garden)))
    return element("g", *parts)


def _patch(dx: int, dy: int) -> Element:
    """Nearly all of a garden, with room left around it for a target's outline."""
    width, height, margin = WIDTH // 2, HEIGHT // 2, 7
    x, y = min(0, dx * width) + margin, min(0, dy * height) + margin
    return box(x, y, width - 2 * margin, height - 2 * margin, "#fff", rx=10, fill_opacity=0.1)


def _start(garden: Garden) -> int:
    return 90 * (GARDENS.index(garden) - 1)


def _grass(start: int, ink: str) -> Element:
    spots = (polar(radius, start + angle) for radius, angle in TUFTS)
    return line("".join(f"M{x:.0f} {y:.0f}m-5-5l3 5l2-8l2 8l3-5" for x, y in spots), ink, 1.5)


def _plants(rules: GardensRules, table: GardensTable, garden: Garden) -> Element:
    pieces = table.plot(garden).pieces
    can_be_tapped = 0 < len(pieces) <= ONE_ROW and garden == table.sun
    return _planted(garden, pieces, *(rules.legal(table) if can_be_tapped else ()))


@drawn_together
def _planted(garden: Garden, growing: tuple[Piece, ...], *legal: Move) -> Iterator[Element]:
    pieces = sorted(growing, key=PIECES.index, reverse=True)
    is_large = len(pieces) <= ONE_ROW
    for piece, point in zip(pieces, _beds(_start(garden), len(pieces)), strict=True):
        plant = put(*point, icons.PIECES[piece], 1.15 if is_large else 0.8)
        if piece != "tree" and Grow(piece) in legal:
            ring = disc(*point, FINGER / 2, "#fff", fill_opacity=0.6)
            yield target(element("g", ring, plant), Grow(piece))
        else:
            plant.set("pointer-events", "none")
            yield plant


def _beds(start: int, count: int) -> list[Point]:
    rows = {97: count} if count <= ONE_ROW else {116: count - count * 3 // 7, 85: count * 3 // 7}
    return [
        polar(radius, start + 45 + (n - (plants - 1) / 2) * min(28, 84 / plants))
        for radius, plants in rows.items()
        for n in range(plants)
    ]
