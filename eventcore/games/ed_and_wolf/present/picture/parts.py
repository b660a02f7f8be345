"""What the panels have in common: their frame, cards, figures and rows of things."""

from collections.abc import Sequence
from math import ceil
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from eventcore.language import remembered
from eventcore.present.markup import drawn_once, together, written
from eventcore.present.svg import SEAT_COLOURS, box, disc, document, element, group

from ...rules.actions.cards import EXPERIMENTS, strength
from ...rules.components import COLOURS, Card, Item, Object
from ...rules.words import OBJECT_NAMES, POWERS, card_effect, card_name
from .art import icon
from .lettering import FADED, INK, line, title

WIDTH: Final = 360
MARGIN: Final = 10
INSIDE: Final = WIDTH - 2 * MARGIN

PAPER: Final = "#fdf8ec"
RULE: Final = "#dccfb4"
GREEN: Final = "#2f7d3b"
NIGHT: Final = "#3d3a78"
LIQUIDS: Final = {"black": "#37324a", "blue": "#3b8fe8", "green": "#35b05c", "yellow": "#ffd23f"}

SLOT: Final = (68, 66)
"""The room that an object takes, with its name and the gap to the next."""


class Block(NamedTuple):
    """A part of a panel, as wide as the panel and drawn from its own top."""

    height: int
    parts: Sequence[Element]


class Panel(NamedTuple):
    height: int
    drawing: Element
    alone: str
    """As a picture of its own."""


def panel(description: str, *blocks: Block, fill: str = PAPER, border: str = RULE) -> Panel:
    """Blocks one under another, on a background of their own."""
    top, placed = 0, []
    for block in blocks:
        if block.parts:
            placed.append(group(0, top, *block.parts))
            top += block.height
    height = top + MARGIN
    frame = _frame(height, fill, border)
    # The drawings inherit their pen, rather than each repeating it.
    pen = {"stroke_width": 1.5, "stroke_linecap": "round", "stroke_linejoin": "round"}
    drawing = written(element("g", frame, *placed, fill="none", **pen))
    return Panel(height, drawing, document(WIDTH, height, description, drawing))


@drawn_once
def _frame(height: int, fill: str, border: str) -> Element:
    return box(1.5, 1.5, WIDTH - 3, height - 3, fill, rx=16, stroke=border, stroke_width=3)


@remembered
def heading(picture: str, text: str, aside: str) -> Block:
    remark = line(WIDTH - 14, 29, aside, 190, fill=FADED)
    remark.set("text-anchor", "end")
    parts = [icon("pieces", picture, 26, 23, 24), line(44, 29, text, 108, 15, bold=True), remark]
    return Block(42, [together(parts)])


def rows(things: Sequence[Element], width: int, height: int) -> Block:
    """Things of one size, on as many rows as they need."""
    across = INSIDE // width
    placed = [
        group(MARGIN + 2 + width * (n % across), height * (n // across), thing)
        for n, thing in enumerate(things)
    ]
    return Block(height * ceil(len(things) / across), placed)


def plate(width: float, height: float, *parts: Element, fill: str = "#fff") -> Element:
    """Something to tap. The plate makes the whole of it take the finger."""
    return element("g", box(0, 0, width, height, fill, rx=10, stroke=RULE), *parts)


def tooltip(text: object) -> Element:
    return element("title", str(text))


def figure(seat: int, x: float, y: float, size: float) -> Element:
    return icon("pieces", ("ed", "wolf")[seat - 1], x, y, size, color=SEAT_COLOURS[seat - 1])


def item(name: Item, x: float, y: float, size: float) -> Element:
    return icon("pieces" if name in COLOURS else "objects", name, x, y, size)


@drawn_once
def object_slot(name: Object, *, used: str = "") -> Element:
    """`used` is written under an object whose power is spent."""
    parts = [
        tooltip(f"{OBJECT_NAMES[name]}: {POWERS[name]}"),
        icon("objects", name, 32, 18, 30, opacity=0.6) if used else item(name, 32, 24, 38),
        line(32, 56, title(name), 60, centred=True),
    ]
    if used:
        parts += [
            box(4, 29, 56, 15, FADED, rx=8),
            line(32, 40, used, 50, centred=True, fill="#fff"),
        ]
    return plate(64, 62, *parts)


@drawn_once
def deck(x: float, y: float, cards: int) -> Element:
    """A Time deck, 44 by 60, with the number of its cards."""
    count = line(22, 53, cards, 38, 16, bold=True, centred=True, fill="#fff")
    under = [box(3, 3, 44, 60, "#8582bd", rx=7)] * (cards > 1)
    top = box(0, 0, 44, 60, NIGHT if cards else FADED, rx=7, stroke="#fff")
    return group(x, y, *under, top, icon("pieces", "hourglass", 22, 21, 28), count)


@drawn_once
def card_face(card: Card) -> Element:
    """A Time card turned over, 48 by 62."""
    frame = box(0, 0, 48, 62, "#eeecff", rx=7, stroke=NIGHT, stroke_width=2)
    if colour := EXPERIMENTS.get(card):
        flask = icon("cards", "experiment", 22, 28, 38, color=LIQUIDS[colour])
        parts = [flask, item(colour, 36, 14, 18)]
    elif card.startswith("thief"):
        number = line(24, 55, strength(card), 16, 14, bold=True, centred=True, fill="#fff")
        parts = [icon("cards", "thief", 24, 22, 36), disc(24, 50, 9, INK), number]
    else:
        parts = [icon("cards", card, 24, 31, 40)]
    return element("g", tooltip(f"{card_name(card)}: {card_effect(card)}"), frame, *parts)
