"""Monte Carlo tree search for any game, with any number of seats and with chance."""

import time
from collections.abc import Sequence
from itertools import count
from math import log, sqrt
from random import Random
from typing import Any

from msgspec import Struct

from eventcore.game import CHANCE, AnyGame, Move

EXPLORATION = 0.7


class Candidate(Struct, frozen=True):
    """A move, and each seat's estimated score after it."""

    move: Move
    visits: int
    scores: Sequence[float]


class Node:
    def __init__(self, game: AnyGame, state: Any) -> None:
        self.state = state
        self.children: dict[Move, Node] = {}
        self.visits = 0
        self.totals = [0.0] * len(game.seats)


def search(
    game: AnyGame,
    state: Any,
    random: Random,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
) -> list[Candidate]:
    """Every legal move of the seat to move, best first. It stops at whichever limit comes first."""
    root = Node(game, state)
    deadline = time.monotonic() + seconds if seconds else None
    least = len(game.legal(state)) + 1
    for done in count(1):
        _visit(game, root, random)
        spent = (iterations and done >= iterations) or (deadline and time.monotonic() > deadline)
        if spent and done >= least:
            break
    found = [
        Candidate(move, child.visits, [total / child.visits for total in child.totals])
        for move, child in root.children.items()
    ]
    return sorted(found, key=lambda candidate: -candidate.visits)


def _visit(game: AnyGame, root: Node, random: Random) -> None:
    path = [node := root]
    while node.visits and not node.state.result:
        move = _select(game, node, random)
        if move not in node.children:
            node.children[move] = Node(game, game.after(node.state, move))
        path.append(node := node.children[move])
    scores = estimate(game, node.state, random)
    for node in path:
        node.visits += 1
        node.totals = [total + score for total, score in zip(node.totals, scores, strict=True)]


def _select(game: AnyGame, node: Node, random: Random) -> Move:
    mover = game.to_move(node.state)
    if mover == CHANCE:
        return random_move(game, node.state, random)
    legal = game.legal(node.state)
    if len(node.children) < len(legal):
        return legal[len(node.children)]

    def promise(move: Move) -> float:
        child = node.children[move]
        doubt = sqrt(log(node.visits) / child.visits)
        return child.totals[mover - 1] / child.visits + EXPLORATION * doubt

    return max(legal, key=promise)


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
