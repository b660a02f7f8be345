"""Search in a cooperative game with secrets, where much of a move's worth is in what it tells.

A move counts for what it does at once, and for what the next player then does. That player chooses
among the positions that they cannot tell apart, and so never acts on a card that is hidden from
them.
"""

from collections.abc import Sequence
from random import Random
from statistics import fmean, pstdev
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.search.budget import Budget
from eventcore.bots.search.goal import Candidate
from eventcore.bots.search.playouts import random_move
from eventcore.bots.search.progress import Progress
from eventcore.bots.unseen import Step, World, Worlds
from eventcore.rules.values import CHANCE, Move

CAUTION: Final = 0.9
"""How much of a gamble's spread counts against it. Waiting to be told is usually better."""
ENCOURAGEMENT: Final = 0.3
"""What it is worth to make a good move seem likelier, though not yet likely enough to be made."""
PATIENCE: Final = 0.9
"""A point that the next player should score is worth a little less than one scored now."""
SHARE_FOR_OWN_DOUBT: Final = 0.25
FEWEST_WORLDS: Final = 6


class Prospect(Struct):
    """What one move would add to the score and to safety, in each of some positions."""

    move: Move
    gains: list[float] = []

    @property
    def merit(self) -> float:
        return fmean(self.gains) - CAUTION * pstdev(self.gains)


class _Chooser:
    """One seat's view of its moves, which sharpens with each world that it looks at."""

    def __init__(self, progress: Progress, legal: Sequence[Move], seat: int) -> None:
        self.progress, self.seat = progress, seat
        self.prospects = [Prospect(move) for move in legal]

    def look_at(self, state: Any) -> int:
        """Returns what that cost, in moves."""
        for prospect in self.prospects:
            prospect.gains.append(sum(self.progress.gain(state, self.seat, prospect.move)))
        return 2 * len(self.prospects)


class _Reply:
    """What the next player would make of a world."""

    def __init__(self, progress: Progress, world: World, random: Random) -> None:
        game, state = progress.goal.game, world.state
        seat = CHANCE if state.result else game.to_move(state)
        legal = game.shortlist(game.legal(state), 50)
        self.truth = {move: progress.gain(state, seat, move) for move in legal}
        self.chooser = _Chooser(progress, legal, seat)
        is_a_choice = len({*self.truth.values()}) > 1
        self.worlds = Worlds.like(game, world, seat, random) if is_a_choice else None

    def look_further(self) -> int:
        """Returns what that cost, in moves."""
        if not self.worlds:
            return 0
        effort = self.worlds.effort
        return self.chooser.look_at(_next_world(self.worlds).state) + self.worlds.effort - effort

    def worth(self) -> float:
        if not self.worlds:
            return max(map(sum, self.truth.values()), default=0)
        prospects = self.chooser.prospects
        chosen = max(prospects, key=lambda each: each.merit)
        scoring = [each for each in prospects if self.truth[each.move][0] > 0]
        hope = 0 if chosen in scoring else max((fmean(each.gains) for each in scoring), default=0)
        return sum(self.truth[chosen.move]) + ENCOURAGEMENT * hope


def _next_world(worlds: Worlds) -> World:
    """Two worlds in a row are too alike to count as two opinions, so it passes over one."""
    worlds.sample()
    return worlds.sample()


def search_together(
    worlds: Worlds, seat: int, progress: Progress, budget: Budget, random: Random
) -> list[Candidate]:
    """A move's figure is the score after the next player's turn, less what the move risks."""
    game = progress.goal.game
    legal = game.shortlist(game.legal_for(worlds.latest.state, seat), 50)
    own, looks, spent = _Chooser(progress, legal, seat), 0, worlds.effort
    while looks < FEWEST_WORLDS or budget.used < SHARE_FOR_OWN_DOUBT:
        world = _next_world(worlds)
        budget.spend_moves(own.look_at(world.state) + worlds.effort - spent)
        looks, spent = looks + 1, worlds.effort
    # What follows a draw depends more on the card than on the move, so those share one reply.
    replies, after_a_draw = {}, None
    for move in random.sample(legal, len(legal)):
        next_world = _after(progress, world, seat, move, random)
        if len(next_world.steps) == len(world.steps) + 1:
            replies[move] = _Reply(progress, next_world, random)
        else:
            replies[move] = after_a_draw = after_a_draw or _Reply(progress, next_world, random)
    rounds = 0
    while not rounds or budget.used < 1 or (rounds < 2 and not budget.is_out_of_time):
        distinct = dict.fromkeys(replies.values())
        budget.spend_moves(10 + sum(reply.look_further() for reply in distinct))
        rounds += 1
    so_far = progress.worth(world.state)[0]
    figures = {p.move: so_far + p.merit + PATIENCE * replies[p.move].worth() for p in own.prospects}
    ranked = sorted(replies, key=lambda move: -figures[move])
    doubt = progress.point / 5
    return [Candidate(m, looks, [figures[m]] * len(game.seats), doubt=doubt) for m in ranked]


def _after(progress: Progress, world: World, seat: int, move: Move, random: Random) -> World:
    """The world after a move and the draws that follow it."""
    game, state, steps = progress.goal.game, world.state, [*world.steps]
    while True:
        events, state = game.play_legal(state, seat, move)
        steps.append(Step((0, 0), seat, move, events, state, is_guess=False))
        if state.result or game.to_move(state) != CHANCE:
            return World(world.start, steps)
        seat, move = CHANCE, random_move(game, state, random)
