"""Hearts against OpenSpiel's ISMCTS, with the same processor time for a move.

Two of our bots sit across from each other against two of theirs. Each deal is played twice, with
the sides exchanged, so the luck of the cards cancels. Everybody passes at random, because
OpenSpiel cannot draw a position that fits while cards are being passed.
"""

import os
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np
import pyspiel
from hearts import Hearts
from hearts.rules import HeartsRules, Options
from open_spiel.python.algorithms import ismcts, mcts

from benchmarks.search.common import interval
from eventcore import Match, Settings, Turn
from eventcore.bots.builtin.mcts import Budget, MctsBot
from eventcore.play.players import parse_entrants

PEER = pyspiel.load_game("hearts")
DIRECTIONS = "none", "left", "across", "right"
DEALS = int(os.environ.get("DEALS", 500))
ITERATIONS = int(os.environ.get("ITERATIONS", 3))
FIRST_DEAL = int(os.environ.get("FIRST_DEAL", 1_000))
"""The deals below 1,000 were used to tune the search."""
UCT_C = float(os.environ.get("UCT_C", 20))
"""On the scale of their returns, which run from 0 to 26."""

Peer = Callable[[int], Callable[[pyspiel.State], int]]
"""Makes one of their bots, for a number of simulations."""


def card(action: int) -> str:
    return [*"23456789", "10", *"jqka"][action // 4] + "cdhs"[action % 4]


ACTIONS = {card(action): action for action in range(52)}


def in_python(simulations: int) -> Callable[[pyspiel.State], int]:
    random = np.random.RandomState(simulations)
    rollouts = mcts.RandomRolloutEvaluator(1, random)
    return ismcts.ISMCTSBot(PEER, rollouts, UCT_C, simulations, random_state=random).step


def in_cpp(simulations: int) -> Callable[[pyspiel.State], int]:
    rollouts, final = pyspiel.RandomRolloutEvaluator(1, 0), pyspiel.ISMCTSFinalPolicyType
    return pyspiel.ISMCTSBot(0, rollouts, UCT_C, simulations, -1, final.MAX_VISIT_COUNT).step


class Clock:
    """The processor time that one side has taken over its real choices."""

    def __init__(self) -> None:
        self.seconds, self.moves = 0.0, 0

    def timed(self, choose: Callable[[], int]) -> int:
        began = time.process_time()
        action = choose()
        self.seconds, self.moves = self.seconds + time.process_time() - began, self.moves + 1
        return action

    @property
    def mean(self) -> float:
        return self.seconds / self.moves


def lead(
    games: list[HeartsRules], deal: int, ours: set[int], peer: Callable, clocks: tuple[Clock, Clock]
) -> float:
    """How many points fewer each of our seats takes than each of theirs."""
    random, passing, theirs = Random(deal), Random(-deal), PEER.new_initial_state()
    game = games[deal % 4]
    match = Match.seat(game, parse_entrants([*"ABCD"]), chance="manual")
    theirs.apply_action(deal % 4)
    for action in random.sample(range(52), 52):
        theirs.apply_action(action)
        match.play(f"deal {card(action)}")

    def our_choice(seat: int) -> int:
        side = match.side(seat)
        legal = game.legal_for(side.state, seat)
        turn = Turn(game, side.state, seat, legal, side.moves, random.getrandbits(64))
        return ACTIONS[MctsBot(Budget(ITERATIONS)).choose(turn).card]

    while not theirs.is_terminal():
        seat, (action, *others) = theirs.current_player() + 1, theirs.legal_actions()
        if not match.state.seat:
            action = passing.choice([action, *others])
        elif others and seat in ours:
            action = clocks[0].timed(lambda seat=seat: our_choice(seat))
        elif others:
            action = clocks[1].timed(lambda: int(peer(theirs)))
        match.play(f"{'play' if match.state.seat else 'pass'} {card(action)}", seat=seat)
        theirs.apply_action(action)
    return sum(-n if seat in ours else n for seat, n in enumerate(match.result.scores, 1)) / 2


def duel(kind: type[HeartsRules], name: str, peer: Peer) -> None:
    """Their simulations are set after each deal, so that both sides' times stay level."""
    games = [kind(4, Options(one_deal=True, first_pass=way), Settings()) for way in DIRECTIONS]
    for deal in range(4):  # Our first move in each set-up also surveys the game.
        lead(games, -1 - deal, {1, 3}, peer(20), trial := (Clock(), Clock()))
    simulations = round(20 * trial[0].mean / trial[1].mean)
    clocks, spent, leads = (Clock(), Clock()), 0, []
    for deal in range(FIRST_DEAL, FIRST_DEAL + DEALS):
        before = clocks[1].moves
        leads.append(
            sum(lead(games, deal, s, peer(simulations), clocks) for s in ({1, 3}, {2, 4})) / 2
        )
        spent += simulations * (clocks[1].moves - before)
        simulations = round(clocks[0].mean * spent / clocks[1].seconds)
    print(
        f"Hearts, {DEALS} deals twice: mcts takes {interval(leads, '.2f')} points a deal fewer "
        f"than {name}; {clocks[0].mean:.3f} s a move against {clocks[1].mean:.3f} s, "
        f"for {spent / clocks[1].moves:,.0f} simulations",
        flush=True,
    )


def run(_folder: Path) -> None:
    duel(Hearts, "OpenSpiel's Python ISMCTS", in_python)
    duel(Hearts, "OpenSpiel's C++ ISMCTS", in_cpp)
    duel(HeartsRules, "the Python one, without the game's own guesses", in_python)
