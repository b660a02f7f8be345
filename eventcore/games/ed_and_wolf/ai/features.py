"""A position as small whole numbers, a row for each player, for the evaluation to weigh.

Most moves change little, so each part of a row is remembered by what it depends on.
"""

from functools import lru_cache
from math import sqrt
from typing import Final

from msgspec import Struct

from ..rules.actions.plants import missing
from ..rules.actions.time_cards import EXPERIMENTS, TIME_LOST
from ..rules.actions.walking import next_kind, tolls
from ..rules.components import COLOURS, OBJECTS, Card, Colour, Components, Item, Kind, Object
from ..rules.map import Map
from ..rules.state import PLANTS_ON_DISPLAY, EdAndWolfTable, Player, Step, Task
from .prospects import FAR, is_on_course, shortfall, time_left, time_to_room

Cost = tuple[Item, ...]

WIDTH: Final = 72
GIFTS: Final = (*EXPERIMENTS, "double", "hurry", "brilliant", "bertha")
THEFTS: Final = ("mess", "thief-4", "thief-5", "thief-6")
TASKS: Final = (("tile", "place"), ("card",), ("hazard",), ("die",), ("surrender",))


class Means(Struct, frozen=True):
    """How near a player is to the plants."""

    row: bytes
    shortfalls: tuple[int, ...]
    """How many more crystals each plant on display would take."""
    with_one_more: dict[Colour, int]
    """The smallest shortfall if the player had one more crystal of each colour in turn."""


def rows(box: Components, table: EdAndWolfTable) -> tuple[bytes, bytes]:
    cost_of = box.plants.__getitem__
    shown, to_come = tuple(map(cost_of, table.display)), tuple(map(cost_of, table.unseen_plants))
    of_ed, of_wolf = [
        _means(p.crystals, p.objects, p.hand.count("brilliant"), table.suitcase, shown, to_come)
        for p in table.players
    ]
    kind = next_kind(box, table) if table.stack else None
    return _row(table, 1, of_ed, of_wolf, kind), _row(table, 2, of_wolf, of_ed, kind)


def _row(table: EdAndWolfTable, seat: int, means: Means, rivals: Means, kind: Kind | None) -> bytes:
    player, rival = table.players[seat - 1], table.players[2 - seat]
    turn = (table.step, table.task, table.left) if table.seat == seat else (None, None, 0)
    walks = min(24, max(0, time_left(table, player)))
    lead = _saved(player) - _saved(rival)
    left = len(table.display) + len(table.unseen_plants)
    gaps = min(PLANTS_ON_DISPLAY, left) - len(table.display)
    score = _score(lead, left, player.time + rival.time, gaps, len(table.stack))
    if player.is_out:
        return score.ljust(WIDTH, b"\0")
    free, ways = _ways(table.map, player.tile, player.objects, kind)
    after_a_step = min([means.with_one_more[c] for c in free if c in table.supply], default=FAR)
    here = table.map.named[player.tile].bench
    is_ending = walks <= 6 and not table.stack
    return b"".join([
        score,
        _turn(*turn, walks, min(player.turns_to_lose, 2)),
        means.row,
        _contest(means.shortfalls, rivals.shortfalls),
        _powers(player.objects, player.used, "bertha" in player.hand),
        _deck(player.unseen, player.time),
        ways,
        bytes([
            after_a_step == 0,
            after_a_step <= 1,
            after_a_step < min(means.shortfalls, default=0),
            means.with_one_more[here] == 0,
            is_ending and is_on_course(table, seat),
            is_ending and time_to_room(table, player) <= walks,
        ]),
    ])  # fmt: skip


def _saved(player: Player) -> int:
    return len(player.plants) + (player.has_free_plant and not player.is_out)


@lru_cache(maxsize=1 << 14)
def _score(lead: int, plants_left: int, time: int, gaps: int, tiles: int) -> bytes:
    """A lead counts for more, the fewer plants there is still time to save."""
    ahead, at_stake = min(6, max(0, lead)), min(15, plants_left, time / 3)
    safety = round(10 * ahead / sqrt(1 + at_stake))
    few_left = [plants_left <= n for n in (0, 1, 3)]
    return bytes([1, ahead, safety, min(15, plants_left), *few_left, gaps, min(11, tiles)])


@lru_cache(maxsize=1 << 12)
def _turn(step: Step | None, task: Task | None, left: int, walks: int, to_lose: int) -> bytes:
    return bytes([
        1,
        walks,
        *(walks <= n for n in (0, 1, 2, 4, 8)),
        to_lose,
        *(step == each for each in ("walk", "draw", "end")),
        *(task in each for each in TASKS),
        task in ("reveal", "reuse"),
        left * (task == "steps"),
        left * (task == "swaps"),
    ])  # fmt: skip


