"""Estimates each seat's chance that the house is finished and that it saves more plants."""

from collections.abc import Sequence
from functools import cache
from math import exp, sqrt
from typing import TYPE_CHECKING, Final

from eventcore.rules.strategy import Strategy

from ..rules.components import Components
from ..rules.rules import EdAndWolfRules
from ..rules.state import EdAndWolfTable, Player
from .features import rows
from .prospects import time_left, time_to_explore, time_to_room

if TYPE_CHECKING:
    from .network import Network

TIME_FOR_A_TILE: Final = 1.25
TRUST: Final = 0.75
"""How far a player counts on the other to finish the house."""
HASTE: Final = 0.02
"""Each step still to go to Ed's room lowers the chance by this, so that bots set out early."""


class Evaluation(Strategy[EdAndWolfTable], EdAndWolfRules):
    def evaluate(self, table: EdAndWolfTable, network: "Network | None" = None) -> Sequence[float]:
        box, (ed, wolf) = self.components, table.players
        lead = _logistic((network or _trained()).log_odds(*rows(box, table)))
        if self.options.must_reach_room:
            by_ed, by_wolf = reaches_room(box, table, ed), reaches_room(box, table, wolf)
            return by_ed * (1 - by_wolf * (1 - lead)), by_wolf * (1 - by_ed * lead)
        if not table.stack:
            return lead, 1 - lead
        by_ed, by_wolf = _finishes(box, table, ed), _finishes(box, table, wolf)
        return (
            lead * (1 - (1 - by_ed) * (1 - TRUST * by_wolf)),
            (1 - lead) * (1 - (1 - by_wolf) * (1 - TRUST * by_ed)),
        )


@cache
def _trained() -> "Network":
    from .network import trained  # It needs NumPy, which is slow to import.

    return trained()


def _finishes(box: Components, table: EdAndWolfTable, player: Player) -> float:
    """The chance that one player could lay all the tiles that are left."""
    if player.is_out:
        return 0
    is_laying = player is table.player() and table.task in ("tile", "place")
    tiles = len(table.stack)
    need = TIME_FOR_A_TILE * tiles + (0 if is_laying else time_to_explore(box, table, player))
    return _is_enough(time_left(table, player) + 0.5 * is_laying - need, tiles)


def reaches_room(box: Components, table: EdAndWolfTable, player: Player) -> float:
    """The chance that a player gets to Ed's room in time, laying any tiles that are left."""
    if player.has_reached_room or player.is_out:
        return player.has_reached_room
    if table.stack:
        return _finishes(box, table, player) * (1 - 3 * HASTE)
    need = time_to_room(table, player)
    return _is_enough(time_left(table, player) + 0.5 - need, need) * max(0.5, 1 - HASTE * need)


def _is_enough(spare_time: float, steps: int) -> float:
    """The chance of arriving in time. A longer trip risks more cards that take time away."""
    return _logistic(spare_time / (0.35 + 0.45 * sqrt(steps)))


def _logistic(x: float) -> float:
    return 1 / (1 + exp(-max(x, -50)))
