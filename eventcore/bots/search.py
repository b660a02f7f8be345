"""Monte Carlo tree search for any game, with any number of seats and with chance.

A game's evaluation is trusted, so a choice is worth its best move and a draw its expectation.
Without one, positions are judged by random playouts, whose noise only averaging removes.
"""

import time
from collections.abc import Sequence
from math import log, sqrt
from operator import mul
from random import Random
from typing import Any, Final

from msgspec import Struct

from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE, Move

EXPLORATION_WITH_EVALUATION: Final = 0.05
EXPLORATION_WITH_PLAYOUTS: Final = 0.7
MAX_FORCED_MOVES: Final = 50


class Candidate(Struct, frozen=True):
    """A move, and each seat's estimated score after it."""

    move: Move
    visits: int
    scores: Sequence[float]


class Node(Struct, gc=False):
    state: Any
    scores: Sequence[float]
    visits: int = 1
    mover: int = CHANCE
    moves: Sequence[Move] = ()
    weights: Sequence[int] = ()
    children: Sequence["Node"] = ()


def search(
    game: AnyGame,
    state: Any,
    random: Random,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
) -> list[Candidate]:
    """Every legal move, best for the mover first. It stops at whichever limit comes first.

    An iteration looks at all the moves of one more position.
    """
    assert iterations or seconds, "a search needs a limit"
    tree = _Tree(game, state, random)
    deadline = time.monotonic() + seconds if seconds else None
    done = 0
    while not done or (done != iterations and not (deadline and time.monotonic() > deadline)):
        tree.grow()
        done += 1
    root = tree.root
    found = [
        Candidate(move, child.visits, child.scores)
        for move, child in zip(root.moves, root.children, strict=True)
    ]
    random.shuffle(found)  # Or equal moves would always go to the first that is listed.
    if tree.has_evaluation:
        return sorted(found, key=lambda each: -each.scores[root.mover - 1])
    return sorted(found, key=lambda each: (-each.visits, -each.scores[root.mover - 1]))


class _Tree:
    def __init__(self, game: AnyGame, state: Any, random: Random) -> None:
        self.game = game
        self.random = random
        self.root = Node(state, ())
        self.has_evaluation = game.evaluate(state) is not None
        self.exploration = (
            EXPLORATION_WITH_EVALUATION if self.has_evaluation else EXPLORATION_WITH_PLAYOUTS
        )

    def grow(self) -> None:
        path = [node := self.root]
        while node.children:
            path.append(node := self._most_promising(node))
        if not node.state.result:
            self._expand(node)
        for node in reversed(path):
            node.visits += 1
            if node.children:
                node.scores = self._backed_up(node)

    def _most_promising(self, node: Node) -> Node:
        children = node.children
        if node.mover == CHANCE:
            # In proportion to the odds, without the noise of sampling them.
            shares = [w / child.visits for w, child in zip(node.weights, children, strict=True)]
        else:
            seat, doubt = node.mover - 1, self.exploration * sqrt(log(node.visits))
            shares = [child.scores[seat] + doubt / sqrt(child.visits) for child in children]
        return children[shares.index(max(shares))]

    def _expand(self, node: Node) -> None:
        game, state = self.game, node.state
        node.mover = game.to_move(state)
        if node.mover == CHANCE:
            odds = game.odds(state)
            node.moves, node.weights = odds.moves, odds.weights
        else:
            node.moves = game.legal(state)
        after = [_past_forced_moves(game, game.after(state, move)) for move in node.moves]
        node.children = [Node(each, estimate(game, each, self.random)) for each in after]

    def _backed_up(self, node: Node) -> Sequence[float]:
        children, seat = node.children, node.mover - 1
        if node.mover != CHANCE and self.has_evaluation:
            return max([(c.scores[seat], n, c.scores) for n, c in enumerate(children)])[2]
        weights = node.weights or [child.visits for child in children]
        return mean_scores([child.scores for child in children], weights)


def mean_scores(scores: Sequence[Sequence[float]], weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [sum(map(mul, each, weights)) / total for each in zip(*scores, strict=True)]


def _past_forced_moves(game: AnyGame, state: Any) -> Any:
    for _move in range(MAX_FORCED_MOVES):
        if state.result or len(legal := game.legal(state)) != 1:
            break
        state = game.after(state, legal[0])
    return state


def estimate(game: AnyGame, state: Any, random: Random) -> Sequence[float]:
    """Each seat's score by the game's evaluation or, without one, by one random playout."""
    if not state.result and (scores := game.evaluate(state)) is not None:
        return scores
    while not state.result:
        state = game.after(state, random_move(game, state, random))
    return game.scores(state.result)


def random_move(game: AnyGame, state: Any, random: Random) -> Move:
    """Uniform for a player, and by the odds for chance."""
    if game.to_move(state) == CHANCE:
        odds = game.odds(state)
        return random.choices(odds.moves, odds.weights)[0]
    return random.choice(game.legal(state))
