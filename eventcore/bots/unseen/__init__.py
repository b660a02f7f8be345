"""Whole positions that fit what one seat has seen, with no help from the game's author.

Only the present deal is explained: the moves since the last position in which nothing was hidden.
"""

from collections.abc import Sequence
from functools import partial
from math import inf
from random import Random
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.unseen.fitting import first_fit
from eventcore.bots.unseen.retelling import Retelling
from eventcore.bots.unseen.shuffling import Shuffler
from eventcore.bots.unseen.steps import SEEN, Step
from eventcore.bots.unseen.survey import gaps, opens, survey_of
from eventcore.errors import NoWorld
from eventcore.log.records import MoveRecord, Played
from eventcore.log.sides import seen_events, seen_move
from eventcore.rules.game import AnyGame
from eventcore.translation import _

__all__ = ["Positions", "Step", "World", "Worlds"]

WARM_UP: Final = 1
COST_OF_A_GUESS: Final = 5
"""What one call of the game's own `guess_position` counts for, in moves played."""


class World(Struct, frozen=True):
    """A whole position, and the moves that lead to it from the `start` of the deal."""

    start: Any
    steps: Sequence[Step]

    @property
    def state(self) -> Any:
        return self.steps[-1].after if self.steps else self.start


class Worlds:
    """Samples the worlds of one seat, or of a spectator."""

    def __init__(self, retelling: Retelling, steps: list[Step]) -> None:
        self._retelling, self._shuffler = retelling, Shuffler(retelling, steps)

    @classmethod
    def fitting(
        cls,
        game: AnyGame,
        seen: Sequence[MoveRecord],
        seat: int,
        random: Random,
        deadline: float = inf,
    ) -> "Worlds":
        """`seen` is the whole game so far, as `seat` saw it. Raises `NoWorld` if nothing fits."""
        start, n = _present_deal(game, seen, seat)
        retelling = Retelling(game, start, seen[n:], seat, random)
        try:
            steps = first_fit(retelling, {}, deadline)
        except NoWorld:
            if not n:
                raise
            # The survey has not seen every game, and something may have stayed hidden after all.
            retelling = Retelling(game, game.start(), seen, seat, random)
            steps = first_fit(retelling, {}, deadline)
        worlds = cls(retelling, steps)
        for _shuffle in range(WARM_UP):
            worlds.sample()
        return worlds

    @classmethod
    def before_its_move(
        cls,
        game: AnyGame,
        seen: Sequence[MoveRecord],
        seat: int,
        random: Random,
        deadline: float = inf,
    ) -> "Worlds":
        worlds = cls.fitting(game, seen, seat, random, deadline)
        if (state := worlds.latest.state).result or seat not in game.waiting(state):
            raise NoWorld(
                _("the moves that seat {seat} has seen do not lead to its turn", seat=seat)
            )
        return worlds

    @classmethod
    def like(cls, game: AnyGame, world: World, seat: int, random: Random) -> "Worlds":
        """The worlds that `seat` could not tell from `world`. Raises `NoWorld` if none is found."""
        seen: list[MoveRecord] = []
        moves, state = {}, world.start
        for step in world.steps:
            by: Any = step.by or "chance"
            record: MoveRecord = Played(by, tuple(step.events), "typed", str(step.move), 1, time=0)
            if its := seen_move(game, state, record, seat):
                moves[len(seen), SEEN] = step.move
                seen.append(its)
            state = step.after
        retelling = Retelling(game, world.start, seen, seat, random)
        return cls(retelling, first_fit(retelling, moves))

    @property
    def effort(self) -> int:
        """Its work so far, in moves played."""
        return self._retelling.effort

    @property
    def latest(self) -> World:
        return World(self._retelling.start, self._shuffler.steps)

    def sample(self) -> World:
        self._shuffler.shuffle()
        return self.latest


def _present_deal(game: AnyGame, seen: Sequence[MoveRecord], seat: int) -> tuple[Any, int]:
    """The last position in which the seat knew everything, and how many moves led to it."""
    survey = survey_of(game)
    n = next((n for n in range(len(seen), 0, -1) if opens(survey.openers, seen[n - 1].events)), 0)
    if n:
        table = game.empty_table()
        state = game.fold(table, seen_events(game, table, game.set_up(), seat))
        state = game.fold(state, (event for record in seen[:n] for event in record.events))
        if gaps(state) <= survey.most_gaps:
            return state, n
    return game.start(), 0


class Positions:
    """Whole positions for a seat that is to move, from the game's author or else from `Worlds`."""

    def __init__(
        self,
        game: AnyGame,
        side: Any,
        seat: int,
        seen: Sequence[MoveRecord],
        random: Random,
        deadline: float = inf,
    ) -> None:
        events = [event for record in seen for event in record.events]
        self._guess = partial(game.guess_position, side, seat, events, random)
        self._worlds, self._guesses = None, 0
        if not self._guess():
            self._worlds = Worlds.before_its_move(game, seen, seat, random, deadline)

    @property
    def effort(self) -> int:
        return self._worlds.effort if self._worlds else COST_OF_A_GUESS * self._guesses

    def sample(self) -> Any:
        self._guesses += 1
        return self._worlds.sample().state if self._worlds else self._guess()
