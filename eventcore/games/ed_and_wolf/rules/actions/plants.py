"""Saving plants."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from eventcore import Event, Rules, decides

from .. import events as e
from .. import moves as m
from .. import refusals
from ..components import COLOURS, OBJECTS, Components, Item, bits
from ..state import EdAndWolfTable


class Plants(Rules[EdAndWolfTable]):
    components: Components

    @decides
    def save(self, table: EdAndWolfTable, move: m.Save) -> list[Event]:
        player = table.player()
        if move.plant not in table.display:
            raise refusals.not_on_display()
        if len(move.without) > player.hand.count("brilliant"):
            raise refusals.no_brilliant_card()
        due = missing(self.components.plants[move.plant], move.without)
        if lacking := missing(due, player.crystals + player.objects):
            raise refusals.lacking(lacking)
        due.sort()
        crystals = tuple([item for item in due if item in COLOURS])
        objects = tuple([item for item in due if item in OBJECTS])
        return [e.PlantSaved(table.seat, move.plant, crystals, objects, move.without)]

    @decides
    def turn_plant(self, table: EdAndWolfTable, move: m.TurnPlant) -> list[Event]:
        if move.plant not in table.unseen_plants:
            raise refusals.already_seen()
        return [e.PlantShown(move.plant, self.components.plants[move.plant])]


def missing(cost: Iterable[Item], owned: Iterable[Item]) -> list[Item]:
    """The part of `cost` that `owned` does not cover."""
    left = [*cost]
    for item in owned:
        if item in left:
            left.remove(item)
    return left


def ways_to_save(plant: str, cost: tuple[Item, ...], brilliant_cards: int) -> Iterator[m.Save]:
    for covered in range(min(brilliant_cards, len(cost)) + 1):
        for without in dict.fromkeys(combinations(sorted(cost), covered)):
            yield m.Save(plant, without)


def saves(box: Components, table: EdAndWolfTable) -> list[m.Save]:
    player, costs = table.player(), box.cost_bits
    unowned = ~(bits(player.crystals) | bits(player.objects))
    brilliant_cards = player.hand.count("brilliant")
    moves: list[m.Save] = []
    for plant in table.display:
        if (lacking := costs[plant] & unowned).bit_count() <= brilliant_cards:
            moves += _ways_despite(lacking, plant, box.plants[plant], brilliant_cards)
    return moves


@lru_cache(maxsize=1 << 12)
def _ways_despite(
    lacking: int, plant: str, cost: tuple[Item, ...], brilliant_cards: int
) -> list[m.Save]:
    ways = ways_to_save(plant, cost, brilliant_cards)
    return [way for way in ways if not lacking & bits((*missing(cost, way.without),))]
