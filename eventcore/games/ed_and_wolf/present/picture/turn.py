"""Above the map: whose turn it is, what to do now, and the choice that a card or power brings."""

from collections.abc import Iterator, Sequence
from typing import Final
from xml.etree.ElementTree import Element

from eventcore import Move, Names, Result
from eventcore.present.markup import drawn_once, drawn_together
from eventcore.present.svg import SEAT_COLOURS, box, group, target
from eventcore.translation import Phrase

from ...catalogue import _
from ...rules import moves as m
from ...rules.state import EdAndWolfTable, Phase
from ..narration import outcome
from .art import icon
from .lettering import FADED, line, paragraph, title, wrapped
from .parts import (
    GREEN,
    INSIDE,
    MARGIN,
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

HEIGHT: Final = 54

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
"""The moves that have no piece or tile to tap. No two are ever legal together."""


def prompt(table: EdAndWolfTable, legal: Sequence[Move]) -> str:
    if m.STAY in legal:
        return _("You have no way to go.")
    if any(isinstance(move, m.Save) for move in legal):
        return _("You can save a plant!") + f" {PROMPTS[table.phase()]}"
    if any(isinstance(move, m.Buy) for move in legal):
        return _("Move one tile, or buy an object.")
    return str(PROMPTS[table.phase()])


def banner(table: EdAndWolfTable, legal: Sequence[Move], names: Names) -> Block:
    if table.result:
        return _ending(table.result, names)
    buttons = [move for move in BUTTONS if move in legal]
    asked, time = prompt(table, legal), table.player().time
    return Block(HEIGHT, [_banner(table.seat, names[table.seat], asked, time, *buttons)])


@drawn_together
def _banner(seat: int, name: str, asked: str, time: int, *buttons: Move) -> list[Element]:
    # The deck and the button lie apart, so that a double tap does not draw and end the turn too.
    right = 240 if buttons else 308
    return [
        box(MARGIN, 0, INSIDE, HEIGHT - 2, "#fff", rx=10, stroke=SEAT_COLOURS[seat - 1]),
        figure(seat, 25, 26, 32),
        line(46, 16, name, right - 46, 13, bold=True, fill=SEAT_COLOURS[seat - 1]),
        _words(asked, right - 46),
        target(deck(311, 4, time), m.DRAW),
        *map(_button, buttons),
    ]


@drawn_once
def _button(move: Move) -> Element:
    picture, caption = BUTTONS[move]
    is_long = len(wrapped(caption, 58)) > 1
    parts = [
        box(0, 0, 62, 44, GREEN, rx=9),
        icon("pieces", picture, 31, 9 if is_long else 15, 14 if is_long else 22, color="#fff"),
        *paragraph(31, 27 if is_long else 38, caption, 58, centred=True, fill="#fff"),
    ]
    return target(group(242, 4, *parts), move)


@drawn_once
def _words(text: str, room: int) -> Element:
    size = 13 if len(wrapped(text, room, 13)) == 1 else 11
    return group(0, 0, *paragraph(46, 21 + size, text, room, size), data_prompt="")


def _ending(result: Result, names: Names) -> Block:
    parts = [box(MARGIN, 0, INSIDE, HEIGHT - 2, "#fff3c4" if result.winners else "#fff", rx=10)]
    if result.winners:
        seat = result.winners[0]
        parts += [
            figure(seat, 32, 33, 32),
            icon("pieces", "crown", 32, 12, 22),
            line(60, 22, names[seat], 285, 17, bold=True, fill=SEAT_COLOURS[seat - 1]),
            line(60, 42, _("wins the game!"), 285, 14),
        ]
    else:
        parts += [figure(1, 26, 26, 30), figure(2, 58, 26, 30)]
        parts += paragraph(82, 22, outcome(result, names), 266, 13)
    return Block(HEIGHT, parts)


def choices(table: EdAndWolfTable, legal: Sequence[Move]) -> Block:
    width = SLOT[0] if table.phase() in ("surrender", "reuse") else 58
    return rows([*_choices(legal)], width, SLOT[1])


def _choices(legal: Sequence[Move]) -> Iterator[Element]:
    for move in legal:
        match move:
            case m.Swap():
                arrow = icon("pieces", "arrow", 28, 20, 10, color=FADED)
                parts = item(move.give, 12, 20, 20), arrow, item(move.take, 44, 20, 20)
                yield target(plate(56, 40, *parts), move)
            case m.Return():
                name = line(28, 36, title(move.colour), 52, centred=True)
                yield target(plate(56, 40, item(move.colour, 28, 14, 22), name), move)
            case m.Surrender():
                yield target(object_slot(move.object), move, confirm=True)
            case m.Reuse():
                yield target(card_face(move.card), move, confirm=True)
