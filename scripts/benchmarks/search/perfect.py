"""Tic-tac-toe against a perfect player, who chooses at random among the best moves."""

import time
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from tic_tac_toe import TicTacToe

from benchmarks.search.common import mcts
from eventcore import Settings

GAME = TicTacToe(2, Settings(), Settings())


@cache
def worth(state: Any, seat: int) -> float:
    if state.result:
        return GAME.scores(state.result)[seat - 1]
    best = max if GAME.to_move(state) == seat else min
    return best(worth(GAME.after(state, move), seat) for move in GAME.legal(state))


def results(games: int) -> Counter[float]:
    """How often `mcts` got each number of points, taking each seat in turn."""
    points = Counter[float]()
    for n in range(games):
        state, seat, random = GAME.start(), n % 2 + 1, Random(n)
        while not state.result:
            if (mover := GAME.to_move(state)) == seat:
                state = GAME.after(state, mcts(GAME, state, random))
            else:
                after = [GAME.after(state, move) for move in GAME.legal(state)]
                state = random.choice([a for a in after if worth(a, mover) == worth(state, mover)])
        points[worth(state, seat)] += 1
    return points


def run(_folder: Path) -> None:
    began, points = time.process_time(), results(1_000)
    print(
        f"Tic-tac-toe against perfect play: drew {points[0.5]:,} and lost {points[0]}; "
        f"{(time.process_time() - began) / points.total():.3f} s a game"
    )
