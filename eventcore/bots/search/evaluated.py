"""Search with the game's evaluation: first a tree, and then a longer look at its close calls."""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import Any, Final

from eventcore.bots.search.budget import Budget
from eventcore.bots.search.close_calls import Option, settle
from eventcore.bots.search.goal import Candidate
from eventcore.bots.search.tree import Node, Tree
from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE, Move

TREE_ITERATIONS: Final = 100
"""In a game with chance, further iterations are better spent on playing the best moves on."""


def search_evaluated(
    game: AnyGame, state: Any, budget: Budget, random: Random, *, plays_on: bool
) -> list[Candidate]:
    """An iteration looks at all the moves of one more position."""
    tree = Tree(game, state, random)
    root, plays_on = tree.root, plays_on and game.to_move(state) != CHANCE
    while not root.children or budget.used < 1:
        if plays_on and tree.has_met_chance and root.visits > TREE_ITERATIONS:
            break
        tree.grow()
        budget.spend_iterations(1)
    plans = [_plan(child, root.mover) for child in root.children]
    options = _options([end for _moves, end in plans])
    settle(game, root.mover, [*dict.fromkeys(options)], budget, random)  # With what is left.
    found = [
        Candidate(move, child.visits, option.scores, then=then)
        for move, child, option, (then, _end) in zip(
            root.moves, root.children, options, plans, strict=True
        )
    ]
    random.shuffle(found)  # Or equal moves would always go to the first that is listed.
    return sorted(found, key=lambda each: -each.scores[root.mover - 1])


def _plan(node: Node, seat: int) -> tuple[list[Move], Node]:
    """The seat's best next choices, the fewest that will do, and where they lead."""
    moves: list[Move] = []
    waiting = deque[tuple[list[Move], Node]]()
    while node.children and node.mover == seat != CHANCE:
        for move, child in zip(node.moves, node.children, strict=True):
            if child.scores == node.scores:
                waiting.append(([*moves, move], child))
        moves, node = waiting.popleft()
    return moves, node


def _options(ends: Sequence[Node]) -> list[Option]:
    """One for each node, but moves that lead to the same position in another order share theirs."""
    options: list[Option] = []
    for end in ends:
        same = (o for o in options if o.scores == end.scores and o.node.state == end.state)
        options.append(next(same, None) or Option(end))
    return options
