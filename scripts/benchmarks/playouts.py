"""Random playouts: list the moves, pick one, decide, evolve. Every side picks the same way."""

import time
from bisect import bisect
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import pyspiel
from goofspiel import Goofspiel, Options
from kuhn_poker import KuhnPoker
from open_spiel.python.games import kuhn_poker, tic_tac_toe  # noqa: F401 - registers python_*
from pettingzoo.classic import tictactoe_v3
from pig import Pig
from tic_tac_toe import TicTacToe

from benchmarks.timing import Measure, compare, rate
from eventcore import CHANCE, Game, Settings, load_game

random = Random(0).random


def playout_of(game: Game[Any]) -> Callable[[], int]:
    """A function that plays one game, and returns its length."""
    start, to_move, odds = game.start(), game.to_move, game.odds
    legal, decide, evolve = game.legal, game.decide, game.evolve

    def without_chance() -> int:
        state, moves = start, 0
        while options := legal(state):
            for event in decide(state, options[int(random() * len(options))]):
                state = evolve(state, event)
            moves += 1
        return moves

    def with_chance() -> int:
        state, moves = start, 0
        while not state.result:
            if to_move(state) == CHANCE:
                drawn = odds(state)
                totals = [*accumulate(drawn.weights)]
                move = drawn.moves[bisect(totals, random() * totals[-1])]
            else:
                options = legal(state)
                move = options[int(random() * len(options))]
            for event in decide(state, move):
                state = evolve(state, event)
            moves += 1
        return moves

    return without_chance if type(game).odds is Game.odds else with_chance


def open_spiel(name: str) -> Callable[[], int]:
    game = pyspiel.load_game(name)

    def without_chance() -> int:
        state, moves = game.new_initial_state(), 0
        while options := state.legal_actions():
            state.apply_action(options[int(random() * len(options))])
            moves += 1
        return moves

    def with_chance() -> int:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                options, weights = zip(*state.chance_outcomes(), strict=True)
                totals = [*accumulate(weights)]
                state.apply_action(options[bisect(totals, random() * totals[-1])])
            else:
                options = state.legal_actions()
                state.apply_action(options[int(random() * len(options))])
            moves += 1
        return moves

    return with_chance if game.max_chance_outcomes() else without_chance


def petting_zoo() -> Callable[[], int]:
    env = tictactoe_v3.raw_env()

    def playout() -> int:
        env.reset()
        moves = 0
        while not env.terminations[env.agent_selection]:
            options = env.observe(env.agent_selection)["action_mask"].nonzero()[0]
            env.step(options[int(random() * len(options))])
            moves += 1
        return moves

    return playout


def moves_a_second(playout: Callable[[], int]) -> Measure:
    # In batches, because reading the processor's clock costs as much as a move.
    return rate(lambda: sum(playout() for _game in range(50)), clock=time.process_time)


def beside_peers() -> None:
    def ours(game: Any, options: Settings = Settings()) -> Callable[[], int]:  # noqa: B008
        return playout_of(game(2, options, Settings()))

    in_turns = "turn_based_simultaneous_game(game=goofspiel())"
    for title, mine, peer in [
        ("Tic-tac-toe / OpenSpiel's Python", ours(TicTacToe), open_spiel("python_tic_tac_toe")),
        ("Kuhn poker / OpenSpiel's Python", ours(KuhnPoker), open_spiel("python_kuhn_poker")),
        ("Tic-tac-toe / PettingZoo", ours(TicTacToe), petting_zoo()),
        ("Tic-tac-toe / OpenSpiel's C++", ours(TicTacToe), open_spiel("tic_tac_toe")),
        ("Kuhn poker / OpenSpiel's C++", ours(KuhnPoker), open_spiel("kuhn_poker")),
        ("Pig / OpenSpiel's C++", ours(Pig), open_spiel("pig")),
        ("Goofspiel / OpenSpiel's C++", ours(Goofspiel, Options()), open_spiel(in_turns)),
    ]:
        compare(title, moves_a_second(mine), moves_a_second(peer), "moves/s")


def ours_alone() -> None:
    for name in ("ed-and-wolf", "gardens"):
        measure = moves_a_second(playout_of(load_game(name)))
        print(f"{name}: {median(measure() for _round in range(9)):,.0f} moves/s", flush=True)


def run(_folder: Path) -> None:
    beside_peers()
    ours_alone()
