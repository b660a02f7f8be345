"""Our side of the playouts. It uses only what the first release has too, so that both can run it.

As a program, it prints `speed GAME SEED` or `digest GAME GAMES`.
"""

import sys
import time
from bisect import bisect
from collections.abc import Callable
from hashlib import sha256
from itertools import accumulate
from random import Random
from typing import Any

import msgspec

from eventcore import CHANCE, Game, Match, load_game


def playout(game: Game[Any], random: Callable[[], float]) -> Callable[[], int]:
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


def speed(name: str, seed: int, games: int = 300) -> float:
    """Moves a second of processor time, after as many other games have filled the caches."""
    play = playout(load_game(name), Random(seed).random)
    for _game in range(games):
        play()
    began = time.process_time()
    return sum(play() for _game in range(games)) / (time.process_time() - began)


def digest(name: str, games: int) -> str:
    """A hash of every position, list of legal moves, seeded draw and event of some matches."""
    digest = sha256()
    for seed in range(games):
        match, random = Match.start(name, ["Ana", "Leo"], seed=str(seed)), Random(seed)
        while not match.result:
            legal = match.game.legal(match.state)
            if not match.step():
                match.play(random.choice(legal))
            last = match.history.moves[-1]
            digest.update(msgspec.json.encode([legal, last.move, last.events, match.state]))
    return digest.hexdigest()


if __name__ == "__main__":
    what, name, number = sys.argv[1:]
    print((speed if what == "speed" else digest)(name, int(number)))
