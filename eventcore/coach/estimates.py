"""What the positions and moves of one game were worth."""

from random import Random
from typing import Any, Final

from eventcore.bots.search import search
from eventcore.bots.search.goal import Goal, Scores, is_evaluated, mean_scores
from eventcore.bots.search.playouts import Playouts
from eventcore.coach import hints
from eventcore.log.history import History
from eventcore.log.sides import Side
from eventcore.rules.at_once import decide_for, legal_for
from eventcore.rules.rules import has_secrets, shortlist
from eventcore.rules.values import CHANCE, Move

ITERATIONS: Final = 100
ITERATIONS_WITH_AN_EVALUATION: Final = 30
PLAYOUTS_AN_ITERATION: Final = 10


class Estimator:
    def __init__(self, history: History, iterations: int | None, seed: int) -> None:
        self.history, self.game = history, history.game
        start = self.game.start()
        has_evaluation = is_evaluated(self.game, start, self.game.to_move(start))
        usual = ITERATIONS_WITH_AN_EVALUATION if has_evaluation else ITERATIONS
        self.iterations, self.random = iterations or usual, Random(seed)

    def harder(self, times: int) -> "Estimator":
        return Estimator(self.history, times * self.iterations, self.random.getrandbits(64))

    def value(self, state: Any) -> Scores:
        """Each seat's chance."""
        if state.result:
            return self.game.scores(state.result)
        return self.options(state, self.game.to_move(state))[0]

    def options(self, state: Any, mover: int) -> tuple[Scores, dict[Move, Scores]]:
        """Each seat's chance in a position, and after each move. Search puts the best first."""
        game = self.game
        is_searched = not has_secrets(game) and mover == game.to_move(state)
        if is_searched:
            found = search(
                game, state, self.random,
                iterations=self.iterations, goal=Goal(game), plays_on=False,
            )  # fmt: skip
            options = {each.move: each.scores for each in found}
        else:
            options = self._unsearched(state, mover)
        if mover == CHANCE:
            odds = game.odds(state)
            weights = {m: w for m, w in zip(odds.moves, odds.weights, strict=True) if m in options}
            return mean_scores([options[move] for move in weights], [*weights.values()]), options
        scores = [*options.values()]
        return scores[0] if is_searched else mean_scores(scores, [1] * len(scores)), options

    def as_known(self, n: int, seat: int) -> dict[Move, float]:
        """What each choice for move `n` was worth by what its player had seen, the best first."""
        side = Side(self.history, seat).of(self.history)
        state, seen = side.state_at(n - 1), side.moves[: n - 1]
        found = search(
            self.game, state, self.random, iterations=self.iterations, seat=seat, seen=seen
        )
        found.sort(key=lambda each: -each.visits)
        return {each.move: each.scores[seat - 1] for each in found}

    def loss(self, n: int, seat: int, played: Move, better: Move) -> float:
        if has_secrets(self.game):
            worth = self.as_known(n, seat)
            return worth[better] - worth[played] if {better, played} <= worth.keys() else 0
        state = self.history.state_at(n - 1)
        good, bad = (self.value(self._after(state, seat, move)) for move in (better, played))
        return good[seat - 1] - bad[seat - 1]

    def is_advised(self, n: int, seat: int, played: Move) -> bool:
        """Whether a hint puts it first. With an evaluation, a hint looks further than we do."""
        state = self.history.state_at(n - 1)
        if not is_evaluated(self.game, state, seat):
            return False
        # Without a hint's time limit, so that a review is the same on any machine.
        return search(self.game, state, Random(0), iterations=hints.ITERATIONS)[0].move == played

    def _after(self, state: Any, seat: int, move: Move) -> Any:
        return self.game.fold(state, decide_for(self.game, state, seat, move))

    def _unsearched(self, state: Any, mover: int) -> dict[Move, Scores]:
        """By the evaluation or random play. A search of the whole would play on secrets."""
        game, options = self.game, dict[Move, Scores]()
        goal, playouts = Goal(game), Playouts(game)
        moves = shortlist(game, legal_for(game, state, mover))
        tries = 1 + PLAYOUTS_AN_ITERATION * self.iterations // len(moves)
        for move in moves:
            after = self._after(state, mover, move)
            scores = [goal.estimate(after, playouts, self.random)[0] for _try in range(tries)]
            options[move] = mean_scores(scores, [1] * tries)
        return options
