"""Trains the network of Ed & Wolf's evaluation on games against itself, and saves its weights.

    .venv/bin/python scripts/train_ed_and_wolf.py --rounds 12 --games 1000

Each round plays by the evaluation, one move ahead, and then fits the latest games by TD(lambda).
The first round's games are `greedy`'s. Some moves are random, so poor choices are seen too.
"""

import argparse
import json
from collections import deque
from pathlib import Path
from random import Random

import numpy as np

from eventcore import CHANCE, load_game
from eventcore.bots.search import random_move
from eventcore.games.ed_and_wolf import ai
from eventcore.games.ed_and_wolf.ai.features import WIDTH, rows
from eventcore.games.ed_and_wolf.ai.network import UNIT, Network

HIDDEN, LAMBDA, RANDOM_MOVES, ROUNDS_KEPT, EPOCHS, BATCH = 24, 0.9, 0.05, 6, 3, 512
GAME = load_game("ed-and-wolf", 2)


def play(network, random):
    """A game's positions, whether each was followed by a random choice, and Ed's share of it."""

    def worth(state, move):
        if network is None:
            return GAME.appeal(state, move)
        after = GAME.after(state, move)
        scores = GAME.scores(after.result) if after.result else GAME.evaluate(after, network)
        return scores[state.seat - 1]

    state, seen, is_random = GAME.start(), [], []
    while not state.result:
        seen.append(b"".join(rows(GAME.components, state)))
        legal = GAME.legal(state)
        has_choice = GAME.to_move(state) != CHANCE and len(legal) > 1
        is_random.append(has_choice and random.random() < RANDOM_MOVES)
        if not has_choice:
            move = random_move(GAME, state, random)
        elif is_random[-1]:
            kind = random.choice([*dict.fromkeys(map(type, legal))])
            move = random.choice([each for each in legal if type(each) is kind])
        else:
            likely = GAME.worth_searching(state, legal)
            move = max(random.sample(likely, len(likely)), key=lambda each: worth(state, each))
        state = GAME.after(state, move)
    ed, wolf = (len(player.plants) for player in state.players)
    return b"".join(seen), is_random, (np.sign(ed - wolf) + 1) / 2


class Model:
    """The network over inputs of like size, with Adam's averages of its gradients."""

    def __init__(self, inputs, generator):
        self.scale = 1 / np.tile(np.maximum(1, inputs.reshape(-1, WIDTH).std(0) * 2), 2)
        self.scale = self.scale.astype(np.float32)
        self.weights = generator.normal(0, 0.08, (HIDDEN, 1 + 2 * WIDTH)).astype(np.float32)
        self.mean, self.square, self.steps = 0, 0, 0

    def forward(self, inputs):
        own = inputs * self.scale
        sides = own, np.roll(own, WIDTH, axis=1)
        hidden = [np.maximum(side @ self.weights[:, 1:].T, 0) for side in sides]
        return 1 / (1 + np.exp((hidden[1] - hidden[0]) @ self.weights[:, 0])), sides, hidden

    def learn(self, inputs, targets, rate):
        chances, sides, hidden = self.forward(inputs)
        error = (chances - targets) / len(inputs)
        back = np.outer(error, self.weights[:, 0])
        own, rivals = ((back * (h > 0)).T @ side for h, side in zip(hidden, sides, strict=True))
        gradient = np.column_stack([error @ (hidden[0] - hidden[1]), own - rivals])
        gradient += 1e-5 * self.weights
        self.steps += 1
        self.mean = 0.9 * self.mean + 0.1 * gradient
        self.square = 0.999 * self.square + 0.001 * gradient**2
        spread = np.sqrt(self.square / (1 - 0.999**self.steps))
        self.weights -= rate * self.mean / (spread + 1e-8)

    def units(self):
        return np.rint(self.weights * [1, *self.scale] * UNIT).astype(int).tolist()


def targets_of(games, chances):
    """What later positions say of each. What follows a random choice says nothing."""
    targets = []
    chances = chances.tolist()
    for _seen, is_random, target in reversed(games):
        for was_random in reversed(is_random):
            chance = chances.pop()
            target = chance if was_random else target
            targets.append(target)
            target = LAMBDA * target + (1 - LAMBDA) * chance
    return np.array(targets[::-1], np.float32)


def train(rounds, games_a_round, path):
    generator, model, network = np.random.default_rng(0), None, None
    games = deque(maxlen=ROUNDS_KEPT * games_a_round)
    for n in range(rounds):
        games += [play(network, Random(f"{n} {seed}")) for seed in range(games_a_round)]
        inputs = np.frombuffer(b"".join(game[0] for game in games), np.uint8).reshape(-1, 2 * WIDTH)
        model = model or Model(inputs, generator)
        for _epoch in range(EPOCHS * (1 if n else 8)):
            parts = np.array_split(inputs, len(inputs) // BATCH)
            targets = targets_of(games, np.concatenate([model.forward(p)[0] for p in parts]))
            for batch in np.array_split(generator.permutation(len(inputs)), len(parts)):
                model.learn(inputs[batch], targets[batch], 0.003 * (1 - n / rounds))
        network = Network(model.units())
        lines = (json.dumps(unit, separators=(",", ":")) for unit in model.units())
        path.write_text("[\n" + ",\n".join(lines) + "\n]\n")
        print(f"Round {n + 1}: {len(inputs):,} positions", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--to", type=Path, default=Path(ai.__file__).with_name("weights.json"))
    arguments = parser.parse_args()
    train(arguments.rounds, arguments.games, arguments.to)
