"""The striped path around the gardens, and the figures on it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import degrees, dist
from typing import Final
from xml.etree.ElementTree import Element

from eventcore.present.markup import drawn_together
from eventcore.present.svg import disc, element, group

from ...rules.components import GARDENS, Colour, Components
from ...rules.state import GardensTable
from ..paints import PAINTS
from . import icons
from .shapes import INK, PAPER, WATER, Point, arc, line, polar, put, shape

RADIUS: Final = 157
BREADTH: Final = 34
ROOMY: Final = 18
"""The degrees that a space needs for two figures abreast."""
SMALL: Final = 12
LARGE: Final = 17
"""A figure's radius in a crowd, and with a roomy space to itself."""
HUDDLES: Final[dict[int, list[Point]]] = {
    1: [(0, 0)],
    2: [(0, 1), (0, -1)],
    3: [(1, 1), (1, -1), (-0.8, 0)],
    4: [(1, 1), (1, -1), (-1, 1), (-1, -1)],
}
"""How figures share a roomy space: outwards and onwards from its middle, in radii."""


@lru_cache(maxsize=16)
def spans(components: Components) -> list[tuple[float, float]]:
    """Each space's middle and length, in degrees. Every garden has a quarter of the circle."""
    counts = [len(components.track.through(garden)) for garden in GARDENS]
    return [
        (90 * (quarter - 1 + (n + 0.5) / count), 90 / count)
        for quarter, count in enumerate(counts)
        for n in range(count)
    ]


def track(components: Components) -> Element:
    stripes: dict[Colour, str] = defaultdict(str)
    marks, pond = [], []
    for space, (_garden, colour) in enumerate(components.spaces()):
        middle, length = spans(components)[space]
        marks.append(put(*polar(RADIUS, middle), icons.MARKS[colour], min(1, length / 9)))
        if space == components.pond_space():
            pond = [_pond(middle, length, colour)]
        else:
            stripes[colour] += arc(RADIUS, middle - length / 2 + 0.5, middle + length / 2 - 0.5)
    return element(
        "g",
        disc(0, 0, RADIUS, "none", stroke=PAPER, stroke_width=BREADTH + 6),
        *pond,
        *(line(course, PAINTS[colour], BREADTH) for colour, course in stripes.items()),
        *marks,
        *(_signpost(angle) for angle in range(0, 360, 90)),
        fill=INK,
    )


def _pond(middle: float, length: float, colour: Colour) -> Element:
    """The space is a stepping stone, in water that still shows when everyone stands there."""
    water = "M0-22C38-22 30 8 25 24S12 43-2 42S-24 36-27 20S-36-22 0-22"
    return element(
        "g",
        shape(water, "#8fd3fb", stroke=WATER, stroke_width=1.5),
        line("M-13 28q4 5 8 0q4 5 8 0q4 5 8 0", WATER, 1.5),
        disc(0, 0, min(15, 1.3 * length), PAINTS[colour], stroke="#fff", stroke_width=2),
        transform=f"rotate({middle:.4g})translate(0 {-RADIUS})",
    )


def _signpost(angle: int) -> Element:
    return shape(f"M-3 {-RADIUS - 7}l8 7l-8 7", PAPER, transform=f"rotate({angle})")


def figures(components: Components, table: GardensTable) -> Element:
    spaces = tuple(character.space for character in table.characters)
    return _figures(components, spaces, table.seat, is_over=bool(table.result))


@drawn_together
def _figures(
    components: Components, spaces: tuple[int, ...], mover: int, *, is_over: bool
) -> Iterator[Element]:
    for seat, (point, radius) in places(components, spaces, mover).items():
        figure = put(*point, icons.FIGURES[seat], radius / icons.FIGURE_RADIUS)
        if seat == mover and not is_over:
            # Under the others, whom it would touch in a crowd.
            yield group(*point, disc(0, 0, radius + 2.8, INK))
        yield figure


def places(
    components: Components, spaces: Sequence[int], mover: int
) -> dict[int, tuple[Point, int]]:
    """The middle and radius of each seat's figure, with the mover's first."""
    is_roomy = all(length >= ROOMY for _middle, length in spans(components))
    found: dict[int, tuple[Point, int]] = {}
    for seat, space in enumerate(spaces, 1):
        middle, _length = spans(components)[space]
        if is_roomy:
            crowd = [other for other, theirs in enumerate(spaces, 1) if theirs == space]
            found[seat] = _in_huddle(middle, crowd.index(seat), len(crowd))
        else:
            found[seat] = _in_queue(middle, [point for point, _radius in found.values()]), SMALL
    return {mover: found[mover]} | found


def _in_huddle(middle: float, place: int, crowd: int) -> tuple[Point, int]:
    outwards, onwards = HUDDLES[crowd][place]
    step = SMALL + 0.2
    radius = RADIUS - 6 * (crowd > 2) + outwards * step
    return polar(radius, middle + degrees(onwards * step / radius)), SMALL if crowd > 1 else LARGE


def _in_queue(middle: float, taken: list[Point]) -> Point:
    """On a narrow space, figures line up towards the spinner."""
    queue = (polar(radius, middle) for radius in range(RADIUS, 0, -2 * SMALL - 1))
    return next(spot for spot in queue if all(dist(spot, other) >= 2 * SMALL for other in taken))
