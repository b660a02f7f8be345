"""Random play to the end of a game."""

from bisect import bisect
from itertools import accumulate
from random import Random
from typing import Any, Final

from eventcore.errors import BadInput
from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE, Move, Odds, Result
from eventcore.translation import _

MAX_MOVES: Final = 10_000
MAX_CUT_SHORT: Final = 3


class Endless(BadInput):
    """Random play does not reach a result."""


def random_move(game: AnyGame, state: Any, random: Random) -> Move:
    """Uniform for a player, and by the odds for chance."""
    if game.to_move(state) == CHANCE:
        odds = game.odds(state)
        return random.choices(odds.moves, odds.weights)[0]
    return random.choice(game.legal(state))


class Luck:
    """The random numbers of one playout. They start afresh with each player's turn.

    So two lines of play with the same seed have the same luck in each later turn, however many
    numbers their earlier turns took, and what differs in their results is due to the moves.
    """

    def __init__(self, seed: int) -> None:
        self._turns = Random(seed)
        self._seat = CHANCE
        self._bits = self._turns.getrandbits(64)

    def number(self, mover: int) -> float:
        """From 0 up to 1. Ask once for every move, even if it is chosen in another way."""
        if mover and mover != self._seat:
            self._seat, self._bits = mover, self._turns.getrandbits(64)
        # Knuth's MMIX generator, because seeding a `Random` costs more than most turns do.
        self._bits = (self._bits * 6364136223846793005 + 1442695040888963407) & (2**64 - 1)
        return (self._bits >> 11) / 2**53


class Playouts:
    """One that goes on too long counts as a draw. It raises `Endless` if most do."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.ended = self._cut_short = 0
        self._weights: tuple[int, ...] = ()
        self._totals: list[int] = []

    def play(self, state: Any, luck: Luck) -> tuple[Result, int]:
        """How it ended, and after how many moves."""
        game = self.game
        for length in range(MAX_MOVES):
            if state.result:
                self.ended += 1
                return state.result, length
            if (mover := game.to_move(state)) == CHANCE:
                odds = game.odds(state)
                move = odds.moves[self.outcome(odds, luck)]
            else:
                legal = game.legal(state)
                move = legal[int(luck.number(mover) * len(legal))]
            state = game.play_legal(state, mover, move)[1]
        self.cut_short()
        return Result("draw"), MAX_MOVES

    def cut_short(self) -> None:
        self._cut_short += 1
        if self._cut_short >= max(MAX_CUT_SHORT, self.ended):
            raise Endless(
                _(
                    "{game} cannot be searched: random play did not end it in {n} moves. Its "
                    "rules may need a limit on turns, or `evolve` may not keep the `Result`",
                    game=self.game.name,
                    n=MAX_MOVES,
                )
            )

    def outcome(self, odds: Odds, luck: Luck) -> int:
        """The index of the move that chance draws."""
        if (weights := tuple(odds.weights)) != self._weights:
            self._weights, self._totals = weights, [*accumulate(weights)]
        return bisect(self._totals, luck.number(CHANCE) * self._totals[-1])
