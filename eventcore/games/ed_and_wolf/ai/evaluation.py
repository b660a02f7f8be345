"""Each seat's chance of winning: the house has to be finished, and the other player outscored.

The weights are a logistic fit to bots' games; scripts/fit_evaluation.py makes them.
"""

from collections.abc import Sequence
from math import exp, sqrt
from operator import mul
from typing import Final

from ..rules.components import Components
from ..rules.rules import EdAndWolfRules
from ..rules.state import Player, Table
from .prospects import is_on_course, shortfalls, time_to_explore

WEIGHTS: Final = (
    1.76, 0.47, -0.12, 0.31, 0.52, 0.18, -0.02, 0.23, 0.31,
    0.39, -0.03, 0.14, 2.74, 0.24, -0.01, -0.23, 0.02,
)  # fmt: skip

TIME_FOR_A_TILE: Final = 1.25
TRUST: Final = 0.75
"""How far a player counts on the other to finish the house."""


def evaluate(rules: EdAndWolfRules, table: Table) -> Sequence[float]:
    box, (ed, wolf) = rules.components, table.players
    lead = _logistic(sum(map(mul, WEIGHTS, features(rules, table)[0])))
    if rules.options.must_reach_room and not table.stack:
        reaches = [p.has_reached_room or min(0.9, p.time / 8) for p in table.players]
        lead = reaches[0] * (1 - reaches[1] * (1 - lead))
    if not table.stack:
        return lead, 1 - lead
    by_ed, by_wolf = _finishes(box, table, ed), _finishes(box, table, wolf)
    return (
        lead * (1 - (1 - by_ed) * (1 - TRUST * by_wolf)),
        (1 - lead) * (1 - (1 - by_wolf) * (1 - TRUST * by_ed)),
    )


def _finishes(box: Components, table: Table, player: Player) -> float:
    """The chance that one player could lay all the tiles that are left."""
    is_moving = player is table.player()
    is_laying = is_moving and table.task in ("tile", "place")
    tiles = len(table.stack)
    if player.is_out:
        return 0
    time = player.time - (is_moving and (table.step == "draw" or table.task == "card"))
    need = TIME_FOR_A_TILE * tiles + (0 if is_laying else time_to_explore(box, table, player))
    return _logistic((time + 0.5 * is_laying - need) / (0.35 + 0.45 * sqrt(tiles)))


def features(rules: EdAndWolfRules, table: Table) -> list[list[float]]:
    """Ed's assets less Wolf's. A lead counts for more the less time there is to catch up."""
    box, (ed, wolf) = rules.components, table.players
    scale = 1 / sqrt(1 + 0.25 * (ed.time + wolf.time))
    both = zip(_assets(box, table, 1), _assets(box, table, 2), strict=True)
    return [[scale * (first - second) for first, second in both]]


def _assets(box: Components, table: Table, seat: int) -> list[float]:
    player, is_moving = table.players[seat - 1], table.seat == seat
    if player.is_out:
        return [len(player.plants), *[0] * 16]
    task = table.task if is_moving else None
    has_walked = is_moving and (table.step == "draw" or task == "card")
    steps = player.time - has_walked if player.time else is_moving and table.step == "walk"
    # Things are worth only what there is time, and there are plants, left to turn them into.
    plants_left = min(1, (len(table.display) + len(table.unseen_plants)) / (1 + steps / 2.5))
    horizon = min(1, 0.15 + steps / 5) * plants_left
    nearest, second, *_rest = [*shortfalls(box, table, player), 9, 9]
    wanted = {item for plant in table.display for item in box.plants[plant]}
    fresh = len(player.objects) - len(player.used)
    return [
        len(player.plants) + (player.has_free_plant and bool(table.display)),
        steps * plants_left,
        min(steps, 3) * plants_left,
        min(len(player.crystals), 7) * horizon,
        len(wanted.intersection(player.objects)) * horizon,
        len(player.objects) * horizon,
        fresh * horizon,
        player.hand.count("brilliant") * horizon,
        ("bertha" in player.hand) * plants_left,
        (nearest == 0) * (1 if is_moving else 0.7) * (1 if steps else 0.6),
        max(0, 3 - nearest) * horizon,
        max(0, 3 - second) * horizon,
        is_on_course(table, seat) * bool(table.display) / (1 + steps),
        table.left * plants_left if task == "steps" else 0,
        table.left * horizon if task == "swaps" else 0,
        (task in ("die", "surrender")) * horizon,
        is_moving * (table.step == "walk") - player.turns_to_lose,
    ]


def _logistic(x: float) -> float:
    return 1 / (1 + exp(-max(x, -50)))
