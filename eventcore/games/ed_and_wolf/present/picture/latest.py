"""Under the map: the last Time card that was turned over, and the die if a thief came."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from eventcore import Event
from eventcore.present.markup import together
from eventcore.present.svg import SEAT_COLOURS, box, disc, group
from eventcore.translation import remembered

from ...catalogue import _
from ...rules import events as e
from ...rules.components import Card
from ...rules.state import EdAndWolfTable
from ...rules.thing_names import card_effect, card_name
from .lettering import FADED, INK, line, paragraph
from .parts import INSIDE, MARGIN, Block, card_face, figure, tooltip

HEIGHT: Final = 48
PIPS: Final = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""Each face's places on a square of three by three."""


class Turned(NamedTuple):
    seat: int
    card: Card
    pips: int = 0


def card_in(table: EdAndWolfTable, events: Sequence[Event]) -> Turned | None:
    """Without events, a position knows its card only for as long as that is being resolved."""
    pips = 0
    for event in reversed(events):
        if isinstance(event, e.DieRolled):
            pips = pips or event.pips
        elif isinstance(event, e.CardDrawn | e.CardReused):
            return Turned(event.seat, event.card, pips)
    return Turned(table.seat, table.card) if table.task in ("hazard", "die", "surrender") else None


def in_words(turned: Turned | None) -> Iterator[str]:
    if turned:
        yield _("The last Time card: {card}.", card=card_name(turned.card))
    if turned and turned.pips:
        yield _("The die shows {pips}.", pips=turned.pips)


@remembered
def strip(turned: Turned) -> Block:
    seat, card, pips = turned
    room = INSIDE - 48 - 44 * bool(pips)
    parts = [
        box(MARGIN, 2, INSIDE, HEIGHT - 2, "#fff", rx=10, stroke=SEAT_COLOURS[seat - 1]),
        group(MARGIN + 5, 5, card_face(card)),
        figure(seat, MARGIN + 50, 13, 16),
        line(MARGIN + 62, 16, card_name(card), room - 18, bold=True),
        *paragraph(MARGIN + 43, 30, card_effect(card), room, fill=FADED),
    ]
    return Block(HEIGHT, [together([*parts, *[_die(pips)] * bool(pips)])])


def _die(pips: int) -> Element:
    spots = (divmod(int(place), 3) for place in PIPS.get(pips, ""))
    return group(
        MARGIN + INSIDE - 41,
        7,
        tooltip(_("The die shows {pips}.", pips=pips)),
        box(0, 0, 36, 36, "#fff", rx=7, stroke=INK, stroke_width=2),
        *(disc(9 + 9 * column, 9 + 9 * row, 3.2, INK) for row, column in spots),
    )
