"""A panel for each player, with everything that they own."""

from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from eventcore.language import all_of, remembered
from eventcore.present.markup import drawn_once, drawn_together, together
from eventcore.present.svg import SEAT_COLOURS, element, group, target

from ...catalogue import _
from ...rules.components import COLOURS, Colour
from ...rules.state import Player, Table
from ...rules.words import Things, card_name
from .art import icon, icon_or
from .lettering import FADED, INK, line, title
from .parts import (
    PAPER,
    RULE,
    SLOT,
    Block,
    Panel,
    card_face,
    deck,
    figure,
    item,
    object_slot,
    panel,
    plate,
    rows,
    tooltip,
)


def belongings(table: Table, seat: int, name: str) -> Panel:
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
        _who(seat, name, status, len(player.plants), is_moving=is_moving, has_won=has_won),
        mark(deck(299, 10, player.time), "draw"),
    ]
    things = [
        mark(object_slot(each, used=_("used") if each in player.used else ""),
             f"use {each}", f"surrender {each}")
        for each in player.objects
    ]  # fmt: skip
    plays = {"bertha": ["fly"], "brilliant": [f"save {plant} without" for plant in to_save]}
    things += [mark(group(8, 0, card_face(card)), *plays[card]) for card in player.hand]
    return panel(
        f"{name}: {'; '.join(filter(None, [status, *_in_words(player)]))}",
        Block(80, header),
        _purse(player.crystals, is_moving=is_moving),
        rows(things, *SLOT),
        rows([*map(_saved, player.plants)], 42, 44),
        fill="#fff3c4" if has_won else PAPER,
        border=SEAT_COLOURS[seat - 1] if is_moving or has_won else RULE,
    )


def _mark(is_moving: bool, thing: Element, *moves: str) -> Element:
    """The same moves are legal whoever's things they are drawn on."""
    return target(thing, *moves) if is_moving and moves else thing


@drawn_together
def _who(
    seat: int, name: str, status: str, plants: int, *, is_moving: bool, has_won: bool
) -> list[Element]:
    status_line = line(68, 55, status, 166, 13, fill=FADED)
    return [
        figure(seat, 36, 40, 48),
        *[icon("pieces", "crown", 36, 15, 24)] * has_won,
        line(68, 36, name, 166, 16, bold=True, fill=SEAT_COLOURS[seat - 1]),
        group(0, 0, status_line, data_prompt="") if is_moving else status_line,
        icon("pieces", "sprout", 264, 28, 28),
        line(264, 63, plants, 40, 20, bold=True, centred=True),
    ]


@remembered
def _purse(crystals: tuple[Colour, ...], *, is_moving: bool) -> Block:
    heaps = [
        _mark(is_moving, _crystals(each, crystals.count(each)), f"swap {each}", f"return {each}")
        for each in COLOURS
    ]
    height, parts = rows(heaps, 85, 50)
    return Block(height, [together(parts)])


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


@drawn_once
def _crystals(colour: Colour, count: int) -> Element:
    crystal = item(colour, 24, 23, 32)
    if not count:
        crystal.set("opacity", ".3")
    number = line(60, 30, count, 32, 20, bold=count > 0, centred=True, fill=INK if count else FADED)
    return plate(81, 46, tooltip(title(colour)), crystal, number)


@drawn_once
def _saved(plant: str) -> Element:
    return element("g", tooltip(title(plant)), icon_or("any-plant", "plants", plant, 20, 23, 38))


def _in_words(player: Player) -> Iterator[str]:
    yield _.plural("{n} Time card", "{n} Time cards", player.time)
    yield _.plural("{n} plant", "{n} plants", len(player.plants))
    if owned := player.crystals + player.objects:
        yield str(Things(owned))
    if player.hand:
        yield _("in hand, {cards}", cards=all_of(map(card_name, player.hand)))
