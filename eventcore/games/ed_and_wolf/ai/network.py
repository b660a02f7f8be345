"""Ed's chance of saving more plants than Wolf, by a small neural network.

It has one hidden layer, which looks at the position from each player's side in turn, so neither
seat is favoured. scripts/train_ed_and_wolf.py makes its weights, from games against itself.
"""

from collections.abc import Sequence
from importlib.resources import files
from typing import Final

import msgspec
import numpy as np

UNIT: Final = 1_000
"""Weights are whole numbers of thousandths, so sums are exact and every machine plays alike."""


class Network:
    def __init__(self, units: Sequence[Sequence[int]]) -> None:
        """A hidden unit has a weight for its output, and then one for each number of two rows."""
        weights = np.array(units, float)
        own, rivals = np.hsplit(weights[:, 1:], 2)
        self._hidden = np.block([[own, rivals], [rivals, own]])
        self._output = np.concatenate([weights[:, 0], -weights[:, 0]])

    def log_odds(self, ed: bytes, wolf: bytes) -> float:
        hidden = self._hidden.dot(np.frombuffer(ed + wolf, np.uint8))
        return float(np.maximum(hidden, 0).dot(self._output)) / UNIT**2


def trained() -> Network:
    return Network(msgspec.json.decode(files(__package__).joinpath("weights.json").read_bytes()))
