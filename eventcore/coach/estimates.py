"""What the positions and moves of one game were worth."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import Any, Final

from eventcore.bots.search import Candidate, search
from eventcore.bots.search.blind import blind_play
from eventcore.bots.search.goal import Goal, Scores, goal_of, is_evaluated, mean_scores
from eventcore.bots.search.progress import progress_of
from eventcore.bots.unseen.survey import survey_of
from eventcore.coach import hints
from eventcore.errors import NoWorld
from eventcore.log.history import History
from eventcore.log.sides import Numbering, Side
from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE, Move

ITERATIONS: Final = 100
ITERATIONS_WITH_AN_EVALUATION: Final = 30
ITERATIONS_WITH_MANY_SECRETS: Final = 10
MOVES_AN_ITERATION: Final = 150
"""Of the random play that estimates the chances in a game with secrets."""
ERROR_OF_AN_ITERATION: Final = 0.15
"""That play goes on until its standard error is this, over the root of the iterations."""
MOST_OVERTIME: Final = 8
"""But it takes at most this many times its moves."""


def _usual_iterations(game: AnyGame) -> int:
    if game.has_secrets:
        return ITERATIONS if survey_of(game).calls_for_bluffing else ITERATIONS_WITH_MANY_SECRETS
    has_evaluation = is_evaluated(game, start := game.start(), game.to_move(start))
    return ITERATIONS_WITH_AN_EVALUATION if has_evaluation else ITERATIONS


def score_so_far(game: AnyGame, state: Any) -> int | None:
    """The score that all the players share, or None if it cannot be told before the end."""
    if state.result:
        return state.result.scores[0] if state.result.scores else None
    progress = progress_of(goal := goal_of(game))
    return round(goal.shown(progress.score(state))) if progress else None


def _error(found: Sequence[Scores]) -> float:
    """The standard error of the least sure seat, with some doubt left if all results are alike."""
    seats = zip(*found, strict=True)
    squares = (sum(x * x for x in each) - sum(each) ** 2 / len(each) for each in seats)
    return sqrt(max(squares) + 0.5) / len(found)


class Estimator:
    def __init__(self, history: History, iterations: int | None, seed: int) -> None:
        self.history, self.game = history, history.game
        self.iterations, self.random = iterations or _usual_iterations(self.game), Random(seed)
        self._sides: dict[int, tuple[History, Numbering]] = {}

    def harder(self, times: int) -> "Estimator":
        return Estimator(self.history, times * self.iterations, self.random.getrandbits(64))

    def value(self, state: Any) -> Scores:
        """Each seat's chance."""
        game = self.game
        if state.result:
            return Goal(game).chances(state.result)
        if game.has_secrets:
            return Goal(game).shares(game.evaluate(state) or self._by_random_play(state))
        return self._searched(state)[0]

    def options(self, state: Any, mover: int, move: Move) -> tuple[Scores, dict[Move, Scores]]:
        """Each seat's chance before `move`, and after it. A search adds the others, best first."""
        if self.game.has_secrets or mover != self.game.to_move(state):
            return self.value(state), {move: self.value(self._after(state, mover, move))}
        return self._searched(state)

    def _by_random_play(self, state: Any) -> Scores:
        """A search of the whole position would play on secrets."""
        blind, moves, found = blind_play(goal_of(self.game)), 0, list[Scores]()
        least, error = MOVES_AN_ITERATION * self.iterations, ERROR_OF_AN_ITERATION
        while moves < least or (
            moves < MOST_OVERTIME * least and _error(found) > error / sqrt(self.iterations)
        ):
            *before, end = blind.play_out((), state, blind.whims(self.random))
            found.append(blind.chances(end))
            moves += len(before) + 5
        return mean_scores(found, [1] * len(found))

    def _searched(self, state: Any) -> tuple[Scores, dict[Move, Scores]]:
        game, goal = self.game, Goal(self.game)
        found = search(
            game, state, self.random, iterations=self.iterations, goal=goal, plays_on=False
        )
        options = {each.move: goal.shares(each.scores) for each in found}
        if game.to_move(state) != CHANCE:
            return options[found[0].move], options
        odds = game.odds(state)
        weights = {m: w for m, w in zip(odds.moves, odds.weights, strict=True) if m in options}
        return mean_scores([options[move] for move in weights], [*weights.values()]), options

    def as_known(self, n: int, seat: int) -> dict[Move, float]:
        """What each choice for move `n` was worth by what its player had seen, the best first.

        It is empty if no guess at the hidden cards is found.
        """
        if seat not in self._sides:
            follower = Side(self.history, seat)
            self._sides[seat] = follower.of(self.history), follower.numbering
        side, numbering = self._sides[seat]
        before = numbering.on_side(n - 1)
        state, seen = side.state_at(before), side.moves[:before]
        try:
            found = search(
                self.game, state, self.random, iterations=self.iterations, seat=seat, seen=seen
            )
        except NoWorld:
            return {}
        found.sort(key=lambda each: -each.visits)
        return {each.move: each.worth_to(seat) for each in found}

    def loss(self, n: int, seat: int, played: Move, better: Move) -> float:
        if self.game.has_secrets:
            worth = self.as_known(n, seat)
            return worth[better] - worth[played] if {better, played} <= worth.keys() else 0
        state = self.history.state_at(n - 1)
        good, bad = (self.value(self._after(state, seat, move)) for move in (better, played))
        return good[seat - 1] - bad[seat - 1]

    def advice(self, n: int, seat: int) -> list[Candidate]:
        """What a hint would find for move `n`, where a hint may look further than a review."""
        state = self.history.state_at(n - 1)
        if not is_evaluated(self.game, state, seat):
            return []
        # Without a hint's time limit, so that a review is the same on any machine.
        return search(self.game, state, Random(0), iterations=hints.ITERATIONS)

    def _after(self, state: Any, seat: int, move: Move) -> Any:
        return self.game.fold(state, self.game.decide_for(state, seat, move))
