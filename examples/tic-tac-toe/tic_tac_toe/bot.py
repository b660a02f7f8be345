"""The smallest bot."""

from eventcore import Bot, Move, Turn


class FirstMove(Bot):
    name = "first"

    def choose(self, turn: Turn) -> Move:
        return turn.legal[0]
