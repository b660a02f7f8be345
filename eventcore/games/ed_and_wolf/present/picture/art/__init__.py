"""The little pictures. Each sheet here is a plain SVG file, with a `<g id>` for each drawing.

A drawing is 48 units square, and an edge runs along the top of a tile 100 units wide.
"""

from functools import cache
from importlib.resources import files
from typing import Final, Literal
from xml.etree.ElementTree import Element, fromstring
from zlib import crc32

from eventcore.present.markup import drawn_once, written
from eventcore.present.svg import element

Sheet = Literal["cards", "edges", "objects", "pieces", "plants", "tiles"]

SIZE: Final = 48
TINTS: Final = ("#e5484d", "#f7922b", "#3b8fe8", "#d860c8", "#8e5bc9", "#22b8b0", "#ffd23f")


@cache
def drawings(sheet: Sheet) -> dict[str, Element]:
    """Pictures share these elements, so nobody may change them."""
    root = fromstring(files(__name__).joinpath(f"{sheet}.svg").read_bytes())
    for node in root.iter():
        node.tag, node.text, node.tail = node.tag.rpartition("}")[2], None, None
    return {
        each.attrib["id"]: written(element("g", *each, stroke=root.get("stroke"))) for each in root
    }


@drawn_once
def icon(sheet: Sheet, name: str, x: float, y: float, size: float, **attributes: object) -> Element:
    """A drawing with its centre at a point. `color` fills the parts that are left to choose."""
    placed = f"translate({x - size / 2:.4g} {y - size / 2:.4g})scale({size / SIZE:.2g})"
    return element("g", drawings(sheet)[name], transform=placed, **attributes)


def icon_or(generic: str, sheet: Sheet, name: str, x: float, y: float, size: float) -> Element:
    """A name from a user's own box gets the generic drawing, always in the same colour."""
    if name in drawings(sheet):
        return icon(sheet, name, x, y, size)
    return icon(sheet, generic, x, y, size, color=TINTS[crc32(name.encode()) % len(TINTS)])
