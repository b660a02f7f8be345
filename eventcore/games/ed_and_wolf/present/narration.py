"""Events as sentences. A card or an object explains itself whenever it appears."""

from collections.abc import Iterator, Sequence

from eventcore import Event, Names, Result
from eventcore.rules.presentation import Presentation

from ..catalogue import _
from ..rules import events as e
from ..rules import thing_names as called
from ..rules.rules import EdAndWolfRules
from ..rules.state import EdAndWolfTable
from .move_words import word
from .summary import summary


class Narration(Presentation[EdAndWolfTable], EdAndWolfRules):
    turn_event = e.TurnBegan

    def narrate(self, event: Event, names: Names) -> str:
        if isinstance(event, Result):
            return outcome(event, names)
        values = dict(_spoken(event, names))
        return _walking(event, values) or _cards(event, values) or _belongings(event, values)

    def verdict(self, table: EdAndWolfTable, names: Names) -> str:
        assert table.result
        saved = ", ".join(f"{names[n]} {len(p.plants)}" for n, p in enumerate(table.players, 1))
        return outcome(table.result, names) + " " + _("Plants saved: {counts}.", counts=saved)

    def sum_up(self, events: Sequence[Event], names: Names) -> str:
        return summary(events)


def _spoken(event: Event, names: Names) -> Iterator[tuple[str, object]]:
    """An event's fields as words, for the sentences below to pick from."""
    for field in event.__struct_fields__:
        value = getattr(event, field)
        match field:
            case "seat":
                yield "name", names[value]
            case "tile" | "first" | "second" | "start":
                yield field, called.tile_name(value)
            case "colour" | "gave" | "took" | "bench":
                yield from [
                    (field, called.COLOUR_NAMES[value]),
                    ("crystal", called.CRYSTAL_NAMES[value]),
                ]
            case "card":
                yield from [(field, called.card_name(value)), ("effect", called.card_effect(value))]
            case "object" if value:
                yield from [(field, called.OBJECT_NAMES[value]), ("power", called.POWERS[value])]
            case "plant" | "direction":
                yield field, word(value)
            case "paid" | "cost" | "without":
                yield field, called.Things(value)
            case _:
                yield field, value


def _walking(event: Event, values: dict[str, object]) -> str:
    match event:
        case e.TableLaid():
            return _.plural(
                "Ed and Wolf start at {start}, with {n} Time card each.",
                "Ed and Wolf start at {start}, with {n} Time cards each.",
                len(event.cards),
                **values,
            )
        case e.TurnBegan():
            return _("It is {name}'s turn.", **values)
        case e.TurnLost():
            return _("{name} loses this turn.", **values)
        case e.WentOut(plants=0):
            return _("{name} is out of time, without a plant.", **values)
        case e.WentOut():
            return _.plural(
                "{name} is out of time, with {n} plant.",
                "{name} is out of time, with {n} plants.",
                event.plants,
                **values,
            )
        case e.Explored():
            return _("{name} explores.", **values)
        case e.TileDrawn():
            return _("{name} finds {tile}.", **values)
        case e.TilePlaced():
            return _("Now {tile} is on the table.", **values)
        case e.Walked():
            return _("{name} walks {direction}, into {tile}.", **values)
        case e.Hurried():
            return _("{name} hurries {direction}, into {tile}.", **values)
        case e.Flew():
            return _("{name} flies with Bertha and lands in {tile}.", **values)
        case e.Stayed():
            return _("{name} has no way to go, and stays.", **values)
        case e.StepsBegan():
            return _("{name} may take {steps} extra steps.", **values)
        case e.Stopped():
            return _("{name} stops there.", **values)
        case e.TilesSwapped():
            return _("Now {first} and {second} have changed places.", **values)
    return ""


def _cards(event: Event, values: dict[str, object]) -> str:
    match event:
        case e.Drew():
            return _("{name} draws a Time card.", **values)
        case e.CardDrawn():
            return _("It is {card}: {effect}.", **values)
        case e.TimeLost(cause="toll"):
            return _.plural(
                "{name} pays a toll of {n} Time card.",
                "{name} pays a toll of {n} Time cards.",
                event.cards,
                **values,
            )
        case e.TimeLost():
            return _.plural(
                "{name} loses {n} Time card.", "{name} loses {n} Time cards.", event.cards, **values
            )
        case e.Protected(object=None):
            return _("{name} has no object to lose.", **values)
        case e.Protected():
            return _("{name} is safe, having {object}.", **values)
        case e.HazardMet():
            return _("{name} has to choose.", **values)
        case e.SkipChosen():
            return _("{name} will lose a turn.", **values)
        case e.ThiefCame():
            return _("{name} needs to roll {strength} or more.", **values)
        case e.DieRolled(escaped=True):
            return _("The die shows {pips}, and the thief runs off.", **values)
        case e.DieRolled():
            return _("The die shows {pips}, which is too low.", **values)
        case e.SearchBegan():
            return _("{name} looks through the discard pile.", **values)
        case e.CardRevealed():
            return _("One of the unseen discards is {card}.", **values)
        case e.CardReused():
            return _("{name} picks {card}: {effect}.", **values)
    return ""


def _belongings(event: Event, values: dict[str, object]) -> str:
    match event:
        case e.CrystalGained():
            return _("{name} gets {crystal} ({colour}).", **values)
        case e.CrystalMissed():
            return _("The supply has no {colour} crystal for {name}.", **values)
        case e.CrystalReturned():
            return _("{name} returns a {colour} crystal.", **values)
        case e.SwapsBegan():
            return _("{name} may swap {swaps} crystals.", **values)
        case e.Swapped():
            return _("{name} swaps a {gave} crystal for a {took} one.", **values)
        case e.ObjectBought():
            return _("{name} buys {object} ({power}) for {paid}.", **values)
        case e.ObjectUsed():
            return _("{name} uses {object}.", **values)
        case e.ObjectDemanded():
            return _("{name} has to give up an object.", **values)
        case e.ObjectSurrendered():
            return _("{name} puts {object} back in the suitcase.", **values)
        case e.PlantShown():
            return _("A plant is turned up: {plant}, for {cost}.", **values)
        case e.PlantSaved(without=()):
            return _("{name} saves a plant: {plant}!", **values)
        case e.PlantSaved():
            return _(
                "{name} saves a plant: {plant}! A Brilliant experiment stands in for {without}.",
                **values,
            )
        case e.FreePlantEarned():
            return _("{name} spent the last Time card in Ed's room: a free plant!", **values)
        case e.RescueBegan():
            return _("{name} picks the free plant.", **values)
        case e.PlantRescued():
            return _("{name} rescues a plant for free: {plant}!", **values)
    return ""


def outcome(result: Result, names: Names) -> str:
    if result.winners:
        return _("{name} wins!", name=names[result.winners[0]])
    if result.kind == "draw":
        return _("Both saved as many plants, so it is a draw.")
    return _("Time ran out before Ed's room was found, so both lose.")
