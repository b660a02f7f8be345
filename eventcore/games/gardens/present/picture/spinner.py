"""The spinner in the middle of the board."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Final
from xml.etree.ElementTree import Element

from eventcore.present.markup import drawn_once
from eventcore.present.svg import disc, element, target

from ...rules.components import Components
from ...rules.moves import SPIN, Arrow
from ...rules.state import Phase, Table
from ..paints import PAINTS
from . import icons
from .shapes import INK, arc, line, polar, put, shape

RADIUS: Final = 63
MOST_SEGMENTS: Final = 12
"""With more, those that are alike are drawn as one."""
FINGER_WIDE: Final = 45
"""In degrees. A narrower segment is tapped in the tray only."""


@lru_cache(maxsize=16)
def segments(components: Components) -> list[tuple[Arrow, float, float]]:
    """What each shows, and the angles at which it starts and ends."""
    words: list[Any] = [segment.split() for segment in components.spinner]
    arrows = [Arrow(*each) for each in words]
    is_crowded = len(arrows) > MOST_SEGMENTS
    shares = Counter(arrows).items() if is_crowded else [(arrow, 1) for arrow in arrows]
    found, start = [], 0.0
    for arrow, share in shares:
        end = start + 360 * share / len(arrows)
        found.append((arrow, start, end))
        start = end
    return found


def paint(arrow: Arrow) -> str:
    if arrow.colour:
        return PAINTS[arrow.colour]
    return "#d9f0ff" if arrow.action == "drop" else "#c3cfdb"


def spinner(components: Components, table: Table) -> Element:
    return _spinner(components, table.phase, None if table.result else table.seat)


@drawn_once
def _spinner(components: Components, phase: Phase, mover: int | None) -> Element:
    """It is tapped whole to spin it, and after that by the segment."""
    is_ready = phase == "before-spin"
    whole = element(
        "g",
        disc(0, 0, RADIUS + 3, "#7a4720"),
        *_face(components, is_ready),
        element("g", *_needle(components, phase, mover), pointer_events="none"),
        fill=INK,
    )
    return target(whole, SPIN) if is_ready else whole


def _face(components: Components, is_ready: bool) -> list[Element]:
    face = []
    for arrow, start, end in segments(components):
        segment = _segment(arrow, start, end)
        is_target = not is_ready and end - start >= FINGER_WIDE
        face.append(target(segment, arrow) if is_target else segment)
    return face


def _segment(arrow: Arrow, start: float, end: float) -> Element:
    middle, scale = (start + end) / 2, min(1, (end - start) / 36)
    # An arc that ends where it starts is not drawn at all.
    wedge = arc(RADIUS, start, min(end, start + 359.8)) + "L0 0z"
    parts = [
        shape(wedge, paint(arrow), stroke="#fff"),
        put(*polar(48, middle), icons.ACTIONS[arrow.action], 0.8 * scale),
    ]
    if arrow.colour:
        parts.append(put(*polar(28, middle), icons.MARKS[arrow.colour], 0.7 * scale))
    return element("g", *parts)


def _needle(components: Components, phase: Phase, mover: int | None) -> Iterator[Element]:
    """A position remembers the arrow only while a cloud waits. Otherwise it rests on a line."""
    angle = 0.0
    if phase == "cloud":
        clouds = (each for each in segments(components) if each[0].action == "cloud")
        _arrow, start, end = next(clouds)
        angle = (start + end) / 2
    if phase == "spinning":
        yield line(arc(19, 200, 330) + arc(19, 20, 150), INK, 2, stroke_linecap="round")
    yield shape("M0-45L6-33H2V0H-2V-33H-6z", INK, stroke="#fff", transform=f"rotate({angle:.4g})")
    yield icons.FIGURES[mover] if mover else disc(0, 0, 8, INK)
