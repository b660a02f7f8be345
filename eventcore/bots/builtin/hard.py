"""The strongest opponent that keeps nobody waiting."""

from eventcore.bots.builtin.mcts import MctsBot


class HardBot(MctsBot):
    """A long search."""

    name = "hard"
    iterations = 400


BOT = HardBot
