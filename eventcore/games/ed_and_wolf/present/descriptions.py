"""Moves as menu entries: what each would cost and bring, before it is chosen."""

from collections import Counter
from collections.abc import Sequence

from eventcore import Move
from eventcore.rules.presentation import Presentation
from eventcore.translation import all_of, one_of, remembered

from ..catalogue import _
from ..rules import moves as m
from ..rules.actions import objects, walking
from ..rules.actions.plants import missing
from ..rules.components import COLOURS, DIRECTIONS, OBJECTS, Colour, Item
from ..rules.map import edge_facing, turned
from ..rules.rules import EdAndWolfRules
from ..rules.state import EdAndWolfTable
from ..rules.thing_names import COLOUR_NAMES, EDGE_NAMES, POWERS, card_effect
from .move_words import word


class Descriptions(Presentation[EdAndWolfTable], EdAndWolfRules):
    formalities = frozenset([m.END])

    def describe(self, table: EdAndWolfTable, move: Move) -> str:
        match move:
            case m.Go():
                way = walking.exit_of(table, move)
                assert way.beyond
                toll = 0 if table.task else walking.toll(table.player(), way.edge, way.facing)
                return f"{word(way.beyond.name)}: {_toll(toll)}, {_gain(table, way.beyond.bench)}"
            case m.Place():
                face = self.components.tiles[table.drawn_tile]
                entrance = edge_facing(turned(face.edges, move.rotation), move.direction)
                crossed = [walking.exit_of(table, move).edge, entrance]
                obstacles = [EDGE_NAMES[edge] for edge in crossed if edge != "open"]
                toll_text = _toll(walking.placing_toll(self.components, table, move))
                reason = f" ({all_of(obstacles)})" if obstacles else ""
                return f"{toll_text}, {_gain(table, face.bench)}{reason}"
            case m.Explore() if walking.next_kind(self.components, table) == "house":
                return _("lay a new room and step into it")
            case m.Explore():
                return _("lay a new garden tile and step onto it")
            case m.Fly():
                gain = _gain(table, table.map.named[move.tile].bench)
                return _("{gain}; pay the Bertha card", gain=gain)
            case m.Buy() if len(objects.purchases(table)) == len(table.suitcase):
                # With only one way to pay, no step of the menu has told what the object does.
                use = self.describe_group(table, ["buy", move.object])
                return f"{use}; {_price(move)}"
            case m.Buy():
                return _price(move)
            case m.Use() | m.Surrender():
                return str(POWERS[move.object])
            case m.Save(without=()):
                return _("pay {things}", things=_briefly(self.components.plants[move.plant]))
            case m.Save():
                due = missing(self.components.plants[move.plant], move.without)
                cards = [_("{card} card", card=word("brilliant"))] * len(move.without)
                return _("pay {things}", things=", ".join(filter(None, [_briefly(due), *cards])))
            case m.Rescue():
                return _("costs nothing")
            case m.Return():
                return _("lose a crystal, but no turn")
            case m.Reuse():
                return str(card_effect(move.card))
            case m.Stay():
                return _("you have no way to go")
            case m.Draw() if table.player().time == 1:
                return _("turn over your last Time card")
            case m.Draw():
                return _("turn over a Time card; you have {n}", n=table.player().time)
            case m.End():
                return _("finish your turn") if table.player().time else _("finish your last turn")
            case m.Skip():
                return _("lose a turn, but no Time card")
            case m.Stop():
                return _("that is enough")
        return ""

    def describe_group(self, table: EdAndWolfTable, words: Sequence[str]) -> str:
        match words:
            case ["buy"]:
                return _("an object, for two crystals and your whole turn")
            case ["buy", name, *_paid]:
                object = next(each for each in OBJECTS if each == name)
                wanted = [
                    word(plant)
                    for plant in table.display
                    if object in self.components.plants[plant]
                ]
                use = "; " + _("for {plants}", plants=all_of(wanted)) if wanted else ""
                return f"{POWERS[object]}{use}"
            case ["use", "lantern", *_tiles]:
                return _("make two tiles change places")
            case ["use"]:
                return _("one of your objects")
            case ["fly"]:
                return _("to any tile, with the Bertha card")
            case ["save", *_plant]:
                return _("choose how to pay")
            case ["go"]:
                return _("step onto a tile beside yours")
            case ["place", heading]:
                direction = next(each for each in DIRECTIONS if each == heading)
                options = [
                    each
                    for each in walking.placements(self.components, table)
                    if each.direction == direction
                ]
                tolls = sorted(
                    {walking.placing_toll(self.components, table, each) for each in options}
                )
                toll = one_of(tolls) if tolls[-1] else 0
                return (
                    f"{_toll(toll)}, {_gain(table, self.components.tiles[table.drawn_tile].bench)}"
                )
        return ""


@remembered
def _price(move: m.Buy) -> str:
    return _("pay {things} and your turn", things=_briefly([move.first, move.second]))


def _briefly(items: Sequence[Item]) -> str:
    """As in "2 blue, 1 green, keys"."""
    counts = Counter(items)
    crystals = [_crystals(colour, counts[colour]) for colour in COLOURS if counts[colour]]
    return ", ".join([*crystals, *(word(each) for each in OBJECTS if counts[each])])


def _crystals(colour: Colour, n: int) -> str:
    """A text for each colour, since in Spanish it agrees with the number."""
    return {
        "black": _.plural("{n} black", "{n} black", n),
        "blue": _.plural("{n} blue", "{n} blue", n),
        "green": _.plural("{n} green", "{n} green", n),
        "yellow": _.plural("{n} yellow", "{n} yellow", n),
    }[colour]


def _toll(cards: int | str) -> str:
    return _("toll {n}", n=cards) if cards else _("no toll")


def _gain(table: EdAndWolfTable, colour: Colour) -> str:
    if colour in table.supply:
        return _("+1 {colour}", colour=COLOUR_NAMES[colour])
    return _("no {colour} left", colour=COLOUR_NAMES[colour])
