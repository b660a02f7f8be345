"""Pig against "hold at 20", with the default budget."""

import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from pig import GOAL, Hold, Pig, Roll, Tally

from benchmarks.search.common import interval, mcts
from eventcore import CHANCE, Move, Settings
from eventcore.bots.search import random_move

GAME = Pig(2, Settings(), Settings())
Player = Callable[[Tally], Move]


def hold_at_20(state: Tally) -> Move:
    return Roll() if state.at_stake < 20 else Hold()


def ours(iterations: int | None, random: Random) -> Player:
    return lambda state: mcts(GAME, state, random, iterations)


def play(players: list[Player], random: Random) -> tuple[int, list[tuple[Tally, Move, float]]]:
    """The winner, and each choice with its position and its seconds of processor time."""
    state, choices = GAME.start(), []
    while not state.result:
        if (seat := GAME.to_move(state)) == CHANCE or len(GAME.legal(state)) == 1:
            move = random_move(GAME, state, random)
        else:
            began = time.process_time()
            move = players[seat - 1](state)
            choices.append((state, move, time.process_time() - began))
        state = GAME.after(state, move)
    return state.result.winners[0], choices


@cache
def best_reply() -> tuple[np.ndarray, np.ndarray]:
    """The best chances against "hold at 20", by value iteration.

    They are `mine[own score, theirs, at stake]` in one's own turn, and `theirs[own, theirs]` as
    the other's begins.
    """
    mine, theirs = np.ones((GOAL, GOAL, GOAL + 7)), np.zeros((GOAL, GOAL))
    scores = np.arange(GOAL)
    # Where the other's turn takes them from each score. Reaching the goal is a loss, worth 0.
    leads_to = np.zeros((GOAL, GOAL))
    for score in scores:
        reach = np.zeros(26)
        reach[0] = 1
        for stake in range(min(26, GOAL - score)):
            if stake < 20:
                leads_to[score, score] += reach[stake] / 6
                reach[stake + 2 : stake + 7] += reach[stake] / 6
            else:
                leads_to[score, score + stake] += reach[stake]
    for own in reversed(scores):
        while True:
            bust = theirs[own].copy()
            for stake in reversed(range(GOAL - own)):
                roll = (bust + mine[own, :, stake + 2 : stake + 7].sum(axis=1)) / 6
                mine[own, :, stake] = np.maximum(roll, theirs[own + stake])
            theirs[own] = leads_to @ mine[own, :, 0]
            if abs(theirs[own] - bust).max() < 1e-10:
                break
    return mine, theirs


def regret(state: Tally, move: Move) -> float:
    """The chance of winning that a choice gives away, against "hold at 20"."""
    mine, theirs = best_reply()
    own, other, stake = state.scores[state.seat - 1], state.scores[2 - state.seat], state.at_stake
    roll = (theirs[own, other] + mine[own, other, stake + 2 : stake + 7].sum()) / 6
    return float(mine[own, other, stake] - (roll if move == Roll() else theirs[own + stake, other]))


def against_hold_at_20(player: Player, games: int) -> tuple[int, list[float], list[float]]:
    """The wins, an estimate of the chance of winning from each game, and each move's seconds.

    A game's estimate is the best chance there is, less what each choice gave away. That has the
    same mean as counting wins, and far less noise.
    """
    mine, theirs = best_reply()
    best = (mine[0, 0, 0] + theirs[0, 0]) / 2
    wins, chances, seconds = 0, [], []
    for n in range(games):
        seat = n % 2 + 1
        players = [player, hold_at_20] if seat == 1 else [hold_at_20, player]
        winner, choices = play(players, Random(n))
        choices = [choice for choice in choices if choice[0].seat == seat]
        wins += winner == seat
        chances.append(best - sum(regret(state, move) for state, move, _seconds in choices))
        seconds += [spent for _state, _move, spent in choices]
    return wins, chances, seconds


def report(name: str, player: Player, games: int) -> None:
    wins, chances, seconds = against_hold_at_20(player, games)
    print(
        f"Pig, {name} against hold at 20: {interval(chances, '.1%')}; won {wins} of {games}; "
        f"{np.mean(seconds):.3f} s a move, {max(seconds):.2f} at most",
        flush=True,
    )


def run(_folder: Path) -> None:
    report("hold at 20 itself, which must come to 50%,", hold_at_20, 3_000)
    report("mcts", ours(None, Random(0)), 24)
