"""Random playouts: list the moves, pick one, decide, evolve. Every side picks the same way."""

from bisect import bisect
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from random import Random

import pyspiel
from open_spiel.python.games import tic_tac_toe  # noqa: F401 - registers python_tic_tac_toe
from pettingzoo.classic import tictactoe_v3
from tic_tac_toe import TicTacToe

from benchmarks.timing import compare, rate
from eventcore import CHANCE, Settings, load_game
from eventcore.rules.game import AnyGame

random = Random(0).random


def ours(game: AnyGame) -> Callable[[], int]:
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

    return without_chance if isinstance(game, TicTacToe) else with_chance


def open_spiel(name: str) -> Callable[[], int]:
    game = pyspiel.load_game(name)

    def playout() -> int:
        state, moves = game.new_initial_state(), 0
        while options := state.legal_actions():
            state.apply_action(options[int(random() * len(options))])
            moves += 1
        return moves

    return playout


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


def run(_folder: Path) -> None:
    noughts, yardstick = ours(TicTacToe(2, Settings(), Settings())), "python_tic_tac_toe"
    for title, mine, peer in [
        ("Tic-tac-toe / OpenSpiel's Python", noughts, open_spiel(yardstick)),
        ("Tic-tac-toe / PettingZoo", noughts, petting_zoo()),
        ("Tic-tac-toe / OpenSpiel's C++", noughts, open_spiel("tic_tac_toe")),
        ("Gardens / OpenSpiel's Python", ours(load_game("gardens")), open_spiel(yardstick)),
        ("Ed & Wolf / OpenSpiel's Python", ours(load_game("ed-and-wolf")), open_spiel(yardstick)),
    ]:
        compare(title, rate(mine), rate(peer), "moves/s")
