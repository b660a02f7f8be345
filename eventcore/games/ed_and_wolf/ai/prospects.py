"""How far a player is from a plant, or from a place on the map. The bots steer by these."""

from functools import lru_cache
from heapq import heappop, heappush
from typing import Final

from ..rules.actions.plants import missing
from ..rules.actions.walking import BLOCKED, next_kind, tolls
from ..rules.components import COLOURS, EDS_ROOM, Components, Item, Kind, Object
from ..rules.map import Map
from ..rules.state import EdAndWolfTable, Player

FAR: Final = 8
"""How many Time cards away a place counts as being if it cannot be reached."""
OUT_OF_REACH: Final = 6
"""How many crystals an object counts as costing if the other player has it."""


def shortfalls(box: Components, table: EdAndWolfTable, player: Player) -> list[int]:
    """How many more crystals each face-up plant would take, the nearest first."""
    owned, brilliant = player.crystals + player.objects, player.hand.count("brilliant")
    suitcase = table.suitcase
    return sorted([shortfall(box.plants[p], owned, brilliant, suitcase) for p in table.display])


@lru_cache(maxsize=1 << 16)
def shortfall(
    cost: tuple[Item, ...], owned: tuple[Item, ...], brilliant: int, suitcase: tuple[Object, ...]
) -> int:
    lacking = missing(cost, owned)
    # Crystals that the plant does not need can go towards buying an object that it does.
    spare = sum(item in COLOURS for item in missing(owned, cost))
    price = max(0, 2 - spare)
    each = [1 if i in COLOURS else price if i in suitcase else OUT_OF_REACH for i in lacking]
    return sum(sorted(each, reverse=True)[brilliant:])


def time_left(table: EdAndWolfTable, player: Player) -> int:
    """The Time cards left, without the one that this turn's step has spent."""
    is_drawing = player is table.player() and (table.step == "draw" or table.task == "card")
    return player.time - is_drawing


def time_to_explore(box: Components, table: EdAndWolfTable, player: Player) -> int:
    """The Time cards that it takes to lay the next tile, besides that turn's own."""
    return _time_to_site(table.map, player.tile, _passes(player.objects), next_kind(box, table))


def time_to_room(table: EdAndWolfTable, player: Player) -> int:
    return _times(table.map, player.tile, _passes(player.objects)).get(EDS_ROOM, FAR)


@lru_cache(maxsize=1 << 10)
def _passes(objects: tuple[Object, ...]) -> tuple[Object, ...]:
    return tuple(each for each in objects if each in ("bertha", "keys", "trimmer"))


@lru_cache(maxsize=1 << 12)
def _time_to_site(map: Map, start: str, objects: tuple[Object, ...], kind: Kind) -> int:
    costs, best = tolls(objects), FAR
    for name, time in _times(map, start, objects).items():
        if time >= best:
            break
        for way in map.exits(name).values():
            if time + costs[way.edge] < best and map.has_site_for(kind, way.cell):
                best = time + costs[way.edge]
    return best


@lru_cache(maxsize=1 << 12)
def _times(map: Map, start: str, objects: tuple[Object, ...]) -> dict[str, int]:
    """The Time cards that it takes to walk to each tile, the nearest first."""
    costs, times, queue = tolls(objects), {}, [(0, start)]
    while queue:
        time, name = heappop(queue)
        if name not in times:
            times[name] = time
            for way in map.exits(name).values():
                if way.beyond and (toll := costs[way.edge] + costs[way.facing]) < BLOCKED:
                    heappush(queue, (time + 1 + toll, way.beyond.name))
    return times


def is_on_course(table: EdAndWolfTable, seat: int) -> bool:
    """Whether the last Time card would be spent in Ed's room, if no card interferes."""
    player = table.players[seat - 1]
    if player.has_free_plant or not player.time or EDS_ROOM not in table.map.named:
        return False
    has_walked = table.seat == seat and table.step == "draw"
    spare = player.time - has_walked - time_to_room(table, player)
    return spare >= 0 and spare % 2 == 0
