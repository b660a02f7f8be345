"""A bot that does not look beyond its own move."""

from eventcore.bots.protocol import Bot, Turn
from eventcore.rules.values import Move


class GreedyBot(Bot):
    """Plays the move that the game finds most appealing, breaking ties at random."""

    name = "greedy"

    def choose(self, turn: Turn) -> Move:
        if len(turn.legal) == 1:
            return turn.legal[0]
        appeals = [turn.game.appeal(turn.state, move) for move in turn.legal]
        most = max(appeals)
        best = [move for move, appeal in zip(turn.legal, appeals, strict=True) if appeal == most]
        return best[turn.luck % len(best)]


BOT = GreedyBot
