"""An opponent for a first game."""

from typing import Final

from eventcore.bots.builtin.greedy import appeals
from eventcore.bots.protocol import Bot, Turn
from eventcore.bots.search import search
from eventcore.rules.strategy import Strategy
from eventcore.rules.values import Move

SLIPS: Final = 0.15


class EasyBot(Bot):
    """Looks no further than its own move, and now and then settles for the second best."""

    name = "easy"

    def choose(self, turn: Turn) -> Move:
        if len(turn.legal) == 1:
            return turn.legal[0]
        best, *others = _ranked(turn)
        return others[0] if others and turn.random().random() < SLIPS else best


def _ranked(turn: Turn) -> list[Move]:
    game, random = turn.game, turn.random()
    if type(game).appeal is Strategy.appeal and type(game).evaluate is Strategy.evaluate:
        # The game gives no advice, so only a glance ahead tells its moves apart.
        found = search(game, turn.state, random, iterations=1, seat=turn.seat, seen=turn.moves)
        return [candidate.move for candidate in found]
    weighed = sorted(appeals(turn), key=lambda pair: (-pair[0], random.random()))
    return [move for _appeal, move in weighed]


BOT = EasyBot
