"""Settles which of some nearly equal moves is best, by playing each on for a few turns.

With dice or cards a tree grows too wide to reach the mover's next turns, which single lines do.
"""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import Any, Final

from eventcore.bots.search.budget import Budget
from eventcore.bots.search.goal import Goal, Scores, mean_scores
from eventcore.bots.search.playouts import Playouts
from eventcore.rules.chance import draw
from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE

ROUNDS_AHEAD: Final = 2
LONGEST_LINE: Final = 200
ITERATIONS_A_LINE: Final = 6
"""A line takes about as long as this many iterations of the tree."""
TRUST: Final = 8
"""The tree's estimate counts as this many lines."""
DOUBT: Final = 0.14
"""About twice the standard deviation of the difference between two lines with the same luck."""
MOST_AT_ONCE: Final = 4


class Option:
    """A position that the mover can bring about."""

    def __init__(self, state: Any, scores: Scores) -> None:
        self.state, self.scores, self.lines = state, scores, 0

    def add(self, scores: Scores) -> None:
        self.scores = mean_scores([self.scores, scores], [TRUST + self.lines, 1])
        self.lines += 1


def settle(
    game: AnyGame, seat: int, options: Sequence[Option], budget: Budget, random: Random
) -> None:
    """Corrects the options' scores, until one stands out or the budget is spent."""
    lines = _Lines(game, seat, random)
    while budget.used < 1 and len(close := _close(options, seat)) > 1:
        seed, evenly = str(random.getrandbits(64)), [1] * len(close)
        ends = [lines.play(option.state, seed) for option in close]
        # What all the lines gained is the luck that they shared.
        before, after = (mean_scores(s, evenly) for s in ([o.scores for o in close], ends))
        for option, end in zip(close, ends, strict=True):
            option.add([e + b - a for e, b, a in zip(end, before, after, strict=True)])
        budget.spend_iterations(ITERATIONS_A_LINE * len(close))


def _close(options: Sequence[Option], seat: int) -> list[Option]:
    """The best option, and the next few that might yet overtake it."""
    ranked = sorted(options, key=lambda each: -each.scores[seat - 1])
    best = ranked[0].scores[seat - 1]
    return [
        each
        for each in ranked
        if best - each.scores[seat - 1] < DOUBT / sqrt(TRUST + each.lines) and best < 1
    ][:MOST_AT_ONCE]


class _Lines:
    """Everybody makes the move that the evaluation likes best."""

    def __init__(self, game: AnyGame, seat: int, random: Random) -> None:
        self.game, self.seat, self.random = game, seat, random
        self.goal, self.playouts = Goal(game), Playouts(game)

    def play(self, state: Any, seed: str) -> Scores:
        """Lines with one seed get the same cards and dice, as far as they draw from like piles."""
        game, drawn = self.game, Counter[str]()
        last, turns = self.seat, ROUNDS_AHEAD * len(game.seats)
        for _move in range(LONGEST_LINE):
            if state.result:
                break
            if (mover := game.to_move(state)) == CHANCE:
                odds = game.odds(state)
                state = game.after(state, draw(odds, seed, drawn[odds.source]))
                drawn[odds.source] += 1
                continue
            if mover != last and not (turns := turns - 1):
                break
            last, state = mover, self._after_best_move(state, mover)
        return self._estimate(state)

    def _after_best_move(self, state: Any, mover: int) -> Any:
        game = self.game
        if len(moves := game.shortlist(game.legal(state))) == 1:
            return game.after(state, moves[0])
        after = [game.after(state, move) for move in game.worth_searching(state, moves)]
        return max(after, key=lambda each: self._estimate(each)[mover - 1])

    def _estimate(self, state: Any) -> Scores:
        return self.goal.estimate(state, self.playouts, self.random)[0]
