"""Text that fits its place, though SVG does not wrap it and the reader's font is unknown."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element

from eventcore.present.svg import label
from eventcore.translation import remembered

from ...catalogue import _
from ..move_words import word

INK: Final = "#3b2f2a"
FADED: Final = "#6b5d52"
SMALLEST: Final = 11
TIGHTEST: Final = 0.78
"""How far letters may be squeezed before the text is cut."""
BOLDER: Final = 1.14
LAST_CYRILLIC: Final = 0x52F

_TITLES: Final = {"eds-room": _.later("Ed's Room"), "sundial": _.later("Sundial")}


@remembered
def title(name: str) -> str:
    """A word of a move as a caption."""
    text = str(_TITLES.get(name) or word(name).replace("-", " ").replace("_", " "))
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=1 << 10)
def ems(text: str) -> float:
    """About the width in DejaVu Sans, which is as wide as a system's font gets."""
    return sum(map(_em, text))


def _em(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 1.2
    if letter in "mwMW@%" or ord(letter) > LAST_CYRILLIC:
        return 1.0
    if letter in "fijlrtíI .,:;'!":
        return 0.36
    return 0.76 if letter.isupper() else 0.63


def line(
    x: float,
    y: float,
    text: object,
    room: float,
    size: int = SMALLEST,
    *,
    bold: bool = False,
    centred: bool = False,
    fill: str = INK,
) -> Element:
    """One line, at most `room` wide: squeezed if that is enough, and otherwise cut too."""
    shown, scale = str(text), size * (BOLDER if bold else 1)
    while len(shown) > 1 and ems(shown) * scale * TIGHTEST > room:
        shown = shown[:-2] + "…"
    node = label(x, y, shown, size, fill=fill)
    if ems(shown) * scale > room:
        node.attrib |= {"textLength": f"{room:.0f}", "lengthAdjust": "spacingAndGlyphs"}
    if bold:
        node.set("font-weight", "700")
    if centred:
        node.set("text-anchor", "middle")
    return node


def wrapped(text: object, room: float, size: int = SMALLEST) -> list[str]:
    lines: list[str] = []
    for each in str(text).split():
        if lines and ems(longer := f"{lines[-1]} {each}") * size <= room:
            lines[-1] = longer
        else:
            lines.append(each)
    return lines


def paragraph(
    x: float,
    y: float,
    text: object,
    room: float,
    size: int = SMALLEST,
    *,
    centred: bool = False,
    fill: str = INK,
) -> Iterator[Element]:
    for n, each in enumerate(wrapped(text, room, size)):
        yield line(x, y + n * (size + 2), each, room, size, centred=centred, fill=fill)
