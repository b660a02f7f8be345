"""Pig beside OpenSpiel's Python MCTS, with the same processor time for a move."""

from pathlib import Path
from random import Random

import numpy as np
import pyspiel
from open_spiel.python.algorithms.mcts import MCTSBot, RandomRolloutEvaluator
from pig import Hold, Roll, Tally
from scipy.stats import binomtest

from benchmarks.search.hold_at_20 import Player, against_hold_at_20, ours, play, report
from eventcore import Move

PEER = pyspiel.load_game("pig")
ROLL, HOLD = 0, 1


def their_state(state: Tally) -> pyspiel.State:
    def gaining(points: int) -> list[int]:
        faces = [3] * (points % 2)
        sixes, rest = divmod(points - sum(faces), 6)
        faces += [6] * sixes + [rest] * bool(rest)
        return [action for face in faces for action in (ROLL, face - 1)]

    actions = [action for score in state.scores for action in (*gaining(score), HOLD)]
    theirs = PEER.new_initial_state()
    for action in (*actions, *[HOLD] * (state.seat - 1), *gaining(state.at_stake)):
        theirs.apply_action(action)
    assert "Scores: {} {}, Turn total: {}".format(*state.scores, state.at_stake) in str(theirs)
    assert theirs.current_player() == state.seat - 1
    return theirs


def peer(simulations: int) -> Player:
    """With the settings of OpenSpiel's own example: `uct_c` 2, one rollout, and solving."""
    random = np.random.RandomState(0)
    bot = MCTSBot(PEER, 2, simulations, RandomRolloutEvaluator(1, random), random_state=random)

    def choose(state: Tally) -> Move:
        return Roll() if bot.step(their_state(state)) == ROLL else Hold()

    return choose


def simulations_for(iterations: int | None) -> int:
    """As many as take the time that ours does, in two games on trial."""
    spent = [against_hold_at_20(each, 2)[2] for each in (ours(iterations, Random(0)), peer(50))]
    return round(50 * np.mean(spent[0]) / np.mean(spent[1]))


def face_to_face(iterations: int, games: int) -> None:
    # The trial is rough, so the peer gets the benefit of the doubt.
    simulations, wins, seconds = round(1.5 * simulations_for(iterations)), 0, ([], [])
    players = [ours(iterations, Random(0)), peer(simulations)]
    for n in range(games):
        seat = n % 2 + 1
        winner, choices = play(players if seat == 1 else players[::-1], Random(n))
        wins += winner == seat
        for state, _move, spent in choices:
            seconds[state.seat != seat].append(spent)
    low, high = binomtest(wins, games).proportion_ci(method="wilson")
    print(
        f"Pig, {iterations} iterations against {simulations} simulations: won {wins} of {games} "
        f"({low:.1%} to {high:.1%}); {np.mean(seconds[0]):.3f} s a move against "
        f"{np.mean(seconds[1]):.3f}",
        flush=True,
    )


def run(_folder: Path) -> None:
    face_to_face(10, 30)
    simulations = simulations_for(None)
    report(f"OpenSpiel at {simulations} simulations", peer(simulations), 8)
