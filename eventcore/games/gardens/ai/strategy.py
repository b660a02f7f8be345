"""How `greedy` plays Gardens."""

from eventcore import Move

from ..rules.components import PIECES
from ..rules.moves import Cloud, Grow, Sow, Take
from ..rules.rules import GardensRules
from ..rules.state import Table


def appeal(rules: GardensRules, table: Table, move: Move) -> float:
    """Always tend, biggest piece first; rain on your own side; take the least work."""
    match move:
        case Grow():
            return 2 + PIECES.index(move.piece)
        case Sow():
            return 1
        case Cloud():
            wet = rules.rained_on(table, move.garden)
            friends = len(wet) if rules.cooperative else int(table.seat in wet)
            return len(rules.seats) * friends - (len(wet) - friends)
        case Take():
            return -PIECES.index(move.piece)
        case _:
            return 0
