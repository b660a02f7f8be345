"""Above the map: whose turn it is, what to do now, and the choice that a card or power brings."""

from collections.abc import Iterator, Sequence
from typing import Final
from xml.etree.ElementTree import Element

from eventcore import Move, Names, Result
from eventcore.language import Phrase
from eventcore.present.markup import drawn_once, drawn_together
from eventcore.present.svg import SEAT_COLOURS, box, group, target

from ...catalogue import _
from ...rules import moves as m
from ...rules.state import Phase, Table
from ...rules.words import card_effect, card_name
from ..narration import narrate
from .art import icon
from .lettering import FADED, line, paragraph, title, wrapped
from .parts import (
    GREEN,
    INSIDE,
    MARGIN,
    RULE,
    SLOT,
    Block,
    card_face,
    deck,
    figure,
    item,
    object_slot,
    plate,
    rows,
)

HEIGHT: Final = 100

PROMPTS: Final[dict[Phase, Phrase]] = {
    "walk": _.later("Move one tile."),
    "draw": _.later("Draw a Time card."),
    "end": _.later("End your turn."),
    "tile": _.later("A new tile is turned over."),
    "place": _.later("Place the tile, and turn it."),
    "card": _.later("A Time card is turned over."),
    "steps": _.later("Take an extra step, free of tolls."),
    "swaps": _.later("Swap a crystal with the supply."),
    "hazard": _.later("Give back a crystal, or lose a turn."),
    "die": _.later("The die is rolled."),
    "surrender": _.later("Give up an object."),
    "reveal": _.later("The unseen discards are turned over."),
    "reuse": _.later("Choose a card to play again."),
    "rescue": _.later("Choose a plant to rescue for nothing."),
    "plant": _.later("A new plant is turned over."),
}
BUTTONS: Final[dict[Move, tuple[str, Phrase]]] = {
    m.END: ("tick", _.later("Done")),
    m.STAY: ("halt", _.later("Stay")),
    m.STOP: ("halt", _.later("Stop")),
    m.SKIP: ("sleep", _.later("Lose a turn")),
}
"""The moves that nothing on the table stands for. No two are ever legal together."""


def prompt(table: Table, legal: Sequence[Move]) -> str:
    if m.STAY in legal:
        return _("You have no way to go.")
    if any(isinstance(move, m.Save) for move in legal):
        return _("You can save a plant!") + f" {PROMPTS[table.phase()]}"
    if any(isinstance(move, m.Buy) for move in legal):
        return _("Move one tile, or buy an object.")
    return str(PROMPTS[table.phase()])


def banner(table: Table, legal: Sequence[Move], names: Names) -> Block:
    if table.result:
        return _ending(table.result, names)
    buttons = [move for move in BUTTONS if move in legal]
    asked, time = prompt(table, legal), table.player().time
    return Block(HEIGHT, [_banner(table.seat, names[table.seat], asked, time, *buttons)])


@drawn_together
def _banner(seat: int, name: str, asked: str, time: int, *buttons: Move) -> list[Element]:
    # The deck and the button lie apart, so that a double tap does not draw and end the turn too.
    right = 214 if buttons else 290
    return [
        box(MARGIN, MARGIN, INSIDE, 84, "#fff", rx=12, stroke=SEAT_COLOURS[seat - 1]),
        figure(seat, 34, 32, 34),
        line(56, 38, name, right - 56, 16, bold=True, fill=SEAT_COLOURS[seat - 1]),
        _words(asked, right - 19, 12 if buttons else 14),
        target(deck(295, 21, time), m.DRAW),
        *map(_button, buttons),
    ]


@drawn_once
def _button(move: Move) -> Element:
    picture, caption = BUTTONS[move]
    is_long = len(wrapped(caption, 62)) > 1
    parts = [
        box(0, 0, 68, 68, GREEN, rx=12),
        icon("pieces", picture, 34, 20 if is_long else 26, 28, color="#fff"),
        *paragraph(34, 47 if is_long else 57, caption, 62, centred=True, fill="#fff"),
    ]
    return target(group(219, 18, *parts), move)


@drawn_once
def _words(text: str, room: int, size: int) -> Element:
    return group(0, 0, *paragraph(19, 68, text, room, size), data_prompt="")


def _ending(result: Result, names: Names) -> Block:
    parts = [box(MARGIN, MARGIN, INSIDE, 84, "#fff3c4" if result.winners else "#fff", rx=12)]
    if result.winners:
        seat = result.winners[0]
        parts += [
            figure(seat, 52, 63, 52),
            icon("pieces", "crown", 52, 28, 34),
            line(92, 48, names[seat], 248, 20, bold=True, fill=SEAT_COLOURS[seat - 1]),
            line(92, 72, _("wins the game!"), 248, 16),
        ]
    else:
        parts += [figure(1, 38, 52, 40), figure(2, 80, 52, 40)]
        parts += paragraph(110, 42, narrate(result, names), 232, 14)
    return Block(HEIGHT, parts)


def card_in_play(table: Table) -> Block:
    """A position knows the last card only for as long as it is being resolved."""
    if table.phase() not in ("hazard", "die", "surrender"):
        return Block(0, [])
    parts = [
        box(MARGIN, 0, INSIDE, 74, "#fff", rx=12, stroke=RULE),
        group(18, 6, card_face(table.card)),
        line(76, 24, card_name(table.card), 264, 15, bold=True),
        *paragraph(76, 44, card_effect(table.card), 264, fill=FADED),
    ]
    return Block(80, parts)


def choices(table: Table, legal: Sequence[Move]) -> Block:
    size = {"surrender": SLOT, "reuse": (56, 68)}.get(table.phase(), (85, 52))
    return rows([*_choices(legal)], *size)


def _choices(legal: Sequence[Move]) -> Iterator[Element]:
    for move in legal:
        match move:
            case m.Swap():
                arrow = icon("pieces", "arrow", 40, 24, 14, color=FADED)
                parts = item(move.give, 18, 24, 26), arrow, item(move.take, 63, 24, 26)
                yield target(plate(81, 48, *parts), move)
            case m.Return():
                name = line(40, 43, title(move.colour), 74, centred=True)
                yield target(plate(81, 48, item(move.colour, 40, 17, 26), name), move)
            case m.Surrender():
                yield target(object_slot(move.object), move)
            case m.Reuse():
                yield target(card_face(move.card), move)
