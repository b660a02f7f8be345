"""Why a hint likes a move: what its line of play gains and costs, and which plant is then next."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from eventcore import Event
from eventcore.language import all_of

from ..catalogue import _
from ..rules import events as e
from ..rules.actions.plants import missing, saves
from ..rules.components import EDS_ROOM, Components, Object
from ..rules.rules import EdAndWolfRules
from ..rules.state import Player, Table
from ..rules.words import OBJECT_NAMES, POWERS, Things, card_name, time_cards
from .vocabulary import word


def reason(
    rules: EdAndWolfRules, table: Table, events: Sequence[Event], after: Table, is_on_course: bool
) -> str:
    """`is_on_course` says whether the last Time card will then be spent in Ed's room."""
    before, player = table.player(), after.players[table.seat - 1]
    parts = [*_steps(rules.components, table, events)]
    if rules.options.must_reach_room and player.has_reached_room and not before.has_reached_room:
        parts.append(_("reaches Ed's room"))
    elif is_on_course and player.time <= 4:
        parts.append(_("keeps you on course for the free plant in Ed's room"))
    if not player.is_out and (outlook := _outlook(rules.components, after, before, player)):
        parts.append(outlook)
    return all_of(dict.fromkeys(parts)) if parts else ""


def _steps(box: Components, table: Table, events: Sequence[Event]) -> Iterator[str]:
    """In the order in which they happen, with gains or swaps in a row told as one."""
    deeds = [each for each in events if not isinstance(each, e.Walked | e.Hurried)]
    for kind, run in groupby(deeds, type):
        alike: list[Any] = [*run]
        if kind is e.CrystalGained:
            yield _("gets {things}", things=Things([each.colour for each in alike]))
        elif kind is e.Swapped:
            swaps = [
                _("{gave} for {took}", gave=Things([each.gave]), took=Things([each.took]))
                for each in alike
            ]
            yield _("swaps {swaps}", swaps=_(", then ").join(swaps))
        else:
            yield from filter(None, (_deed(box, table, events, each) for each in alike))


def _deed(box: Components, table: Table, events: Sequence[Event], event: Event) -> str:
    """One of the `events` in words, or nothing."""
    rival, first = table.players[2 - table.seat], events[0]
    match event:
        case e.PlantSaved() if not rival.is_out and _short(box, rival, event.plant) <= 1:
            return _("saves the {plant} before your rival can", plant=word(event.plant))
        case e.PlantSaved() | e.PlantRescued():
            return _("saves the {plant}", plant=word(event.plant))
        case e.FreePlantEarned():
            return _("earns the free plant")
        case e.ObjectBought():
            return _purchase(box, table, event.object)
        case e.TimeLost():
            return _("costs {cards}", cards=time_cards(event.cards))
        case e.Explored() if table.stack == (EDS_ROOM,):
            return _("finds Ed's room, without which nobody wins")
        case e.Explored():
            return _("finds a new tile on the way to Ed's room")
        case e.ObjectUsed():
            return _("uses up {object}", object=OBJECT_NAMES[event.object])
        case e.Flew():
            return _("uses up the Bertha card")
        case e.CardReused():
            return _("plays {card} again", card=card_name(event.card))
        case e.SkipChosen():
            return _("keeps your crystals at the price of a turn")
        case e.CrystalReturned():
            return _("keeps your turn at the price of {things}", things=Things([event.colour]))
        case e.ObjectSurrendered():
            return _("gives up {object}", object=OBJECT_NAMES[event.object])
        case e.Drew() if event is first:
            return _("shows your Time card before you do anything else")
        case e.TurnBegan() if event.seat != table.seat and _holds_back(box, table, events):
            return _("turns up no new plant for your rival")
        case e.TurnBegan() | e.TurnLost() | e.WentOut() | e.Stopped() if event is first:
            return _("spends nothing more")
    return ""


def _holds_back(box: Components, table: Table, events: Sequence[Event]) -> bool:
    """Whether the turn just ends, with a plant that could have been saved."""
    return len(events) == 1 and bool(table.unseen_plants and saves(box, table))


def _purchase(box: Components, table: Table, object: Object) -> str:
    name = OBJECT_NAMES[object]
    if plant := next((each for each in table.display if object in box.plants[each]), None):
        return _("buys {object} for the {plant}", object=name, plant=word(plant))
    return _("buys {object} ({power})", object=name, power=POWERS[object])


def _outlook(box: Components, table: Table, before: Player, player: Player) -> str:
    """Of the nearest plant, but not if it is as far away as it was and nothing has been saved."""
    plants = [
        each
        for each in table.display
        if player.plants != before.plants
        or _short(box, player, each) < max(1, _short(box, before, each))
    ]
    if not plants:
        return ""
    plant = min(plants, key=lambda each: _short(box, player, each))
    cost, short = box.plants[plant], _short(box, player, plant)
    lacking = missing(cost, player.crystals + player.objects)
    if short <= 0 and lacking:
        return _("leaves you enough for the {plant} with a Brilliant experiment", plant=word(plant))
    if short <= 0:
        return _("leaves you enough for the {plant}", plant=word(plant))
    if short == len(lacking) == 1:
        return _(
            "leaves the {plant} needing only {things}", plant=word(plant), things=Things(lacking)
        )
    if held := missing(cost, lacking):
        return _("leaves {things} for the {plant}", plant=word(plant), things=Things(held))
    return ""


def _short(box: Components, player: Player, plant: str) -> int:
    lacking = missing(box.plants[plant], player.crystals + player.objects)
    return len(lacking) - player.hand.count("brilliant")
