"""A bot that searches, for as long as it is told to."""

from typing import Annotated, ClassVar

from msgspec import Meta

from eventcore.bots.protocol import Bot, Turn
from eventcore.bots.search import search
from eventcore.rules.values import Move, Settings


class Budget(Settings, frozen=True):
    """How long the search for one move may take. Only a budget in iterations is reproducible."""

    iterations: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    seconds: Annotated[float, Meta(gt=0, le=600)] | None = None


class MctsBot(Bot):
    """Searches a tree of futures, with chance's odds, for any number of seats."""

    name = "mcts"
    settings_type = Budget
    settings: Budget
    iterations: ClassVar[int] = 100

    def choose(self, turn: Turn) -> Move:
        if len(turn.legal) == 1:
            return turn.legal[0]
        seconds = self.settings.seconds
        iterations = self.settings.iterations or (None if seconds else self.iterations)
        found = search(
            turn.game, turn.state, turn.random(),
            iterations=iterations, seconds=seconds, seat=turn.seat, seen=turn.moves, settles=True,
        )  # fmt: skip
        return found[0].move


BOT = MctsBot
