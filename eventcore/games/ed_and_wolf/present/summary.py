"""A turn in a few words. Crystals come with every step, so they are left to the full story."""

from collections.abc import Sequence

from eventcore import Event

from ..catalogue import _
from ..rules import events as e
from ..rules.thing_names import OBJECT_NAMES, card_name, tile_name
from .move_words import word


def summary(events: Sequence[Event]) -> str:
    """Plants come first, since a narrow window cuts the line short."""
    if all(isinstance(event, e.PlantShown) for event in events):
        return _("turned up the plants")
    ordered = sorted(events, key=lambda event: not isinstance(event, e.PlantSaved | e.PlantRescued))
    return ", ".join(dict.fromkeys(filter(None, (_deed(event, events) for event in ordered))))


def _deed(event: Event, turn: Sequence[Event]) -> str:
    match event:
        case e.PlantSaved() | e.PlantRescued():
            return _("saved {plant}", plant=word(event.plant))
        case e.TileDrawn():
            return _("found {tile}", tile=tile_name(event.tile))
        case e.Walked() | e.Hurried() if e.TileDrawn(event.seat, event.tile) not in turn:
            return _("went to {tile}", tile=tile_name(event.tile))
        case e.Flew():
            return _("flew to {tile}", tile=tile_name(event.tile))
        case e.Stayed():
            return _("stayed")
        case e.TimeLost(cause="toll"):
            return _("toll {n}", n=event.cards)
        case e.CardDrawn():
            return _("drew {card}", card=card_name(event.card))
        case e.CardReused():
            return _("picked {card}", card=card_name(event.card))
        case e.DieRolled():
            return _("rolled {pips}", pips=event.pips)
        case e.SkipChosen():
            return _("will lose a turn")
        case e.CrystalReturned():
            return _("returned a crystal")
        case e.Swapped():
            return _("swapped crystals")
        case e.ObjectBought():
            return _("bought {object}", object=OBJECT_NAMES[event.object])
        case e.ObjectUsed():
            return _("used {object}", object=OBJECT_NAMES[event.object])
        case e.ObjectSurrendered():
            return _("lost {object}", object=OBJECT_NAMES[event.object])
        case e.WentOut():
            return _("ran out of time")
    return ""
