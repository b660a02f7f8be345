"""Information-set search, for games with secrets and for moves made at the same time.

Each playout starts in another world that fits what the searcher has seen. Every seat has a tree of
its own, which branches only on what that seat sees, so no choice can depend on a secret.
"""

from collections.abc import Container, Sequence
from contextlib import suppress
from math import log, prod, sqrt
from operator import add
from random import Random
from typing import Any, Final

import msgspec
from msgspec import Struct

from eventcore.bots.search.budget import Budget
from eventcore.bots.search.goal import Candidate, Goal, Scores
from eventcore.bots.search.playouts import MAX_MOVES, Playouts, random_move
from eventcore.bots.worlds import NoWorld, World, Worlds
from eventcore.language import _
from eventcore.log.records import MoveRecord, Played
from eventcore.log.sides import seen_events, seen_move
from eventcore.rules.at_once import decide_for, legal_for, waiting_in
from eventcore.rules.game import AnyGame
from eventcore.rules.rules import shortlist
from eventcore.rules.values import CHANCE, SPECTATOR, Event, Move

EXPLORATION: Final = 0.4
EXPLORED: Final = 0.05
SHARE_AT_RANDOM: Final = 0.3
"""The share of the playouts with the searcher's true hand that begin with a random move.

A gamble looks bad until the choices after it are learnt, so it would never be tried again.
"""
PUBLIC_PLAYOUTS: Final = 2
"""For each one with the searcher's true hand."""
FIRST_WORLDS: Final = 5
WORLDS_WEIGHED: Final = 6
SHARE_FOR_SAMPLING: Final = 1 / 3
COST_OF_A_SEEN_MOVE: Final = 3
"""In moves of a playout, for each seat that is told of it."""


class Tally(Struct, gc=False):
    totals: Scores
    visits: int = 0
    offered: int = 1
    at_random: int = 0

    def candidate(self, move: Move) -> Candidate:
        means = [total / self.visits for total in self.totals]
        return Candidate(move, self.visits, means, at_random=self.at_random)


class Node(Struct, gc=False):
    """All the positions that one seat cannot tell apart."""

    tallies: dict[Move, Tally] = {}
    children: dict[bytes, "Node"] = {}

    def child(self, seen: bytes) -> "Node":
        return self.children.get(seen) or self.children.setdefault(seen, Node())

    def visits(self, move: Move) -> int:
        return self.tallies[move].visits if move in self.tallies else 0

    def share(self, move: Move) -> float:
        """How often the seat has chosen it here. No move is ruled out."""
        return (self.visits(move) + 1) / (sum(map(self.visits, self.tallies)) + 2)


class Start(Struct, frozen=True):
    """A whole position, where it is in each seat's tree, and the last choices that led to it."""

    state: Any
    mover: int
    nodes: dict[int, Node]
    choices: tuple[tuple[Node, Move], ...]

    def belief(self) -> float:
        return prod(node.share(move) for node, move in self.choices)


class Pool(Struct):
    """Each world as the positions before its last round of choices, and then the present one."""

    worlds: Worlds
    lines: list[list[Start]] = []


def search_hidden(
    game: AnyGame,
    state: Any,
    seat: int,
    seen: Sequence[MoveRecord],
    goal: Goal,
    budget: Budget,
    random: Random,
) -> list[Candidate]:
    """With few secrets, the first move is drawn as often as the search chose it, so it bluffs."""
    trees, own = _Trees(game, goal, random), Pool(Worlds(game, seen, seat, random))
    firsts = [own.worlds.sample() for _world in range(FIRST_WORLDS)]
    if firsts[0].state.result or seat not in waiting_in(game, firsts[0].state):
        raise NoWorld(_("the moves that seat {seat} has seen do not lead to its turn", seat=seat))
    own.lines += [trees.line(world, seat) for world in firsts]
    root, pools = own.lines[0][-1].nodes[seat], [own]
    # Others who only ever met the searcher's true hand would learn to play as if they saw it.
    if has_few_secrets := _open_moves(firsts) <= len(game.seats):
        with suppress(NoWorld):
            public = Pool(Worlds(game, _public(game, firsts[0]), SPECTATOR, random))
            pools += [public] * PUBLIC_PLAYOUTS
    sampling = 0
    while not root.tallies or budget.used < 1:
        for pool in pools:
            cost = 0
            if not pool.lines or sampling < SHARE_FOR_SAMPLING * budget.moves:
                effort = pool.worlds.effort
                pool.lines.append(trees.line(pool.worlds.sample(), seat))
                cost = COST_OF_A_SEEN_MOVE * (pool.worlds.effort - effort + len(seen))
                sampling += cost
            if pool is own:
                starts = [line[-1] for line in random.choices(pool.lines, k=WORLDS_WEIGHED)]
                (start,) = random.choices(starts, [each.belief() for each in starts])
                learners = game.seats if len(pools) == 1 else [seat]
                cost += trees.grow(start, learners, at_random=random.random() < SHARE_AT_RANDOM)
            else:
                # From a round back, the trees learn what the last choices say about a hand.
                cost += trees.grow(random.choice(pool.lines)[0], game.seats)
            budget.spend_playout(cost)
    legal = legal_for(game, state, seat)
    found = [tally.candidate(move) for move, tally in root.tallies.items() if move in legal]
    found.sort(key=lambda each: (-each.visits, -each.scores[seat - 1]))
    if has_few_secrets:
        # The least visits are only exploration.
        earned = [each.visits - each.at_random for each in found]
        explored = max(earned, default=0) * EXPLORED
        weights = [max(0, visits - explored) for visits in earned]
        if any(weights):
            found.insert(0, found.pop(random.choices(range(len(found)), weights)[0]))
    return found


