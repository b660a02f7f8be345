"""The sides of tiles. An open one is dotted, so whatever is solid is in the way."""

from collections.abc import Sequence
from typing import Final

from eventcore.present.canvas import Canvas

from ...rules.components import Edge

SIGNS: Final[dict[Edge, tuple[str, str, str]]] = {
    "wall": ("█", "█", "grey58"),
    "door": ("═", "║", "bold yellow"),
    "brambles": ("×", "×", "bold magenta"),
    "hedge": ("♣", "♣", "bold green"),
    "open": ("┄", "┊", "dim"),
}
"""How each is drawn across and down, and its style."""
TWICE: Final = "2"


def frame(
    canvas: Canvas,
    corner: tuple[int, int],
    inside: tuple[int, int],
    sides: Sequence[Sequence[Edge]],
    corners: str = "┼┼┼┼",
    style: str = "dim",
) -> None:
    """A tile's outline. `sides` go from the north, and one that two tiles share has two edges."""
    (left, top), (width, height) = corner, inside
    right, bottom = left + width + 1, top + height + 1
    north, east, south, west = sides
    for y, side in ((top, north), (bottom, south)):
        for x, (sign, ink) in enumerate(_side(side, width, 0), left + 1):
            canvas.write(x, y, sign, ink)
    for x, side in ((left, west), (right, east)):
        for y, (sign, ink) in enumerate(_side(side, height, 1), top + 1):
            canvas.write(x, y, sign, ink)
    points = (left, top), (right, top), (left, bottom), (right, bottom)
    for (x, y), sign in zip(points, corners, strict=True):
        canvas.write(x, y, sign, style)


def _side(edges: Sequence[Edge], length: int, way: int) -> list[tuple[str, str]]:
    """Two obstacles take half of it each, or if they are alike, a 2 stands in the middle."""
    found = sorted(edges, key=[*SIGNS].index)
    found = [edge for edge in found if edge != "open"] or found[:1]
    first, last = ((SIGNS[edge][way], SIGNS[edge][2]) for edge in (found[0], found[-1]))
    signs = [first] * (length // 2) + [last] * (length - length // 2)
    if len(found) > 1 and first == last:
        signs[length // 2] = TWICE, first[1]
    return signs
