"""Each seat's chance of winning: the house has to be finished, and the other player outscored."""

from collections.abc import Sequence
from math import exp, sqrt
from typing import Final

from ..rules.components import Components
from ..rules.rules import EdAndWolfRules
from ..rules.state import Player, Table
from .features import rows
from .network import Network, trained
from .prospects import time_left, time_to_explore, time_to_room

TIME_FOR_A_TILE: Final = 1.25
TRUST: Final = 0.75
"""How far a player counts on the other to finish the house."""
HASTE: Final = 0.02
"""What each step still to go to Ed's room takes off, so that the trip is not left to the last."""


def evaluate(
    rules: EdAndWolfRules, table: Table, network: Network | None = None
) -> Sequence[float]:
    box, (ed, wolf) = rules.components, table.players
    lead = _logistic((network or trained()).log_odds(*rows(box, table)))
    if rules.options.must_reach_room:
        by_ed, by_wolf = _reaches_room(box, table, ed), _reaches_room(box, table, wolf)
        return by_ed * (1 - by_wolf * (1 - lead)), by_wolf * (1 - by_ed * lead)
    if not table.stack:
        return lead, 1 - lead
    by_ed, by_wolf = _finishes(box, table, ed), _finishes(box, table, wolf)
    return (
        lead * (1 - (1 - by_ed) * (1 - TRUST * by_wolf)),
        (1 - lead) * (1 - (1 - by_wolf) * (1 - TRUST * by_ed)),
    )


def _finishes(box: Components, table: Table, player: Player) -> float:
    """The chance that one player could lay all the tiles that are left."""
    if player.is_out:
        return 0
    is_laying = player is table.player() and table.task in ("tile", "place")
    tiles = len(table.stack)
    need = TIME_FOR_A_TILE * tiles + (0 if is_laying else time_to_explore(box, table, player))
    return _is_enough(time_left(table, player) + 0.5 * is_laying - need, tiles)


def _reaches_room(box: Components, table: Table, player: Player) -> float:
    if player.has_reached_room or player.is_out:
        return player.has_reached_room
    if table.stack:
        return _finishes(box, table, player) * (1 - 3 * HASTE)
    need = time_to_room(table, player)
    return _is_enough(time_left(table, player) + 0.5 - need, need) * max(0.5, 1 - HASTE * need)


def _is_enough(spare_time: float, steps: int) -> float:
    """Cards take time away, and the more so on a longer trip."""
    return _logistic(spare_time / (0.35 + 0.45 * sqrt(steps)))


def _logistic(x: float) -> float:
    return 1 / (1 + exp(-max(x, -50)))
