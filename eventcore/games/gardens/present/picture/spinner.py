"""The spinner in the middle of the board."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final
from xml.etree.ElementTree import Element

from eventcore import Event
from eventcore.present.markup import drawn_once
from eventcore.present.svg import disc, element, target

from ...rules.components import Components
from ...rules.events import ArrowStopped
from ...rules.moves import SPIN, Arrow
from ...rules.state import GardensTable, Phase
from ..paints import PAINTS
from . import icons
from .shapes import INK, arc, line, polar, put, shape

RADIUS: Final = 63
MOST_SEGMENTS: Final = 12
"""If a spinner has more segments than this, those that are alike are drawn as one."""
FINGER_WIDE: Final = 45
"""A segment of fewer degrees than this is too narrow to tap, so it is chosen in the tray."""


@lru_cache(maxsize=16)
def segments(components: Components) -> list[tuple[Arrow, float, float]]:
    """What each shows, and the angles at which it starts and ends."""
    arrows = [*map(Arrow.on, components.spinner)]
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


def result(table: GardensTable, events: Sequence[Event]) -> Arrow | None:
    """Where the arrow last stopped. A position remembers that only while a cloud waits."""
    if table.phase == "cloud":
        return Arrow("cloud")
    last = next((each for each in reversed(events) if type(each) is ArrowStopped), None)
    return Arrow(last.action, last.colour) if last and table.phase != "spinning" else None


def spinner(components: Components, table: GardensTable, spun: Arrow | None) -> Element:
    return _spinner(components, table.phase, None if table.result else table.seat, spun)


@drawn_once
def _spinner(
    components: Components, phase: Phase, mover: int | None, spun: Arrow | None
) -> Element:
    """A player taps the whole spinner to spin, and then a segment to say where it stopped."""
    is_ready = phase == "before-spin"
    whole = element(
        "g",
        disc(0, 0, RADIUS + 3, "#7a4720"),
        *_face(components, is_ready),
        element("g", *_needle(components, phase, mover, spun), pointer_events="none"),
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
    parts = [
        shape(_wedge(start, end), paint(arrow), stroke="#fff"),
        put(*polar(48, middle), icons.ACTIONS[arrow.action], 0.8 * scale),
    ]
    if arrow.colour:
        parts.append(put(*polar(28, middle), icons.MARKS[arrow.colour], 0.7 * scale))
    return element("g", *parts)


def _wedge(start: float, end: float) -> str:
    # An arc that ends where it starts is not drawn at all.
    return arc(RADIUS, start, min(end, start + 359.8)) + "L0 0z"


def _needle(
    components: Components, phase: Phase, mover: int | None, spun: Arrow | None
) -> Iterator[Element]:
    """Before the first spin it rests on a line. After one, its segment is outlined too."""
    angle = 0.0
    for _arrow, start, end in [each for each in segments(components) if each[0] == spun][:1]:
        angle = (start + end) / 2
        yield line(_wedge(start, end), INK, 3, stroke_linejoin="round")
    if phase == "spinning":
        yield line(arc(19, 200, 330) + arc(19, 20, 150), INK, 2, stroke_linecap="round")
    yield shape("M0-45L6-33H2V0H-2V-33H-6z", INK, stroke="#fff", transform=f"rotate({angle:.4g})")
    yield icons.FIGURES[mover] if mover else disc(0, 0, 8, INK)