def _open_moves(worlds: Sequence[World]) -> int:
    """In how many moves they differ."""
    columns = zip(*(world.steps for world in worlds), strict=True)
    return sum(len({step.move for step in steps}) > 1 for steps in columns)


class _Trees:
    def __init__(self, game: AnyGame, goal: Goal, random: Random) -> None:
        self.game, self.goal, self.random = game, goal, random
        self.playouts = Playouts(game)
        self.roots = {seat: Node() for seat in game.seats}

    def line(self, world: World, seat: int) -> list[Start]:
        game, nodes, state = self.game, self.roots, self.game.start()
        last_round = [n for n, step in enumerate(world.steps) if step.by][-len(game.seats) :]
        starts, choices = [], list[tuple[Node, Move]]()
        for n, step in enumerate(world.steps):
            if n in last_round:
                starts.append(Start(state, step.by, nodes, tuple(choices)))
                choices.append((nodes[step.by], step.move))
            nodes, state = self._told(nodes, state, step.by, step.move, step.events), step.after
        mover = seat if seat in waiting_in(game, state) else game.to_move(state)
        return [*starts, Start(state, mover, nodes, tuple(choices))]

    def grow(self, start: Start, learners: Container[int], *, at_random: bool = False) -> int:
        """Each seat follows its tree until it tries something new. Returns the cost, in moves.

        With `at_random`, the first to move, who must be a learner, makes any move.
        """
        game, state, mover, nodes = self.game, start.state, start.mover, start.nodes.copy()
        chosen, cost = list[Tally](), 0
        while nodes and not state.result and cost < MAX_MOVES:
            if node := nodes.get(mover):
                legal = shortlist(game, legal_for(game, state, mover))
                if at_random and not chosen:
                    legal = [self.random.choice(legal)]
                if mover in learners:
                    move = self._choice(node, mover, legal)
                    chosen.append(node.tallies[move])
                else:
                    move = self._habit(node, legal)
                if not node.visits(move):
                    del nodes[mover]
            else:
                move = random_move(game, state, self.random)
            events = tuple(decide_for(game, state, mover, move))
            nodes = self._told(nodes, state, mover, move, events)
            state = game.fold(state, events)
            mover = CHANCE if state.result else game.to_move(state)
            cost += COST_OF_A_SEEN_MOVE * (1 + len(nodes))
        scores, length = self.goal.estimate(state, self.playouts, self.random)
        if at_random:
            chosen[0].at_random += 1
        for tally in chosen:
            tally.visits += 1
            tally.totals = [*map(add, tally.totals, scores)]
        return cost + length

    def _choice(self, node: Node, seat: int, legal: Sequence[Move]) -> Move:
        tallies = node.tallies
        if untried := [move for move in legal if move not in tallies]:
            move = self.random.choice(untried)
            tallies[move] = Tally([0] * len(self.roots))
            return move

        def promise(move: Move) -> float:
            tally = tallies[move]
            tally.offered += 1
            # The jitter keeps seats that move at once from going through their moves in step.
            doubt = (EXPLORATION + self.random.random() / 10) * sqrt(log(tally.offered))
            return tally.totals[seat - 1] / tally.visits + doubt / sqrt(tally.visits)

        return max(legal, key=promise)

    def _habit(self, node: Node, legal: Sequence[Move]) -> Move:
        visits = [*map(node.visits, legal)]
        return self.random.choices(legal, visits if any(visits) else None)[0]

    def _told(
        self, nodes: dict[int, Node], state: Any, mover: int, move: Move, events: tuple[Event, ...]
    ) -> dict[int, Node]:
        """Where each seat is in its tree, once it has seen what it may of a move."""
        game, after = self.game, {}
        for seat, node in nodes.items():
            seen = seen_events(game, state, events, seat)
            text = str(move) if seen == events or seat == mover else game.hidden_move(move)
            after[seat] = node.child(msgspec.json.encode((mover, text, seen)))
        return after


def _public(game: AnyGame, world: World) -> list[MoveRecord]:
    """The game so far as a spectator saw it, which is the same in every world."""
    moves, state = [], game.start()
    for n, step in enumerate(world.steps, 1):
        by: Any = step.by or "chance"
        record: MoveRecord = Played(by, step.events, "typed", str(step.move), n, time=0)
        moves.append(seen_move(game, state, record, SPECTATOR))
        state = step.after
    return moves
