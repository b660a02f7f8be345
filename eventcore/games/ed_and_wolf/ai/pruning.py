"""The moves that are worth looking at far ahead. Most of the legal ones differ only in detail."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from eventcore import Move
from eventcore.rules.strategy import Strategy

from ..rules import moves as m
from ..rules.actions.walking import placing_toll
from ..rules.components import COLOURS, Colour, Components, Direction, Item, Object
from ..rules.rules import EdAndWolfRules
from ..rules.state import EdAndWolfTable


class Pruning(Strategy[EdAndWolfTable], EdAndWolfRules):
    def idea_of(self, move: Move) -> Hashable:
        """How an object or a plant is paid for is a detail."""
        return move.object if type(move) is m.Buy else move.plant if type(move) is m.Save else move

    def worth_searching(self, table: EdAndWolfTable, legal: Sequence[Move]) -> Sequence[Move]:
        if isinstance(legal[0], m.Place):
            return _cheapest_rotations(self.components, table, legal)
        moves = [
            move for move in legal if type(move) is not m.Buy and type(move) is not m.UseLantern
        ]
        if table.may_buy and len(moves) < len(legal):
            crystals = table.player().crystals
            buys = [
                _buy_for(self.components.plants[plant], crystals, table.suitcase)
                for plant in table.display
            ]
            moves += [buy for buy in dict.fromkeys(buys) if buy and buy in legal]
        return moves


def _cheapest_rotations(
    box: Components, table: EdAndWolfTable, legal: Sequence[Move]
) -> list[Move]:
    best: dict[Direction, tuple[int, Move]] = {}
    for move in legal:
        assert isinstance(move, m.Place)
        toll = placing_toll(box, table, move)
        if move.direction not in best or toll < best[move.direction][0]:
            best[move.direction] = toll, move
    return [move for _toll, move in best.values()]


@lru_cache(maxsize=1 << 14)
def _buy_for(
    cost: tuple[Item, ...], crystals: tuple[Colour, ...], suitcase: tuple[Object, ...]
) -> m.Buy | None:
    """An object that the plant needs, paid with the commonest crystals that it does not."""
    wanted = next((object for object in suitcase if object in cost), None)
    spare = [c for c in COLOURS for _each in range(crystals.count(c) - cost.count(c))]
    if not wanted or len(spare) < 2:
        return None
    price = []
    for _crystal in range(2):
        price.append(max(spare, key=spare.count))
        spare.remove(price[-1])
    return m.Buy(wanted, *sorted(price))
