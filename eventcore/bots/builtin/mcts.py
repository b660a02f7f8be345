"""The strongest built-in bot."""

from typing import Annotated, Final

from msgspec import Meta

from eventcore.bots.protocol import Bot, Turn
from eventcore.bots.search import search
from eventcore.rules.values import Move, Settings

DEFAULT_ITERATIONS: Final = 100


class Budget(Settings, frozen=True):
    """What one move may take. Only a budget in iterations is reproducible."""

    iterations: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    seconds: Annotated[float, Meta(gt=0, le=600)] | None = None


class MctsBot(Bot):
    """Searches a tree of futures, with chance's odds, for any number of seats."""

    name = "mcts"
    settings_type = Budget
    settings: Budget

    def choose(self, turn: Turn) -> Move:
        if len(turn.legal) == 1:
            return turn.legal[0]
        seconds = self.settings.seconds
        iterations = self.settings.iterations or (None if seconds else DEFAULT_ITERATIONS)
        found = search(
            turn.game, turn.state, turn.random(),
            iterations=iterations, seconds=seconds, seat=turn.seat, seen=turn.moves,
        )  # fmt: skip
        return found[0].move


BOT = MctsBot
