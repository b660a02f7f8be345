"""The baseline that every other bot should beat."""

from eventcore.bots.protocol import Bot, Turn
from eventcore.rules.values import Move


class RandomBot(Bot):
    """Picks uniformly among the legal moves."""

    name = "random"

    def choose(self, turn: Turn) -> Move:
        return turn.legal[turn.luck % len(turn.legal)]


BOT = RandomBot
