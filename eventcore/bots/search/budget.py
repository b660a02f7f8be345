"""How long a search goes on."""

import time
from math import inf
from typing import Final

MOVES_AN_ITERATION: Final = 1_000
"""Playouts differ a hundredfold in length from game to game, so it is their moves that count."""
LEAST_FOR_A_PLAYOUT: Final = 40
SECONDS_FOR_A_FIT: Final = 1.8
"""A bot with less time than this would rather be late than move at random."""


class Budget:
    def __init__(self, iterations: int | None, seconds: float | None) -> None:
        assert iterations or seconds, "a search needs a limit"
        self.iterations, self.seconds = iterations, seconds
        self.began = time.monotonic()
        self.moves = 0.0

    def spend_iterations(self, n: float) -> None:
        self.moves += n * MOVES_AN_ITERATION

    def spend_playout(self, moves: int) -> None:
        self.moves += max(moves, LEAST_FOR_A_PLAYOUT)

    def spend_moves(self, moves: int) -> None:
        self.moves += moves

    @property
    def is_out_of_time(self) -> bool:
        return self.seconds is not None and time.monotonic() - self.began >= self.seconds

    @property
    def deadline_for_a_fit(self) -> float:
        """When to give up looking for a first position that fits what was seen."""
        return self.began + max(self.seconds, SECONDS_FOR_A_FIT) if self.seconds else inf

    @property
    def used(self) -> float:
        """The share that is gone."""
        work = self.moves / (self.iterations * MOVES_AN_ITERATION) if self.iterations else 0
        return max(work, (time.monotonic() - self.began) / self.seconds) if self.seconds else work
