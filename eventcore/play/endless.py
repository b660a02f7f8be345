"""When a game that goes on with no person to move is stopped."""

from typing import Final

from eventcore.errors import Endless
from eventcore.language import _

MAX_MOVES: Final = 100_000
"""In a row, in memory."""

MAX_SAVED_MOVES: Final = 10_000
"""In a row, where each is saved as it is made. Such a game can be taken up again."""


def endless(moves: int) -> Endless:
    return Endless(
        _(
            "the game was stopped, because it is not over after {n} moves in a row by bots and "
            "chance; its rules may need a limit on turns",
            n=moves,
        )
    )
