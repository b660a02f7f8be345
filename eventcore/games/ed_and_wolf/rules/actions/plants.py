"""Saving plants."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from eventcore import Event

from .. import refusals
from ..components import COLOURS, OBJECTS, Components, Item
from ..events import PlantSaved, PlantShown
from ..moves import Save, TurnPlant
from ..state import Table


def missing(cost: Iterable[Item], owned: Iterable[Item]) -> list[Item]:
    """The part of `cost` that `owned` does not cover."""
    left = [*cost]
    for item in owned:
        if item in left:
            left.remove(item)
    return left


def ways_to_save(plant: str, cost: tuple[Item, ...], brilliant_cards: int) -> Iterator[Save]:
    for covered in range(min(brilliant_cards, len(cost)) + 1):
        for without in dict.fromkeys(combinations(sorted(cost), covered)):
            yield Save(plant, without)


def saves(box: Components, table: Table) -> list[Save]:
    player = table.player()
    owned, brilliant = player.crystals + player.objects, player.hand.count("brilliant")
    moves: list[Save] = []
    for plant in table.display:
        cost = box.plants[plant]
        if len(cost) <= len(owned) + brilliant:
            moves += _affordable(plant, cost, owned, brilliant)
    return moves


@lru_cache(maxsize=1 << 15)
def _affordable(
    plant: str, cost: tuple[Item, ...], owned: tuple[Item, ...], brilliant_cards: int
) -> list[Save]:
    lacking = missing(cost, owned)
    if len(lacking) > brilliant_cards:
        return []
    ways = ways_to_save(plant, cost, brilliant_cards)
    return [way for way in ways if not missing(lacking, way.without)]


def save(box: Components, table: Table, move: Save) -> list[Event]:
    player = table.player()
    if move.plant not in table.display:
        raise refusals.not_on_display()
    if len(move.without) > player.hand.count("brilliant"):
        raise refusals.no_brilliant_card()
    due = missing(box.plants[move.plant], move.without)
    if lacking := missing(due, player.crystals + player.objects):
        raise refusals.lacking(lacking)
    crystals = tuple(colour for colour in COLOURS for _each in range(due.count(colour)))
    objects = tuple(object for object in OBJECTS if object in due)
    return [PlantSaved(table.seat, move.plant, crystals, objects, move.without)]


def turn_plant(box: Components, table: Table, move: TurnPlant) -> list[Event]:
    if move.plant not in table.unseen_plants:
        raise refusals.already_seen()
    return [PlantShown(move.plant, box.plants[move.plant])]
