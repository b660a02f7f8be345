"""An opponent for somebody who knows the game."""

from eventcore.bots.builtin.mcts import MctsBot


class NormalBot(MctsBot):
    """A short search."""

    name = "normal"
    iterations = 10


BOT = NormalBot
