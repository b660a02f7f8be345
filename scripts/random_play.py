"""Plays uniformly random games, checking the invariants after every move, and prints the figures.

.venv/bin/python scripts/random_play.py gardens --players 3 --games 40000
"""

import argparse
from collections import Counter
from random import Random
from statistics import mean, stdev

from eventcore import load_game
from eventcore.bots.search import random_move
from eventcore.log.crash import checked_step
from eventcore.play.players import parse_pairs

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("game")
parser.add_argument("--players", type=int)
parser.add_argument("--option", action="append", default=[])
parser.add_argument("--games", type=int, default=5_000)
arguments = parser.parse_args()

game = load_game(arguments.game, arguments.players, parse_pairs(arguments.option, "option"))
results: Counter[str] = Counter()
events: Counter[type] = Counter()
lengths = []
for seed in range(arguments.games):
    random, state, moves = Random(seed), game.start(), 0
    events.update(map(type, game.set_up()))
    while not state.result:
        happened, state = checked_step(game, state, random_move(game, state, random))
        events.update(map(type, happened))
        moves += 1
    lengths.append(moves)
    results[" ".join([state.result.kind, *map(str, state.result.winners)])] += 1

for result, count in sorted(results.items()):
    print(f"{result}: {count / arguments.games:.1%}")
print(f"moves: {mean(lengths):.1f} (SD {stdev(lengths):.0f})")
print("events a game:")
for event in game.event_types:
    print(f"  {event.__struct_config__.tag}: {events[event] / arguments.games:.2f}")
