"""Little pictures, each about 30 units across and drawn around its middle."""

from typing import Final
from xml.etree.ElementTree import Element

from eventcore.present.svg import SEAT_COLOURS, disc, element

from ...rules.components import Action, Colour, Piece
from .shapes import GOLD, INK, WATER, line, shape


def _icon(*parts: Element) -> Element:
    return element("g", *parts)


def _dots(course: str, ink: str, width: float) -> Element:
    """A step of no length, `h0`, makes a dot in far fewer letters than a circle."""
    return line(course, ink, width, stroke_linecap="round")


SEED: Final = _icon(
    shape("M7-7C11 4 6 12-1 12S-12 2-5-3Q0-6 7-7", "#96592a"), _dots("M-4 5Q-4 1 1-1", "#f0cb98", 2)
)
SAPLING: Final = _icon(
    shape("M-2 12V1Q-14 2-13-9Q-3-10 0-3Q1-14 13-13Q14-1 2-1V12", "#35992e"),
    shape("M-9 15Q0 5 9 15", "#96592a"),
)
TREE: Final = _icon(
    shape("M-5 16L-2 2H2L5 16", "#7a4720"),
    shape("M-8 6A7 7 0 0 1-10-7A10 10 0 0 1 10-7A7 7 0 0 1 8 6", "#1b6e35"),
    _dots("M-7 0h0M0-9h0M7-1h0", "#ff8a70", 4.5),
)
PIECES: Final[dict[Piece, Element]] = {"seed": SEED, "sapling": SAPLING, "tree": TREE}

_DROP: Final = "M0-13Q9-1 9 4A9 9 0 0 1-9 4Q-9-1 0-13"
DROP: Final = shape(_DROP, "#45a9f5", stroke=WATER)
NO_DROP: Final = line(_DROP, WATER, 1.2, stroke_dasharray="3 2")
SUN: Final = _icon(
    line("M-15 0H15M0-15V15M-11-11L11 11M-11 11L11-11", "#e8790c", 2.6, stroke_linecap="round"),
    disc(0, 0, 10, GOLD, stroke="#e8790c"),
    _dots("M-3-2v.5M3-2v.5M-4 3Q0 7 4 3", "#7a4720", 1.5),
)
_PUFFS: Final = "M-9 9A6 6 0 0 1-9-3A8 8 0 0 1 7-4A6 6 0 0 1 9 9z"
CLOUD: Final = shape(_PUFFS, "#fff", stroke="#56708a", stroke_width=1.4)
RAIN_CLOUD: Final = shape(_PUFFS + "M-6 11l-1 3M1 11l-1 3M8 11l-1 3", "#a9bdd1", stroke="#3d566e")
NO_CLOUD: Final = line(_PUFFS, "#56708a", 1.2, stroke_dasharray="3 2")
FOOTPRINTS: Final = _icon(
    shape("M-8 6C-15-11 2-11-3 6zM-8 8C-8 15-2 15-3 8zM3 0C-2-17 15-17 8 0zM3 2C2 9 8 9 8 2z", INK)
)
ACTIONS: Final[dict[Action, Element]] = {
    "footprints": FOOTPRINTS,
    "sun": SUN,
    "drop": DROP,
    "cloud": CLOUD,
}

POND: Final = _icon(
    shape("M-15 2C-16-9-5-9 1-9S16-7 15 2S5 11-2 11S-15 8-15 2", "#7cc8f8", stroke=WATER),
    _dots("M-9 2q2 2 4 0q2 2 4 0M2 6q2 2 4 0M8 0V-9M12 0V-6", "#1b6e35", 1),
    _dots("M8-9v-4M12-6v-4", "#7a4720", 2.6),
)
SNOWFLAKE: Final = _dots(
    "M0-14V14M-12-7L12 7M-12 7L12-7M-4-12L0-8L4-12M-4 12L0 8L4 12"
    "M-12-2L-7-4L-8-9M12 2L7 4L8 9M-12 2L-7 4L-8 9M12-2L7-4L8-9",
    "#3b82c4",
    2,
)
CROWN: Final = shape("M-11 9L-14-7L-6-1L0-11L6-1L14-7L11 9z", GOLD, stroke="#a86a00")
BASKET: Final = _icon(
    line("M-10 0C-10-17 10-17 10 0", "#7a4720", 2.5),
    shape("M-14-1H14L10 13H-10zM-12 6H12M-5-1L-4 13M5-1L4 13", "#dba55c", stroke="#7a4720"),
)
SOIL: Final = shape("M-15 5Q-11-5-5-3Q0 3 5-3Q11-5 15 5z", "#6b4423")
ONWARD: Final = shape("M-13-5H1V-12L14 0L1 12V5H-13z", INK)
DOWNWARD: Final = shape("M-5-13V1H-12L0 14L12 1H5V-13z", INK)
ROUND: Final = _icon(line("M11 7A13 13 0 1 1 9-9", INK, 2.4), shape("M13-14L14-3L4-5", INK))

_HEADS: Final = (
    "M-6-2C-12-16 0-16-1-4H1C0-16 12-16 6-2C13 13-13 13-6-2",  # A rabbit,
    "M-9-2C-12-12 0-12-1-5H1C0-12 12-12 9-2C18 12-18 12-9-2",  # a frog,
    "M-9-10L-3-5H3L9-10L10 2L0 11L-10 2",  # a fox
    "M-8-2A4 4 0 1 1-3-7H3A4 4 0 1 1 8-2C13 13-13 13-8-2",  # and a bear.
)
_FACES: Final = (
    "M-3 1h0M3 1h0M0 5h0",
    "M-5-5h0M5-5h0M-5 2Q0 6 5 2",
    "M-4 0h0M4 0h0M0 6h0",
    "M-3-1h0M3-1h0M-1 4H1",
)
FIGURE_RADIUS: Final = 15
FIGURES: Final = {
    seat: _icon(
        disc(0, 0, FIGURE_RADIUS - 0.5, colour, stroke="#fff"),
        shape(head, "#fff"),
        _dots(face, colour, 2.4),
    )
    for seat, (colour, head, face) in enumerate(zip(SEAT_COLOURS, _HEADS, _FACES, strict=False), 1)
}

_MARKS: Final[dict[Colour, str]] = {
    "red": "M0 8C-16-3-4-12 0-4C4-12 16-3 0 8",
    "yellow": "M0-9L6 8L-9-3H9L-6 8",
    "green": "M0-8L8 7H-8",
    "blue": "M-6-6H6V6H-6",
    "purple": "M0-9L7 0L0 9L-7 0",
    "orange": "M-7 0A7 7 0 0 0 7 0A7 7 0 0 0-7 0",
    "pink": "M-3-3C-8-11 8-11 3-3C11-8 11 8 3 3C8 11-8 11-3 3C-11 8-11-8-3-3",
    "brown": "M-7-6H7V-2H-7M-7 2H7V6H-7",
    "black": "M4-8A8 8 0 1 0 6 6Q-6 2 4-8",
    "white": "M-7-7H7V7H-7M-4-4V4H4V-4",
    "gray": "M-2-8H2V-2H8V2H2V8H-2V2H-8V-2H-2",
    "cyan": "M-8 7V-1A8 7 0 0 1 8-1V7H3V0H-3V7",
    "teal": "M-7-7H7L-7 7H7",
    "magenta": "M3-10L-7 2H-1L-3 10L7-2H1",
    "violet": "M-8-7L0-1L8-7V1L0 8L-8 1",
}
MARKS: Final = {colour: element("path", d=outline) for colour, outline in _MARKS.items()}
"""Each colour has a shape too, for those who cannot tell it from another."""
