"""How `greedy` plays Gardens."""

from eventcore import Move
from eventcore.rules.strategy import Strategy

from ..rules.components import PIECES
from ..rules.moves import Cloud, Grow, Sow, Take
from ..rules.rules import GardensRules
from ..rules.state import GardensTable


class Greedy(Strategy[GardensTable], GardensRules):
    def appeal(self, table: GardensTable, move: Move) -> float:
        """It plants the biggest piece it can, rains on its own side, and takes small pieces."""
        match move:
            case Grow():
                return 2 + PIECES.index(move.piece)
            case Sow():
                return 1
            case Cloud():
                wet = self.rained_on(table, move.garden)
                friends = len(wet) if self.cooperative else int(table.seat in wet)
                return len(self.seats) * friends - (len(wet) - friends)
            case Take():
                return -PIECES.index(move.piece)
            case _:
                return 0
