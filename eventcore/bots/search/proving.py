"""Search by playouts in a game without secrets. What it can prove, it no longer estimates.

The first moves are compared in rounds, each with the same luck for all, and the worse half is left
out at even intervals. Below them it is UCT, and chance is sampled.
"""

from collections.abc import Sequence
from math import ceil, inf, log, sqrt
from operator import add
from random import Random
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.search.budget import Budget
from eventcore.bots.search.goal import Candidate, Goal, Scores, mean_scores
from eventcore.bots.search.playouts import Luck, Playouts
from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE, Move, Odds

EXPLORATION: Final = 0.7
CAUTION: Final = 0.3
"""How much less the final choice trusts a move that has had few playouts."""


class Node(Struct, gc=False):
    state: Any
    totals: Scores
    children: dict[int, "Node"]
    """By the index of their move."""
    proven: Scores = ()
    visits: int = 0
    mover: int = CHANCE
    moves: Sequence[Move] = ()
    odds: Odds | None = None

    def worth(self, seat: int) -> float:
        return self.proven[seat - 1] if self.proven else self.totals[seat - 1] / self.visits

    def bound(self, seat: int, doubt: float) -> float:
        return self.worth(seat) + (0 if self.proven else doubt / sqrt(self.visits))


def search_proving(
    game: AnyGame, state: Any, goal: Goal, budget: Budget, random: Random
) -> list[Candidate]:
    tree, seed = _Tree(game, goal, random), random.getrandbits(64)
    root = tree.node(state)
    tree.open(root)
    seat, order = root.mover, random.sample(range(len(root.moves)), len(root.moves))
    running = [tree.child(root, index) for index in order]
    children = running[:]
    while running:
        for child in running:
            luck = Luck(seed + child.visits)
            luck.number(seat)
            budget.spend_playout(tree.grow(child, luck))
        tree.try_to_prove(root)
        if root.proven or (used := budget.used) >= 1:
            break
        running = [child for child in children if not child.proven]
        if seat != CHANCE:
            halvings = int(used * ceil(log(len(children), 2)))
            running.sort(key=lambda child: -child.worth(seat))
            del running[ceil(len(children) / 2**halvings) :]
    # Of two proven losses, the one that took longer to prove is likelier to be missed.
    pairs = sorted(
        zip(order, children, strict=True),
        key=lambda pair: (-pair[1].bound(seat, -CAUTION), -pair[1].visits),
    )
    return [
        Candidate(root.moves[n], c.visits, [*map(c.worth, game.seats)], bool(c.proven))
        for n, c in pairs
    ]


class _Tree:
    def __init__(self, game: AnyGame, goal: Goal, random: Random) -> None:
        self.game, self.goal, self.random = game, goal, random
        self.playouts = Playouts(game)
        # A score has no known ceiling, so only a win settles a choice before all are proven.
        self.ceiling = inf if goal.is_score else 1

    def node(self, state: Any) -> Node:
        proven = self.goal.worth(state.result) if state.result else ()
        return Node(state, [0] * len(self.game.seats), {}, proven)

    def open(self, node: Node) -> None:
        game, state = self.game, node.state
        node.mover = game.to_move(state)
        if node.mover == CHANCE:
            node.odds = game.odds(state)
        node.moves = node.odds.moves if node.odds else game.shortlist(game.legal(state))

    def child(self, node: Node, index: int) -> Node:
        if index not in node.children:
            node.children[index] = self.node(self.game.after(node.state, node.moves[index]))
        return node.children[index]

    def grow(self, node: Node, luck: Luck) -> int:
        """Adds a position below `node`, and returns how many moves that took."""
        path, length = [node], 0
        while node.visits and not node.proven:
            if not node.moves:
                self.open(node)
            path.append(node := self._next(node, luck))
        if not (scores := node.proven):
            result, length = self.playouts.play(node.state, luck)
            scores = self.goal.worth(result)
        below = node
        for node in reversed(path):
            node.visits += 1
            node.totals = [*map(add, node.totals, scores)]
            if below.proven and node.children:
                self.try_to_prove(node)
            below = node
        return len(path) + length

    def _next(self, node: Node, luck: Luck) -> Node:
        if node.odds:
            return self.child(node, self.playouts.outcome(node.odds, luck))
        seat, count = node.mover, len(node.moves)
        index = int(luck.number(seat) * count)
        if len(node.children) < count:
            while index in node.children:
                index = (index + 1) % count
            return self.child(node, index)
        doubt = EXPLORATION * sqrt(log(node.visits))
        return max(node.children.values(), key=lambda child: child.bound(seat, doubt))

    def try_to_prove(self, node: Node) -> None:
        proven = {index: child.proven for index, child in node.children.items() if child.proven}
        is_complete = len(proven) == len(node.moves)
        if node.odds and is_complete:
            node.proven = mean_scores([*proven.values()], [node.odds.weights[n] for n in proven])
        elif proven and not node.odds:
            best = max(proven.values(), key=lambda scores: scores[node.mover - 1])
            if is_complete or best[node.mover - 1] >= self.ceiling:
                node.proven = best
