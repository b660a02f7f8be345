"""One tile of the map, at any size."""

from collections.abc import Iterator
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from eventcore.present.markup import drawn_once
from eventcore.present.svg import box, element

from ...catalogue import _
from ...rules.components import ROTATIONS
from ...rules.map import Tile
from .art import drawings, icon, icon_or
from .lettering import line, title
from .parts import GREEN, NIGHT, figure, item, tooltip

NAMED_FROM: Final = 60
"""On a smaller tile a name would hide the picture."""
FLOORS: Final = {"garden": "#d3edb4", "house": "#fbe6c2"}

Spot = tuple[int, int, int]
"""A centre and a size, in hundredths of the tile."""


class Layout(NamedTuple):
    landmark: Spot
    bench: Spot
    figures: tuple[Spot, Spot]


WITH_NAME: Final = Layout((37, 39, 46), (73, 26, 28), ((70, 56, 34), (34, 56, 34)))
WITHOUT_NAME: Final = Layout((36, 50, 50), (71, 29, 36), ((72, 71, 44), (27, 71, 44)))


@drawn_once
def tile(placed: Tile, size: int, *seats: int) -> Element:
    # A generic picture does not say which tile this is, so its name stays at any size.
    is_named = size >= NAMED_FROM or placed.name not in drawings("tiles")
    layout = WITH_NAME if is_named else WITHOUT_NAME
    spots = zip(reversed(seats), layout.figures, strict=False)
    figures = [figure(seat, *spot) for seat, spot in spots]
    face = element("g", *_face(placed, layout), *figures, transform=f"scale({size / 100:g})")
    name, room = title(placed.name), min(size - 2, max(NAMED_FROM, size * 0.76))
    caption = line(size / 2, size * 0.83, name, room, centred=True)
    # A long name reaches the edges, where a rim in the floor's colour keeps it clear.
    caption.attrib |= {"stroke": FLOORS[placed.kind], "stroke-width": "3", "paint-order": "stroke"}
    return element("g", tooltip(name), face, *[caption] * is_named)


def _face(placed: Tile, layout: Layout) -> Iterator[Element]:
    if placed.kind == "garden":
        yield box(1, 1, 98, 98, FLOORS["garden"], rx=12, stroke="#9cc77a")
    else:
        yield box(1, 1, 98, 98, FLOORS["house"], rx=3, stroke="#c9a571")
    for rotation, edge in zip(ROTATIONS, placed.edges, strict=True):
        if edge != "open":
            yield element("g", drawings("edges")[edge], transform=f"rotate({rotation} 50 50)")
    yield icon_or(f"any-{placed.kind}", "tiles", placed.name, *layout.landmark)
    x, y, size = layout.bench
    yield icon("pieces", "bench", x, y + 2, size + 2)
    yield item(placed.bench, x, y - 2, size - 4)


@drawn_once
def site(size: int) -> Element:
    """An empty place where a tile could be laid."""
    is_named = size >= NAMED_FROM
    outline = box(2, 2, size - 4, size - 4, "#fffdf5", rx=10, stroke=GREEN, stroke_dasharray="5 5")
    compass = icon("pieces", "compass", size / 2, size * (0.42 if is_named else 0.5), size * 0.44)
    name = line(size / 2, size * 0.83, _("Explore"), size - 12, centred=True, fill=GREEN)
    return element("g", outline, compass, *[name] * is_named)


def waiting(placed: Tile, size: int) -> Element:
    """The tile just found, in a place where it may be laid."""
    dashed = {"stroke": GREEN, "stroke_width": 2, "stroke_dasharray": "5 5"}
    veil = box(1, 1, size - 2, size - 2, "#fff", rx=10, fill_opacity=0.2, **dashed)
    turn = icon("pieces", "turn", size * 0.7, size * 0.57, size * 0.3)
    return element("g", tile(placed, size), veil, turn)


def toll(x: float, y: float, cards: int) -> list[Element]:
    """The Time cards that a step costs, around a point."""
    return [
        box(x - 15, y - 8, 30, 16, NIGHT, rx=5, stroke="#fff"),
        icon("pieces", "hourglass", x + 9, y, 12),
        line(x - 5, y + 4, f"−{cards}", 17, bold=True, centred=True, fill="#fff"),
    ]
