"""Moves as menu entries: what each would cost and bring, before it is chosen."""

from collections.abc import Sequence

from eventcore import Move
from eventcore.language import all_of, one_of

from ..catalogue import _
from ..rules import moves as m
from ..rules.actions import objects, walking
from ..rules.components import DIRECTIONS, OBJECTS, Colour, Components
from ..rules.map import edge_facing, turned
from ..rules.state import Table
from ..rules.words import COLOUR_NAMES, EDGE_NAMES, OBJECT_NAMES, POWERS, Things, card_effect
from .vocabulary import word


def describe(box: Components, table: Table, move: Move) -> str:
    match move:
        case m.Go():
            way = walking.exit_of(table, move)
            assert way.beyond
            toll = 0 if table.task else walking.toll(table.player(), way.edge, way.facing)
            return f"{word(way.beyond.name)}: {_toll(toll)}, {_gain(table, way.beyond.bench)}"
        case m.Place():
            face = box.tiles[table.drawn_tile]
            entrance = edge_facing(turned(face.edges, move.rotation), move.direction)
            crossed = [walking.exit_of(table, move).edge, entrance]
            obstacles = [EDGE_NAMES[edge] for edge in crossed if edge != "open"]
            toll_text = _toll(walking.placing_toll(box, table, move))
            reason = f" ({all_of(obstacles)})" if obstacles else ""
            return f"{toll_text}, {_gain(table, face.bench)}{reason}"
        case m.Explore() if walking.next_kind(box, table) == "house":
            return _("lay a new room and step into it")
        case m.Explore():
            return _("lay a new garden tile and step onto it")
        case m.Fly():
            return _gain(table, table.map.named[move.tile].bench)
        case m.Buy() if len(objects.purchases(table)) == len(table.suitcase):
            # With only one way to pay, no step of the menu has told what the object does.
            return describe_group(box, table, ["buy", move.object])
        case m.Buy():
            return _("pay {things}", things=Things([move.first, move.second]))
        case m.Use() | m.Surrender():
            return str(POWERS[move.object])
        case m.Save(without=()):
            return _("pay {things}", things=Things(box.plants[move.plant]))
        case m.Save():
            return _("with a Brilliant experiment")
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


def describe_group(box: Components, table: Table, words: Sequence[str]) -> str:
    match words:
        case ["buy"]:
            return _("an object, for two crystals and your whole turn")
        case ["buy", name, *_paid]:
            object = next(each for each in OBJECTS if each == name)
            wanted = [word(plant) for plant in table.display if object in box.plants[plant]]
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
                each for each in walking.placements(box, table) if each.direction == direction
            ]
            tolls = sorted({walking.placing_toll(box, table, each) for each in options})
            toll = one_of(tolls) if tolls[-1] else 0
            return f"{_toll(toll)}, {_gain(table, box.tiles[table.drawn_tile].bench)}"
    return ""


def attempt(move: Move) -> str:
    match move:
        case m.Buy():
            return _("buy {object}", object=OBJECT_NAMES[move.object])
        case m.Use():
            return _("use {object}", object=OBJECT_NAMES[move.object])
        case m.UseLantern():
            return _("swap those tiles")
        case m.Place():
            return _("place the tile like that")
        case m.Go():
            return _("go {direction}", direction=word(move.direction))
        case m.End():
            return _("end your turn")
        case m.TurnCard() | m.TurnPlant() | m.TurnTile() | m.Die():
            return _("say '{move}'", move=" ".join(map(word, str(move).split())))
    return " ".join(map(word, str(move).split()))


def _toll(cards: int | str) -> str:
    return _("toll {n}", n=cards) if cards else _("no toll")


def _gain(table: Table, colour: Colour) -> str:
    if colour in table.supply:
        return _("+1 {colour}", colour=COLOUR_NAMES[colour])
    return _("no {colour} left", colour=COLOUR_NAMES[colour])
