"""The measures, inks and geometry that the parts of the picture share."""

from math import cos, radians, sin
from typing import Final
from xml.etree.ElementTree import Element

from eventcore.present.markup import drawn_once
from eventcore.present.svg import element

WIDTH: Final = 360
FINGER: Final = 46
"""The least width and height of something to tap."""

INK: Final = "#33302a"
PAPER: Final = "#fdf6e3"
GOLD: Final = "#ffc928"
WATER: Final = "#1668b8"

Point = tuple[float, float]


def polar(radius: float, degrees: float) -> Point:
    """Angles run clockwise from the top."""
    return round(radius * sin(radians(degrees)), 1), round(-radius * cos(radians(degrees)), 1)


def arc(radius: float, start: float, end: float) -> str:
    (x1, y1), (x2, y2) = polar(radius, start), polar(radius, end)
    return f"M{x1:g} {y1:g}A{radius:g} {radius:g} 0 {end - start > 180:d} 1 {x2:g} {y2:g}"


def shape(outline: str, fill: str, **attributes: object) -> Element:
    return element("path", d=outline, fill=fill, **attributes)


def line(course: str, ink: str, width: float, **attributes: object) -> Element:
    return shape(course, "none", stroke=ink, stroke_width=width, **attributes)


@drawn_once
def put(x: float, y: float, icon: Element, scale: float = 1) -> Element:
    """A copy of an icon, with its middle on a point."""
    placed = Element(icon.tag, icon.attrib)
    placed.extend(icon)
    placed.set("transform", f"translate({x:.4g} {y:.4g})" + f"scale({scale:.2g})" * (scale != 1))
    return placed
