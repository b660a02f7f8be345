"""Monte Carlo tree search for any game, with any number of seats, chance and secrets."""

from collections.abc import Sequence
from random import Random
from typing import Any

from eventcore.bots.search.budget import Budget
from eventcore.bots.search.evaluated import search_evaluated
from eventcore.bots.search.goal import Candidate, Goal, goal_of, is_evaluated
from eventcore.bots.search.hidden import search_hidden
from eventcore.bots.search.playouts import random_move
from eventcore.bots.search.proving import search_proving
from eventcore.log.records import MoveRecord
from eventcore.rules.game import AnyGame
from eventcore.rules.rules import has_secrets

__all__ = ["Candidate", "random_move", "search"]


def search(
    game: AnyGame,
    state: Any,
    random: Random,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
    seat: int | None = None,
    seen: Sequence[MoveRecord] = (),
    goal: Goal | None = None,
    plays_on: bool = True,
) -> list[Candidate]:
    """The moves that it weighed, best for the mover first. It stops at the first limit reached.

    With secrets, `state` and the moves `seen` are as `seat` has them.
    Without `plays_on`, a search by an evaluation spends all on its tree, and samples no lines.
    """
    goal, mover = goal or goal_of(game), seat or game.to_move(state)
    budget = Budget(iterations, seconds)
    if is_evaluated(game, state, mover):
        return search_evaluated(game, state, budget, random, plays_on=plays_on)
    if has_secrets(game) or mover != game.to_move(state):
        return search_hidden(game, state, mover, seen, goal, budget, random)
    return search_proving(game, state, goal, budget, random)
