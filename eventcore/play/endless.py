"""Stops a game in which bots and chance go on moving for ever."""

from typing import Final

from eventcore.errors import Endless
from eventcore.log.history import History
from eventcore.play.turns import program_to_move
from eventcore.translation import _

MAX_MOVES: Final = 100_000
"""The most moves in a row that a match makes in memory."""

MAX_SAVED_MOVES: Final = 10_000
"""The most in a row where each is saved as it is made. Such a game can be taken up again."""


def require_a_pause(history: History, moves: int) -> None:
    """Raises `Endless` if, after so many moves in a row, yet another needs no person."""
    if program_to_move(history) is not None:
        raise endless(moves)


def endless(moves: int) -> Endless:
    return Endless(
        _(
            "the game was stopped, because it is not over after {n} moves in a row by bots and "
            "chance; its rules may need a limit on turns",
            n=moves,
        )
    )
