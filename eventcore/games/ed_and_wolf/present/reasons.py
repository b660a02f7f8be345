"""Why a hint likes a move: what its line of play gains and costs, and which plant is then next."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from eventcore import Event
from eventcore.rules.presentation import Presentation
from eventcore.translation import all_of

from ..ai.prospects import is_on_course
from ..catalogue import _
from ..rules import events as e
from ..rules.actions.plants import missing, saves
from ..rules.components import EDS_ROOM, Components, Object
from ..rules.rules import EdAndWolfRules
from ..rules.state import EdAndWolfTable, Player
from ..rules.thing_names import OBJECT_NAMES, POWERS, Things, card_name, plant_count, time_cards
from .move_words import word


class HintReasons(Presentation[EdAndWolfTable], EdAndWolfRules):
    def hint_reason(
        self, table: EdAndWolfTable, events: Sequence[Event], after: EdAndWolfTable
    ) -> str:
        before, player = table.player(), after.players[table.seat - 1]
        parts = [*_steps(self.components, table, events)]
        if self.options.must_reach_room and player.has_reached_room and not before.has_reached_room:
            parts.append(_("reaches Ed's room"))
        elif player.time <= 4 and is_on_course(after, table.seat):
            parts.append(_("keeps you on course for the free plant in Ed's room"))
        if not player.is_out and (outlook := _outlook(self.components, after, before, player)):
            parts.append(outlook)
        return all_of(dict.fromkeys(parts)) if parts else _("brings no plant nearer")


def _steps(box: Components, table: EdAndWolfTable, events: Sequence[Event]) -> Iterator[str]:
    """Tells the events in order. Several gains or swaps in a row are told as one.

    The first event is the move itself, which the player has just read, so only its point is told.
    """
    yield from filter(None, [_point(box, table, events)])
    deeds = [each for each in events[1:] if not isinstance(each, e.Walked | e.Hurried)]
    for kind, run in groupby(deeds, type):
        alike = [*run]
        if kind is e.CrystalGained:
            colours = [each.colour for each in alike if isinstance(each, e.CrystalGained)]
            yield _("gets {things}", things=Things(colours))
        elif kind is e.Swapped:
            swaps = [
                _("{gave} for {took}", gave=Things([each.gave]), took=Things([each.took]))
                for each in alike
                if isinstance(each, e.Swapped)
            ]
            yield _("lets you swap {swaps}", swaps=_(", then ").join(swaps))
        else:
            yield from filter(None, (_deed(box, table, each) for each in alike))


def _point(box: Components, table: EdAndWolfTable, events: Sequence[Event]) -> str:
    """What the move itself is good for, beyond what its words say."""
    player, rival = table.player(), table.players[2 - table.seat]
    match event := events[0]:
        case e.PlantSaved() if _is_contested(box, table, event.plant):
            return _("takes it before your rival can")
        case e.PlantSaved() | e.PlantRescued():
            mine, theirs = plant_count(len(player.plants) + 1), len(rival.plants)
            return _("gives you {plants} to your rival's {n}", plants=mine, n=theirs)
        case e.ObjectBought() if plant := _wanting(box, table, event.object):
            return _("helps to pay for the {plant}", plant=word(plant))
        case e.ObjectBought():
            return _("gives you its power ({power})", power=POWERS[event.object])
        case e.SkipChosen():
            return _("keeps your crystals")
        case e.CrystalReturned():
            return _("keeps your next turn")
        case e.ObjectSurrendered() if kept := [*missing(player.objects, (event.object,))]:
            return _("keeps {things}", things=Things(kept))
        case e.Drew():
            return _("shows your Time card before you spend anything")
        case e.TurnBegan() if event.seat != table.seat and _holds_back(box, table, events):
            return _("turns up no new plant for your rival")
        case e.TurnBegan() | e.TurnLost() | e.WentOut() | e.Stopped():
            return _("keeps what you have for later") if player.time else _("gains nothing more")
        case e.Explored() | e.Flew() | e.TimeLost():
            return _deed(box, table, event)
    return ""


def _deed(box: Components, table: EdAndWolfTable, event: Event) -> str:
    """What follows from the move, or nothing."""
    match event:
        case e.PlantSaved() if _is_contested(box, table, event.plant):
            return _("lets you save the {plant} before your rival can", plant=word(event.plant))
        case e.PlantSaved() | e.PlantRescued():
            return _("lets you save the {plant}", plant=word(event.plant))
        case e.FreePlantEarned():
            return _("earns the free plant")
        case e.ObjectBought():
            return _("lets you buy {object}", object=OBJECT_NAMES[event.object])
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
            return _("lets you play {card} again", card=card_name(event.card))
    return ""


def _is_contested(box: Components, table: EdAndWolfTable, plant: str) -> bool:
    rival = table.players[2 - table.seat]
    return not rival.is_out and _short(box, rival, plant) <= 1


def _holds_back(box: Components, table: EdAndWolfTable, events: Sequence[Event]) -> bool:
    """Whether the turn just ends, with a plant that could have been saved."""
    return len(events) == 1 and bool(table.unseen_plants and saves(box, table))


def _wanting(box: Components, table: EdAndWolfTable, object: Object) -> str | None:
    return next((plant for plant in table.display if object in box.plants[plant]), None)


def _outlook(box: Components, table: EdAndWolfTable, before: Player, player: Player) -> str:
    """Says how near the nearest plant is, if the player has come nearer or has saved another."""
    plants = [
        each
        for each in table.display
        if player.plants != before.plants
        or _short(box, player, each) < max(1, _short(box, before, each))
    ]
    if not plants:
        return _setback(box, table, before, player)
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


def _setback(box: Components, table: EdAndWolfTable, before: Player, player: Player) -> str:
    """Says if the plant that was nearest is now further off."""
    nearest = min(table.display, key=lambda each: _short(box, before, each), default=None)
    if nearest and _short(box, player, nearest) > max(0, _short(box, before, nearest)):
        return _("takes you further from the {plant}", plant=word(nearest))
    return ""


def _short(box: Components, player: Player, plant: str) -> int:
    lacking = missing(box.plants[plant], player.crystals + player.objects)
    return len(lacking) - player.hand.count("brilliant")
