"""An opponent for a first game."""

from typing import Final

from eventcore.bots.builtin.greedy import appeals
from eventcore.bots.protocol import Bot, Turn
from eventcore.rules.values import Move

SLIPS: Final = 0.15


class EasyBot(Bot):
    """Looks no further than its own move, and now and then settles for the second best."""

    name = "easy"

    def choose(self, turn: Turn) -> Move:
        if len(turn.legal) == 1:
            return turn.legal[0]
        random = turn.random()
        weighed = sorted(appeals(turn), key=lambda pair: (-pair[0], random.random()))
        best, *others = (move for _appeal, move in weighed)
        return others[0] if others and turn.random().random() < SLIPS else best


BOT = EasyBot
