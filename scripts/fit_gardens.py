"""Fits the weights of Gardens' evaluation to games between bots, and prints them.

    .venv/bin/python scripts/fit_gardens.py --games 20000

The bots are `greedy` with some random moves mixed in, so that poor choices are in the data too.
The model is a multinomial logit over the rows of `game.features`, against winter, whose odds are 1.
"""

import argparse
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from eventcore import CHANCE, load_game
from eventcore.bots.search import random_move

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--games", type=int, default=10_000)
arguments = parser.parse_args()

tables = [load_game("gardens", players) for players in (2, 3, 4, 2)]
tables += [load_game("gardens", players, {"coop": True}) for players in (2, 3)]


def play(game, random):
    """Some of one game's positions, and its result."""
    state, seen = game.start(), []
    while not state.result:
        if random.random() < 0.15:
            seen.append(state)
        legal = game.legal(state)
        if game.to_move(state) == CHANCE or len(legal) == 1 or random.random() < 0.06:
            move = random_move(game, state, random)
        else:
            move = max(legal, key=lambda each: (game.appeal(state, each), random.random()))
        state = game.after(state, move)
    return seen, state.result


samples = {}
for seed in range(arguments.games):
    game = tables[seed % len(tables)]
    states, result = play(game, Random(seed))
    for state in states:
        rows = game.features(state)
        scores = game.scores(result)[: len(rows)]
        samples.setdefault(len(rows), []).append((rows, [*scores, 1 - sum(scores)]))
groups = [[np.array(each, float) for each in zip(*s, strict=True)] for s in samples.values()]
count = sum(map(len, samples.values()))


def loss(weights):
    total, gradient = 0.5 * weights @ weights, weights.copy()
    for rows, scores in groups:
        logs = log_softmax(np.pad(rows @ weights, ((0, 0), (0, 1))), axis=1)
        total -= (scores * logs).sum()
        gradient += np.einsum("ps,psf->f", (np.exp(logs) - scores)[:, :-1], rows)
    return total / count, gradient / count


fit = minimize(loss, np.zeros(groups[0][0].shape[2]), jac=True, method="BFGS")
print(f"# {count:,} positions, log loss {fit.fun:.4f}")
print(f"WEIGHTS: Final = {tuple(round(float(weight), 2) for weight in fit.x)}")
