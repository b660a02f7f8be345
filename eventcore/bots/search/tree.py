"""A tree that trusts the game's evaluation: a choice is worth its best move."""

from collections import Counter
from collections.abc import Sequence
from math import log, sqrt
from random import Random
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.search.goal import Goal, Scores, mean_scores
from eventcore.bots.search.playouts import Playouts
from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE, Move

EXPLORATION: Final = 0.05
MAX_FORCED_MOVES: Final = 50
MAX_OUTCOMES: Final = 64
"""A draw with more is judged by a sample of this many."""


class Node(Struct, gc=False):
    state: Any
    scores: Scores
    visits: int = 1
    mover: int = CHANCE
    moves: Sequence[Move] = ()
    weights: Sequence[int] = ()
    children: Sequence["Node"] = ()

    def best(self) -> int:
        """The index of the mover's best move, the first of equals."""
        worths = [child.scores[self.mover - 1] for child in self.children]
        return worths.index(max(worths))


class Tree:
    def __init__(self, game: AnyGame, state: Any, random: Random) -> None:
        self.game, self.random = game, random
        self.goal, self.playouts = Goal(game), Playouts(game)
        self.root = Node(state, ())
        self.has_met_chance = False

    def grow(self) -> None:
        path = [node := self.root]
        while node.children:
            path.append(node := _most_promising(node))
        if not node.state.result:
            self._expand(node)
        for node in reversed(path):
            node.visits += 1
            if node.children:
                node.scores = _backed_up(node)

    def _expand(self, node: Node) -> None:
        game, state, random = self.game, node.state, self.random
        node.mover = game.to_move(state)
        if node.mover == CHANCE:
            self.has_met_chance, odds = True, game.odds(state)
            node.moves, node.weights = odds.moves, odds.weights
            if len(odds.moves) > MAX_OUTCOMES and node is not self.root:
                drawn = Counter(random.choices(odds.moves, odds.weights, k=MAX_OUTCOMES))
                node.moves, node.weights = [*drawn], [*drawn.values()]
        else:
            node.moves = game.shortlist(game.legal(state))
            if node is not self.root:
                node.moves = game.worth_searching(state, node.moves)
        after = [_past_forced_moves(game, game.after(state, move)) for move in node.moves]
        estimate = self.goal.estimate
        node.children = [Node(each, estimate(each, self.playouts, random)[0]) for each in after]


def _most_promising(node: Node) -> Node:
    children = node.children
    if node.mover == CHANCE:
        # In proportion to the odds, without the noise of sampling them.
        shares = [w / child.visits for w, child in zip(node.weights, children, strict=True)]
    else:
        seat, doubt = node.mover - 1, EXPLORATION * sqrt(log(node.visits))
        shares = [child.scores[seat] + doubt / sqrt(child.visits) for child in children]
    return children[shares.index(max(shares))]


def _backed_up(node: Node) -> Scores:
    if node.mover == CHANCE:
        return mean_scores([child.scores for child in node.children], node.weights)
    return node.children[node.best()].scores


def _past_forced_moves(game: AnyGame, state: Any) -> Any:
    for _move in range(MAX_FORCED_MOVES):
        if state.result or len(legal := game.legal(state)) != 1:
            break
        state = game.after(state, legal[0])
    return state
