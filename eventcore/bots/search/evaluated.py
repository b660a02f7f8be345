"""Search with the game's evaluation, which it trusts: a choice is worth its best move."""

from collections import Counter
from collections.abc import Sequence
from math import log, sqrt
from random import Random
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.search.budget import Budget
from eventcore.bots.search.close_calls import Option, settle
from eventcore.bots.search.goal import Candidate, Goal, Scores, mean_scores
from eventcore.bots.search.playouts import Playouts
from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE, Move

EXPLORATION: Final = 0.05
ENOUGH: Final = 100
"""In a game with chance, further iterations are better spent on playing the best moves on."""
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


def search_evaluated(
    game: AnyGame, state: Any, budget: Budget, random: Random, *, plays_on: bool
) -> list[Candidate]:
    """An iteration looks at all the moves of one more position."""
    tree = _Tree(game, state, random)
    root = tree.root
    while not root.children or budget.used < 1:
        if plays_on and root.mover != CHANCE and tree.is_wide_enough:
            break
        tree.grow()
        budget.spend_iterations(1)
    lines = [_best_line(child, root.mover) for child in root.children]
    options = _options([end for _moves, end in lines])
    if budget.used < 1:
        settle(game, root.mover, [*dict.fromkeys(options)], budget, random)
    found = [
        Candidate(move, child.visits, [min(1, max(0, s)) for s in option.scores], then=then)
        for move, child, option, (then, _end) in zip(
            root.moves, root.children, options, lines, strict=True
        )
    ]
    random.shuffle(found)  # Or equal moves would always go to the first that is listed.
    return sorted(found, key=lambda each: -each.scores[root.mover - 1])


def _options(ends: Sequence[Node]) -> list[Option]:
    """One for each node, but moves that lead to the same position in another order share theirs."""
    options: list[Option] = []
    for end in ends:
        same = (each for each in options if each.scores == end.scores and each.state == end.state)
        options.append(next(same, None) or Option(end.state, end.scores))
    return options


class _Tree:
    def __init__(self, game: AnyGame, state: Any, random: Random) -> None:
        self.game, self.random = game, random
        self.goal, self.playouts = Goal(game), Playouts(game)
        self.root = Node(state, ())
        self._has_met_chance = False

    @property
    def is_wide_enough(self) -> bool:
        return self._has_met_chance and self.root.visits > ENOUGH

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
            self._has_met_chance, odds = True, game.odds(state)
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
    children, seat = node.children, node.mover - 1
    if node.mover == CHANCE:
        return mean_scores([child.scores for child in children], node.weights)
    return max([(c.scores[seat], n, c.scores) for n, c in enumerate(children)])[2]


def _best_line(node: Node, seat: int) -> tuple[list[Move], Node]:
    """The seat's next choices, and where they lead."""
    line = []
    while node.children and node.mover == seat != CHANCE:
        worths = [child.scores[seat - 1] for child in node.children]
        best = worths.index(max(worths))
        line.append(node.moves[best])
        node = node.children[best]
    return line, node


def _past_forced_moves(game: AnyGame, state: Any) -> Any:
    for _move in range(MAX_FORCED_MOVES):
        if state.result or len(legal := game.legal(state)) != 1:
            break
        state = game.after(state, legal[0])
    return state
