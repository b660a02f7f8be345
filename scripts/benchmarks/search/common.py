from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any

from scipy import stats

from eventcore import Move, Turn
from eventcore.bots.builtin.mcts import Budget, MctsBot
from eventcore.rules.game import AnyGame


def mcts(
    game: AnyGame, state: Any, random: Random, iterations: int | None = None, moves: Any = ()
) -> Move:
    """The built-in bot's choice, by default at its default budget."""
    turn = Turn(game, state, game.to_move(state), game.legal(state), moves, random.getrandbits(64))
    return MctsBot(Budget(iterations)).choose(turn)


def interval(samples: Sequence[float], form: str) -> str:
    """The mean, with Student's 95% interval."""
    mean, half = fmean(samples), stats.t.ppf(0.975, len(samples) - 1) * stats.sem(samples)
    return f"{mean:{form}} ({mean - half:{form}} to {mean + half:{form}})"
