"""How `greedy` plays: it explores, buys for the plants on display, and ends in Ed's room."""

from typing import Final

from msgspec.structs import replace

from eventcore import Move
from eventcore.rules.strategy import Strategy

from ..rules import moves as m
from ..rules.actions.plants import saves
from ..rules.rules import EdAndWolfRules
from ..rules.state import EdAndWolfTable
from .prospects import is_on_course, shortfalls, time_to_explore, time_to_room

PLANT: Final = 20.0
CRYSTAL: Final = 1.0
TIME_CARD: Final = 2.5
NEW_TILE: Final = 8.0
STEP_TO_THE_ROOM: Final = 12.0
"""This counts only with the option that a winner must have reached Ed's room."""
BEST_TO_REUSE: Final = ("hurry", "brilliant", "bertha", "double", "change-colour")


class Greedy(Strategy[EdAndWolfTable], EdAndWolfRules):
    def appeal(self, table: EdAndWolfTable, move: Move) -> float:
        after = self.after(table, move)
        gain = self._worth(after, table.seat) - self._worth(table, table.seat)
        match move:
            case m.Explore():
                return NEW_TILE
            case m.Buy():
                mine = replace(after, seat=table.seat)
                paying = [save.plant for save in saves(self.components, mine) if not save.without]
                completes = any(move.object in self.components.plants[plant] for plant in paying)
                return NEW_TILE + 4 + gain if completes else -PLANT
            case m.Use(object="chalks" | "treasures"):
                return max(self.appeal(after, swap) for swap in self.legal(after)) * 4 - 0.1
            case m.Use():
                return NEW_TILE + 1
            case m.Fly() | m.UseLantern():
                return gain - 3  # Worth keeping for when it does more than fetch a crystal.
            case m.Reuse() if move.card in BEST_TO_REUSE:
                return 4 - BEST_TO_REUSE.index(move.card) / 2
        return gain

    def _worth(self, table: EdAndWolfTable, seat: int) -> float:
        box, player = self.components, table.players[seat - 1]
        worth = PLANT * (len(player.plants) + player.has_free_plant) + TIME_CARD * player.time
        worth += CRYSTAL * (len(player.crystals) + 1.5 * player.hand.count("brilliant"))
        for weight, shortfall in zip((1.5, 0.4, 0.2), shortfalls(box, table, player), strict=False):
            worth -= weight * min(shortfall, 4)
        if table.stack:
            return worth - 2.5 * time_to_explore(box, table, player)
        if self.options.must_reach_room and not player.has_reached_room:
            return worth - STEP_TO_THE_ROOM * (1 + time_to_room(table, player))
        return worth + (PLANT / 2 if is_on_course(table, seat) else 0) / max(1, player.time - 1)
