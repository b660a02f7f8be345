"""Events as sentences, and moves as menu entries."""

from collections.abc import Sequence

from eventcore import Event, Move, Names, Result
from eventcore.rules.presentation import Presentation
from eventcore.translation import all_of

from ..catalogue import _
from ..rules import events as e
from ..rules import moves as m
from ..rules.rules import NEXT_SIZE, GardensRules
from ..rules.state import GardensTable
from ..rules.thing_names import A_PIECE, COLOUR_NAMES, GARDEN_NAMES, counted, drops
from .summary import summary


class Narration(Presentation[GardensTable], GardensRules):
    turn_event = e.TurnBegan
    formalities = frozenset([m.END])

    def narrate(self, event: Event, names: Names) -> str:
        name = names.get(getattr(event, "seat", 0), "")
        garden = GARDEN_NAMES.get(getattr(event, "garden", "nw"))
        match event:
            case e.TableLaid():
                return _(
                    "Everyone starts at the pond, in the {garden} garden, "
                    "with the sun in the {sun}.",
                    garden=garden,
                    sun=GARDEN_NAMES[event.sun],
                )
            case e.StoreDealt(seat=None):
                return _(
                    "The shared store has {things}.", things=counted(event.pieces, event.drops)
                )
            case e.StoreDealt():
                return _(
                    "{name} gets {things}.", name=name, things=counted(event.pieces, event.drops)
                )
            case e.PickBegan():
                return _("{name} picks a spare piece.", name=name)
            case e.PieceTaken():
                return _("{name} takes {piece}.", name=name, piece=A_PIECE[event.piece])
            case e.TurnBegan():
                return _("It is {name}'s turn.", name=name)
            case e.Sowed():
                return _("{name} sows a seed in the {garden} garden.", name=name, garden=garden)
            case e.Grew():
                return _(
                    "{name} grows {piece} into {into} in the {garden} garden.",
                    name=name,
                    piece=A_PIECE[event.piece],
                    into=A_PIECE[event.into],
                    garden=garden,
                )
            case e.Spun():
                return _("{name} spins.", name=name)
            case e.ArrowStopped():
                return _arrow(event)
            case e.Walked():
                return _.plural(
                    "{name} walks {n} space, to the {garden} garden.",
                    "{name} walks {n} spaces, to the {garden} garden.",
                    event.steps,
                    name=name,
                    garden=garden,
                )
            case e.SunMoved():
                return _("The sun moves to the {garden} garden.", garden=garden)
            case e.DropGained(source="passing"):
                return _("{name} collects a drop at the pond.", name=name)
            case e.DropGained(source="rain"):
                return _("The rain gives {name} a drop.", name=name)
            case e.DropGained():
                return _("{name} takes a drop.", name=name)
            case e.DropMissed():
                return _("The pond is empty, so {name} gets no drop.", name=name)
            case e.CloudPlaced(left=0):
                return _("{name} puts a cloud over the {garden} garden.", name=name, garden=garden)
            case e.CloudPlaced():
                return _.plural(
                    "{name} puts a cloud over the {garden} garden; {n} is left.",
                    "{name} puts a cloud over the {garden} garden; {n} are left.",
                    event.left,
                    name=name,
                    garden=garden,
                )
            case Result(kind="win", winners=[winner]):
                return _("{name} has planted everything and wins!", name=names[winner])
            case Result(kind="win"):
                return _("Everything is planted. You all win!")
            case _:
                return _("That was the last cloud. Winter wins.")

    def verdict(self, table: GardensTable, names: Names) -> str:
        if not table.result or (self.cooperative and table.result.winners):
            return _("Everything is planted. You all win!")
        left = {seat: counted(table.store(seat).pieces, 0) for seat in names}
        if self.cooperative:
            return _("Winter wins, with {pieces} still to plant.", pieces=left[1])
        winners = table.result.winners
        who = _("{name} wins!", name=names[winners[0]]) if winners else _("Winter wins.")
        others = "; ".join(f"{names[seat]}, {left[seat]}" for seat in names if seat not in winners)
        return f"{who} " + _("Still to plant: {pieces}.", pieces=others) if others else who

    def sum_up(self, events: Sequence[Event], names: Names) -> str:
        return summary(events)

    def describe(self, table: GardensTable, move: Move) -> str:
        numbers = {seat: _("player {seat}", seat=seat) for seat in self.seats}
        return self.describe_by_name(table, move, numbers)

    def describe_by_name(self, table: GardensTable, move: Move, names: Names) -> str:
        match move:
            case m.Take():
                work = ("seed", "sapling", "tree").index(move.piece) + 1
                return _("{drops} to plant", drops=drops(work))
            case m.Sow():
                return _("costs a drop, and plants a seed here")
            case m.Grow():
                return _("costs a drop, and makes it {into}", into=A_PIECE[NEXT_SIZE[move.piece]])
            case m.Spin():
                return _("turn the spinner")
            case m.Cloud() if self.clouds_left(table) == 1:
                return _("the last cloud: winter comes")
            case m.Cloud():
                wet = [
                    _("yourself") if seat == table.seat else names[seat]
                    for seat in self.rained_on(table, move.garden)
                ]
                return _("rain for {who}", who=all_of(wet)) if wet else _("rain for nobody")
            case m.End():
                return _("finish your turn")
            case _:
                return ""


def _arrow(event: e.ArrowStopped) -> str:
    if event.colour is None:
        is_drop = event.action == "drop"
        return _("The arrow shows a drop.") if is_drop else _("The arrow shows a cloud.")
    colour = COLOUR_NAMES[event.colour]
    if event.action == "sun":
        return _("The arrow shows the sun, on {colour}.", colour=colour)
    return _("The arrow shows footprints, on {colour}.", colour=colour)
