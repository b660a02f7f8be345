"""A panel for each player, with everything that they own."""

from collections.abc import Iterator
from functools import partial
from typing import Final
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from eventcore.present.markup import drawn_together
from eventcore.present.svg import SEAT_COLOURS, element, group, target
from eventcore.translation import all_of, remembered

from ...catalogue import _
from ...rules.components import COLOURS, Colour
from ...rules.state import EdAndWolfTable, Player
from ...rules.thing_names import Things, card_name, plant_count, time_cards
from .art import icon, icon_or
from .lettering import FADED, line, title
from .parts import (
    INSIDE,
    MARGIN,
    PAPER,
    RULE,
    SLOT,
    Block,
    Panel,
    card_face,
    figure,
    object_slot,
    panel,
    rows,
    tally,
    tooltip,
)

SAVED: Final = 30


def belongings(table: EdAndWolfTable, seat: int, name: str) -> Panel:
    # Where a player stands is not shown here, so a step draws nothing anew.
    player = replace(table.players[seat - 1], tile="")
    is_moving = seat == table.seat and not table.result
    has_won = bool(table.result and seat in table.result.winners)
    to_save = table.display if is_moving and "brilliant" in player.hand else ()
    return _belongings(player, seat, name, to_save, is_moving=is_moving, has_won=has_won)


@remembered
def _belongings(
    player: Player,
    seat: int,
    name: str,
    to_save: tuple[str, ...],
    *,
    is_moving: bool,
    has_won: bool,
) -> Panel:
    status = _status(player, is_moving=is_moving, has_won=has_won)
    mark = partial(_mark, is_moving)
    header = [
        _who(seat, name, status, is_moving=is_moving, has_won=has_won),
        _counts(player.crystals, len(player.plants), player.time),
    ]
    things = [
        mark(object_slot(each, is_used=each in player.used), f"use {each}", f"surrender {each}")
        for each in player.objects
    ]
    plays = {"bertha": ["fly"], "brilliant": [f"save {plant} without" for plant in to_save]}
    things += [mark(card_face(card), *plays[card]) for card in player.hand]
    height, placed = rows(things, *SLOT)
    free = INSIDE - SLOT[0] * len(things)
    return panel(
        f"{name}: {'; '.join(filter(None, [status, *_in_words(player)]))}",
        Block(34, header),
        Block(max(height, SLOT[1]) - 2, [*placed, *_saved(player.plants, free)]),
        fill="#fff3c4" if has_won else PAPER,
        border=SEAT_COLOURS[seat - 1] if is_moving or has_won else RULE,
        seat=seat,
    )


def _mark(is_moving: bool, thing: Element, *moves: str) -> Element:
    """The same moves are legal whoever's things they are drawn on."""
    return target(thing, *moves, confirm=True) if is_moving and moves else thing


@drawn_together
def _who(seat: int, name: str, status: str, *, is_moving: bool, has_won: bool) -> list[Element]:
    status_line = line(39, 28, status, 80, fill=FADED)
    return [
        figure(seat, 21, 16, 28),
        *[icon("pieces", "crown", 21, 4, 16)] * has_won,
        line(39, 13 if status else 21, name, 80, 13, bold=True, fill=SEAT_COLOURS[seat - 1]),
        group(0, 0, status_line, data_prompt="") if is_moving else status_line,
    ]


@drawn_together
def _counts(crystals: tuple[Colour, ...], plants: int, time: int) -> Iterator[Element]:
    for n, colour in enumerate(COLOURS):
        yield tally(colour, 132 + 37 * n, 16, crystals.count(colour), title(colour))
    yield tally("sprout", 286, 16, plants, plant_count(plants))
    yield tally("hourglass", 324, 16, time, time_cards(time))


def _status(player: Player, *, is_moving: bool, has_won: bool) -> str:
    if has_won:
        return _("wins the game!")
    if player.is_out:
        return _("out of time")
    if is_moving:
        return _("playing now")
    if player.turns_to_lose:
        return _.plural("loses {n} turn", "loses {n} turns", player.turns_to_lose)
    return ""


def _saved(plants: tuple[str, ...], room: int) -> Iterator[Element]:
    """From the right, in the room that the objects leave. They overlap if they must."""
    step = min(SAVED, (room - SAVED - MARGIN) // max(1, len(plants) - 1))
    for n, plant in enumerate(plants if step > 0 else ()):
        x = MARGIN + INSIDE - SAVED // 2 - 2 - step * n
        yield element(
            "g", tooltip(title(plant)), icon_or("any-plant", "plants", plant, x, 20, SAVED)
        )


def _in_words(player: Player) -> Iterator[str]:
    yield _.plural("{n} Time card", "{n} Time cards", player.time)
    yield _.plural("{n} plant", "{n} plants", len(player.plants))
    if owned := player.crystals + player.objects:
        yield str(Things(owned))
    if player.hand:
        yield _("in hand, {cards}", cards=all_of(map(card_name, player.hand)))
