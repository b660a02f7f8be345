"""What the panels have in common: their frame, cards, figures and rows of things."""

from collections.abc import Sequence
from math import ceil
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from eventcore.present.markup import drawn_once, written
from eventcore.present.svg import SEAT_COLOURS, box, disc, document, element, group

from ...catalogue import _
from ...rules.actions.time_cards import EXPERIMENTS, strength
from ...rules.components import COLOURS, Card, Item, Object
from ...rules.thing_names import OBJECT_NAMES, POWERS, card_effect, card_name
from .art import icon
from .lettering import FADED, INK, line

WIDTH: Final = 360
MARGIN: Final = 5
INSIDE: Final = WIDTH - 2 * MARGIN

PAPER: Final = "#fdf8ec"
RULE: Final = "#dccfb4"
GREEN: Final = "#2f7d3b"
NIGHT: Final = "#3d3a78"
LIQUIDS: Final = {"black": "#37324a", "blue": "#3b8fe8", "green": "#35b05c", "yellow": "#ffd23f"}

SLOT: Final = (35, 42)
"""The room that an object or a card takes, with the gap to the next. Ten fit in a row."""


class Block(NamedTuple):
    """A part of a panel, as wide as the panel and drawn from its own top."""

    height: int
    parts: Sequence[Element]


class Panel(NamedTuple):
    height: int
    drawing: Element
    alone: str
    """The panel as a picture of its own."""
    description: str


def panel(
    description: str, *blocks: Block, fill: str = PAPER, border: str = RULE, seat: int | None = None
) -> Panel:
    """Blocks one under another, on a background of their own."""
    top, placed = MARGIN, []
    for block in blocks:
        placed += [group(0, top, *block.parts)] if block.parts else []
        top += block.height
    height = top + MARGIN
    frame = _frame(height, fill, border)
    # The drawings inherit their pen, rather than each repeating it.
    pen = {"stroke_width": 1.5, "stroke_linecap": "round", "stroke_linejoin": "round"}
    drawing = written(element("g", frame, *placed, fill="none", **pen))
    return Panel(
        height, drawing, document(WIDTH, height, description, drawing, seat=seat), description
    )


@drawn_once
def _frame(height: int, fill: str, border: str) -> Element:
    return box(1, 1, WIDTH - 2, height - 2, fill, rx=12, stroke=border, stroke_width=2)


def rows(things: Sequence[Element], width: int, height: int) -> Block:
    """Things of one size, on as many rows as they need."""
    across = INSIDE // width
    placed = [
        group(MARGIN + 1 + width * (n % across), height * (n // across), thing)
        for n, thing in enumerate(things)
    ]
    return Block(height * ceil(len(things) / across), placed)


def plate(width: float, height: float, *parts: Element, fill: str = "#fff") -> Element:
    """Draws something to tap on a plate, so that a tap between its parts counts too."""
    return element("g", box(0, 0, width, height, fill, rx=7, stroke=RULE), *parts)


def tooltip(text: object) -> Element:
    return element("title", str(text))


def figure(seat: int, x: float, y: float, size: float) -> Element:
    return icon("pieces", ("ed", "wolf")[seat - 1], x, y, size, color=SEAT_COLOURS[seat - 1])


def item(name: Item, x: float, y: float, size: float) -> Element:
    return icon("pieces" if name in COLOURS else "objects", name, x, y, size)


@drawn_once
def object_slot(name: Object, *, is_used: bool = False) -> Element:
    """An object whose power is spent is faded and struck through."""
    about = f"{OBJECT_NAMES[name]}: {_('used') if is_used else POWERS[name]}"
    if not is_used:
        return plate(33, 40, tooltip(about), item(name, 16.5, 20, 30))
    faded = icon("objects", name, 16.5, 20, 30, opacity=0.45)
    return plate(33, 40, tooltip(about), faded, element("path", d="M5 34L28 6", stroke=FADED))


@drawn_once
def deck(x: float, y: float, cards: int) -> Element:
    """A Time deck, 40 by 44, with the number of its cards."""
    count = line(19, 37, cards, 34, 15, bold=True, centred=True, fill="#fff")
    under = [box(2, 2, 38, 42, "#8582bd", rx=6)] * (cards > 1)
    top = box(0, 0, 38, 42, NIGHT if cards else FADED, rx=6, stroke="#fff")
    return group(x, y, *under, top, icon("pieces", "hourglass", 19, 13, 19), count)


@drawn_once
def card_face(card: Card) -> Element:
    """A Time card turned over, which fits a `SLOT`."""
    frame = box(0, 0, 33, 40, "#eeecff", rx=5, stroke=NIGHT)
    if colour := EXPERIMENTS.get(card):
        flask = icon("cards", "experiment", 15, 21, 27, color=LIQUIDS[colour])
        parts = [flask, item(colour, 25, 9, 13)]
    elif card.startswith("thief"):
        number = line(16.5, 36, strength(card), 12, bold=True, centred=True, fill="#fff")
        parts = [icon("cards", "thief", 16.5, 14, 25), disc(16.5, 32, 7, INK), number]
    else:
        parts = [icon("cards", card, 16.5, 20, 28)]
    return element("g", tooltip(f"{card_name(card)}: {card_effect(card)}"), frame, *parts)


@drawn_once
def tally(picture: str, x: float, y: float, count: int, about: str) -> Element:
    """One of the pieces with a number after it, about 40 wide."""
    thing = icon("pieces", picture, 0, 0, 20, opacity=1 if count else 0.35)
    number = line(11, 5, count, 18, 14, bold=count > 0, fill=INK if count else FADED)
    return group(x, y, tooltip(about), thing, number)
