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
from eventcore.bots.search.tree import Node
from eventcore.rules.chance import draw
from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE, Move

ROUNDS_AHEAD: Final = 2
MOVES_A_TURN: Final = 25
"""Ends a line in which the mover never changes, as in a solo game."""
ITERATIONS_A_CHOICE: Final = 0.5
"""A line weighs no draws, so a choice in it is quicker than an iteration of the tree."""
MOST_AT_ONCE: Final = 4

# Standard deviations of the difference between two moves' scores, as measured in Ed & Wolf.
TREE_ERROR: Final = 0.025
LEAST_LINE_ERROR: Final = 0.07


class Option:
    """A position that the mover can bring about, and the lines that were played from it."""

    def __init__(self, node: Node) -> None:
        self.node, self.scores = node, node.scores
        self.lines, self.squares = 0, 0.0
        self._mean = node.scores

    def add(self, end: Scores, seat: int) -> None:
        """`squares` sums the squared distances of the seat's scores from their mean."""
        self.squares += (end[seat - 1] - self._mean[seat - 1]) ** 2 * self.lines / (self.lines + 1)
        self._mean = mean_scores([self._mean, end], [self.lines, 1])
        self.lines += 1

    def weigh(self, line_error: float) -> None:
        scores = mean_scores([self.node.scores, self._mean], self._weights(line_error))
        self.scores = [min(1, max(0, each)) for each in scores]

    def doubt(self, line_error: float) -> float:
        """Two standard errors."""
        return 2 / sqrt(sum(self._weights(line_error)))

    def _weights(self, line_error: float) -> tuple[float, float]:
        """Of the tree and of the lines. The more that lines differ, the less they count."""
        return 1 / TREE_ERROR**2, self.lines / line_error**2


def settle(
    game: AnyGame, seat: int, options: Sequence[Option], budget: Budget, random: Random
) -> None:
    """Corrects the options' scores, until one stands out or the budget is spent."""
    if budget.used >= 1 or not 0 < max(each.scores[seat - 1] for each in options) < 1:
        return
    lines, error = _Lines(game, seat, budget, random), 1.0
    while len(close := _close(options, seat, error)) > 1:
        seed, evenly = str(random.getrandbits(64)), [1] * len(close)
        ends = [lines.play(option.node, seed) for option in close]
        if budget.used >= 1:
            return  # These were cut short.
        # What all the lines gained is the luck that they shared.
        before, after = (mean_scores(s, evenly) for s in ([o.scores for o in close], ends))
        for option, end in zip(close, ends, strict=True):
            option.add([e + b - a for e, b, a in zip(end, before, after, strict=True)], seat)
        played = [option for option in options if option.lines]
        error = _line_error(played)
        for option in played:
            option.weigh(error)


def _close(options: Sequence[Option], seat: int, line_error: float) -> list[Option]:
    """The best few that might yet turn out the best of all. A result is exact as it is."""
    ranked = sorted(options, key=lambda each: -each.scores[seat - 1])
    best = ranked[0].scores[seat - 1]
    return [
        each
        for each in ranked
        if best - each.scores[seat - 1] < each.doubt(line_error) and not each.node.state.result
    ][:MOST_AT_ONCE]


def _line_error(played: Sequence[Option]) -> float:
    """One line alone says nothing of it. Taking out the shared luck halves a difference."""
    if not (repeats := sum(each.lines - 1 for each in played)):
        return 1
    return max(LEAST_LINE_ERROR, 2 * sqrt(sum(each.squares for each in played) / repeats))


class _Lines:
    """Everybody makes the move that the tree likes best, and beyond it the evaluation."""

    def __init__(self, game: AnyGame, seat: int, budget: Budget, random: Random) -> None:
        self.game, self.seat, self.budget, self.random = game, seat, budget, random
        self.goal, self.playouts = Goal(game), Playouts(game)

    def play(self, start: Node, seed: str) -> Scores:
        """Lines with one seed get the same cards and dice, as far as they draw from like piles."""
        game, state, drawn = self.game, start.state, Counter[str]()
        node: Node | None = start
        last, turns = self.seat, ROUNDS_AHEAD * len(game.seats)
        self.budget.spend_iterations(ITERATIONS_A_CHOICE)  # Even if it meets none.
        for _move in range(MOVES_A_TURN * turns):
            if state.result or self.budget.used >= 1:
                break
            if (mover := game.to_move(state)) not in (CHANCE, last):
                last, turns = mover, turns - 1
                if not turns:
                    break
            # The tree has no nodes for forced moves, so it may be a few ahead.
            known = node if node and node.children and node.state == state else None
            if mover == CHANCE:
                odds = game.odds(state)
                move = draw(odds, seed, drawn[odds.source])
                drawn[odds.source] += 1
            elif known:
                move = known.moves[known.best()]
            else:
                state = self._after_best_move(state, mover)
                continue
            state, node = game.after(state, move), _child(known, move) if known else node
        return self._estimate(state)

    def _after_best_move(self, state: Any, mover: int) -> Any:
        game = self.game
        if len(moves := game.shortlist(game.legal(state))) == 1:
            return game.after(state, moves[0])
        self.budget.spend_iterations(ITERATIONS_A_CHOICE)
        after = [game.after(state, move) for move in game.worth_searching(state, moves)]
        return max(after, key=lambda each: self._estimate(each)[mover - 1])

    def _estimate(self, state: Any) -> Scores:
        return self.goal.estimate(state, self.playouts, self.random)[0]


def _child(node: Node, move: Move) -> Node | None:
    """A large draw has children for only a sample of its outcomes."""
    return node.children[node.moves.index(move)] if move in node.moves else None
