"""Search in a game with few secrets and short deals, or with moves made at the same time.

Each playout starts in another world that fits what the searcher has seen. Every seat has a tree of
its own, which branches only on what that seat sees, so no choice can depend on a secret. The move
is drawn as often as the search chose it, so the bot bluffs.
"""

from collections.abc import Container, Sequence
from math import log, prod, sqrt
from operator import add
from random import Random
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.search.blind import blind_play
from eventcore.bots.search.budget import Budget
from eventcore.bots.search.goal import Candidate, Goal, Scores
from eventcore.bots.search.playouts import MAX_MOVES, random_move
from eventcore.bots.unseen import World, Worlds
from eventcore.log.codec import canonical
from eventcore.log.sides import is_all_seen, seen_events
from eventcore.rules.values import CHANCE, SPECTATOR, Event, Move

EXPLORATION: Final = 0.4
EXPLORED: Final = 0.05
SHARE_AT_RANDOM: Final = 0.3
"""The share of the playouts with the searcher's true hand that begin with a random move.

A gamble looks bad until the choices after it are learnt, so it would never be tried again.
"""
PUBLIC_PLAYOUTS: Final = 2
"""How many playouts start from what a spectator knows, for each with the searcher's true hand."""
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


def search_bluffing(
    worlds: Worlds, seat: int, goal: Goal, budget: Budget, random: Random
) -> list[Candidate]:
    game, trees, own = goal.game, _Trees(goal, random), Pool(worlds)
    firsts = [own.worlds.sample() for _world in range(FIRST_WORLDS)]
    own.lines += [trees.line(world, seat) for world in firsts]
    root = own.lines[0][-1].nodes[seat]
    # Others who only ever met the searcher's true hand would learn to play as if they saw it.
    pools = [own, *[Pool(Worlds.like(game, firsts[0], SPECTATOR, random))] * PUBLIC_PLAYOUTS]
    sampling = 0
    while not root.tallies or budget.used < 1:
        for pool in pools:
            cost = 0
            if not pool.lines or sampling < SHARE_FOR_SAMPLING * budget.moves:
                effort = pool.worlds.effort
                pool.lines.append(trees.line(pool.worlds.sample(), seat))
                cost = COST_OF_A_SEEN_MOVE * (pool.worlds.effort - effort + len(firsts[0].steps))
                sampling += cost
            if pool is own:
                starts = [line[-1] for line in random.choices(pool.lines, k=WORLDS_WEIGHED)]
                (start,) = random.choices(starts, [each.belief() for each in starts])
                cost += trees.grow(start, [seat], at_random=random.random() < SHARE_AT_RANDOM)
            else:
                # From a round back, the trees learn what the last choices say about a hand.
                cost += trees.grow(random.choice(pool.lines)[0], game.seats)
            budget.spend_playout(cost)
    legal = game.legal_for(firsts[0].state, seat)
    found = [tally.candidate(move) for move, tally in root.tallies.items() if move in legal]
    found.sort(key=lambda each: (-each.visits, -each.scores[seat - 1]))
    # Every move gets a few visits while the search explores, and those do not count as choices.
    earned = [each.visits - each.at_random for each in found]
    explored = max(earned, default=0) * EXPLORED
    weights = [max(0, visits - explored) for visits in earned]
    if any(weights):
        found.insert(0, found.pop(random.choices(range(len(found)), weights)[0]))
    return found


class _Trees:
    def __init__(self, goal: Goal, random: Random) -> None:
        self.game, self.blind, self.random = goal.game, blind_play(goal), random
        self.roots = {seat: Node() for seat in self.game.seats}

    def line(self, world: World, seat: int) -> list[Start]:
        game, nodes, state = self.game, self.roots, world.start
        last_round = [n for n, step in enumerate(world.steps) if step.by][-len(game.seats) :]
        starts, choices = [], list[tuple[Node, Move]]()
        for n, step in enumerate(world.steps):
            if n in last_round:
                starts.append(Start(state, step.by, nodes, tuple(choices)))
                choices.append((nodes[step.by], step.move))
            nodes, state = self._told(nodes, state, step.by, step.move, step.events), step.after
        mover = seat if seat in game.waiting(state) else game.to_move(state)
        return [*starts, Start(state, mover, nodes, tuple(choices))]

    def grow(self, start: Start, learners: Container[int], *, at_random: bool = False) -> int:
        """Each seat follows its tree until it tries something new. Returns the cost, in moves.

        With `at_random`, the first to move, who must be a learner, makes any move.
        """
        game, state, mover, nodes = self.game, start.state, start.mover, start.nodes.copy()
        chosen, cost = list[Tally](), 0
        events: Sequence[Event] = ()
        while nodes and not (state.result or self.blind.ends_the_deal(events)) and cost < MAX_MOVES:
            if node := nodes.get(mover):
                legal = game.shortlist(game.legal_for(state, mover))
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
            events, after = game.play_legal(state, mover, move)
            nodes, state = self._told(nodes, state, mover, move, events), after
            mover = CHANCE if state.result else game.to_move(state)
            cost += COST_OF_A_SEEN_MOVE * (1 + len(nodes))
        line, scores = self.blind.play(events, state, self.blind.whims(self.random))
        if at_random:
            chosen[0].at_random += 1
        for tally in chosen:
            tally.visits += 1
            tally.totals = [*map(add, tally.totals, scores)]
        return cost + len(line) - 1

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
        self, nodes: dict[int, Node], state: Any, mover: int, move: Move, events: Sequence[Event]
    ) -> dict[int, Node]:
        """Where each seat is in its tree, once it has seen what it may of a move."""
        game, after = self.game, {}
        for seat, node in nodes.items():
            seen = seen_events(game, state, events, seat)
            if events and not seen and seat != mover:
                after[seat] = node
                continue
            is_told = seat == mover or is_all_seen(game, state, events, seen, seat)
            text = str(move) if is_told else game.hidden_move(move)
            after[seat] = node.child(canonical((mover, text, seen)))
        return after
