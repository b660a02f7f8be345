"""Monte Carlo search for any game, with any number of seats, chance and secrets."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal

from eventcore.bots.search.blind import blind_play
from eventcore.bots.search.bluffing import search_bluffing
from eventcore.bots.search.budget import Budget
from eventcore.bots.search.evaluated import search_evaluated
from eventcore.bots.search.goal import Candidate, Goal, goal_of, is_evaluated
from eventcore.bots.search.playouts import random_move
from eventcore.bots.search.progress import Progress, progress_of
from eventcore.bots.search.proving import search_proving
from eventcore.bots.search.sampling import search_sampling
from eventcore.bots.search.together import search_together
from eventcore.bots.unseen import Positions, Worlds
from eventcore.bots.unseen.survey import survey_of
from eventcore.log.records import MoveRecord
from eventcore.rules.game import AnyGame

__all__ = ["Candidate", "horizon", "random_move", "search"]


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
    settles: bool = False,
) -> list[Candidate]:
    """The moves that it weighed, best for the mover first. It stops at the first limit reached.

    With secrets, `state` and the moves `seen` are as `seat` has them.
    Without `plays_on`, a search by an evaluation spends all on its tree, and samples no lines.
    If it `settles`, it may stop once it knows the best move, however rough its estimates still are.
    """
    budget = Budget(iterations, seconds)
    goal, mover = goal or goal_of(game), seat or game.to_move(state)
    if is_evaluated(game, state, mover):
        return search_evaluated(game, state, budget, random, plays_on=plays_on)
    if not game.has_secrets and mover == game.to_move(state):
        return search_proving(game, state, goal, budget, random)
    deadline = budget.deadline_for_a_fit
    if progress := _common_progress(goal):
        worlds = Worlds.before_its_move(game, seen, mover, random, deadline)
        return search_together(worlds, mover, progress, budget, random)
    if survey_of(game).calls_for_bluffing:
        worlds = Worlds.before_its_move(game, seen, mover, random, deadline)
        return search_bluffing(worlds, mover, goal, budget, random)
    positions = Positions(game, state, mover, seen, random, deadline)
    return search_sampling(positions, mover, goal, budget, random, settles=settles)


def horizon(game: AnyGame) -> Literal["game", "deal", "turn"]:
    """Whether a search's estimates are for the end of the game, of the deal or of the next turn."""
    if not game.has_secrets:
        return "game"
    if _common_progress(goal := goal_of(game)):
        return "turn"
    return "deal" if blind_play(goal).stops_at_the_deal else "game"


def _common_progress(goal: Goal) -> Progress | None:
    game = goal.game
    return progress_of(goal) if game.cooperative and len(game.seats) > 1 and goal.is_score else None