@lru_cache(maxsize=1 << 15)
def _means(
    crystals: tuple[Colour, ...],
    objects: tuple[Object, ...],
    brilliant: int,
    suitcase: tuple[Object, ...],
    shown: tuple[Cost, ...],
    to_come: tuple[Cost, ...],
) -> Means:
    standing = [
        _standing(cost, crystals + _among(objects, cost), brilliant, _among(suitcase, cost))
        for cost in shown
    ]
    shortfalls = tuple([short for short, _is_payable, _helps in standing])
    nearest, second, *_rest = [*sorted(shortfalls), FAR, FAR]
    with_one_more = dict.fromkeys(COLOURS, nearest)
    for short, _is_payable, helps in standing:
        for colour in helps:
            with_one_more[colour] = min(with_one_more[colour], short - 1)
    row = bytes([
        min(12, len(crystals)),
        len({*crystals}),
        min(3, brilliant),
        any(is_payable for _short, is_payable, _helps in standing),
        nearest == 0, nearest <= 1, nearest <= 2, nearest <= 3,
        second == 0, second <= 1, second <= 2,
        sum([short < nearest for short in with_one_more.values()]),
        _needed(objects, shown),
        _needed(objects, to_come),
    ])  # fmt: skip
    return Means(row, shortfalls, with_one_more)


@lru_cache(maxsize=1 << 16)
def _standing(
    cost: Cost, owned: tuple[Item, ...], brilliant: int, suitcase: tuple[Object, ...]
) -> tuple[int, bool, tuple[Colour, ...]]:
    """A plant's shortfall, whether it needs no purchase either, and the colours that help."""
    short = shortfall(cost, owned, brilliant, suitcase)
    helps = [c for c in COLOURS if shortfall(cost, (*owned, c), brilliant, suitcase) < short]
    return short, len(missing(cost, owned)) <= brilliant, tuple(helps)


@lru_cache(maxsize=1 << 14)
def _among(objects: tuple[Object, ...], cost: Cost) -> tuple[Object, ...]:
    return tuple([object for object in objects if object in cost])


@lru_cache(maxsize=1 << 12)
def _needed(objects: tuple[Object, ...], costs: tuple[Cost, ...]) -> int:
    return sum(any(object in cost for cost in costs) for object in objects)


@lru_cache(maxsize=1 << 14)
def _contest(own: tuple[int, ...], rivals: tuple[int, ...]) -> bytes:
    """Which of the plants within reach the rival may take first."""
    pairs = [*zip(own, rivals, strict=True)]
    return bytes([
        any(mine == 0 and theirs > 1 for mine, theirs in pairs),
        any(mine == 0 and theirs > 0 for mine, theirs in pairs),
        any(mine <= 1 and theirs > 1 for mine, theirs in pairs),
        any(mine <= 2 and theirs > mine for mine, theirs in pairs),
    ])  # fmt: skip


@lru_cache(maxsize=1 << 12)
def _powers(objects: tuple[Object, ...], used: tuple[Object, ...], may_fly: bool) -> bytes:
    return bytes([len(objects), may_fly, *(o in objects and o not in used for o in OBJECTS)])


@lru_cache(maxsize=1 << 12)
def _deck(unseen: tuple[Card, ...], time: int) -> bytes:
    """How many cards of each sort are still to be drawn, on average, in quarters."""
    counts = [
        sum(card in GIFTS for card in unseen),
        sum(card in THEFTS for card in unseen),
        sum(TIME_LOST.get(card, 0) for card in unseen),
        unseen.count("change-colour"),
        unseen.count("hurry"),
    ]
    return bytes([min(48, round(4 * count * time / max(1, len(unseen)))) for count in counts])


@lru_cache(maxsize=1 << 12)
def _ways(
    map: Map, tile: str, objects: tuple[Object, ...], kind: Kind | None
) -> tuple[frozenset[Colour], bytes]:
    """The colours that are one step away for no toll, and how free the player is to move."""
    costs, free, may_explore = tolls(objects), set(), False
    for way in map.exits(tile).values():
        if not costs[way.edge] + costs[way.facing]:
            if way.beyond:
                free.add(way.beyond.bench)
            elif kind and map.has_site_for(kind, way.cell):
                may_explore = True
    return frozenset(free), bytes([len(free), may_explore, not (free or may_explore)])
