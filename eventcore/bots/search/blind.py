"""Playouts in a game with secrets. Nobody looks at a card, so nobody can act on one unseen."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import log, nextafter
from random import Random
from typing import Any, Final

from msgspec.structs import replace

from eventcore.bots.search.blunders import blunders, family
from eventcore.bots.search.goal import Goal, Scores
from eventcore.bots.search.playouts import MAX_MOVES, Playouts
from eventcore.bots.search.scoreboard import scoreboard
from eventcore.bots.search.takings import takings
from eventcore.bots.unseen.survey import opens, survey_of
from eventcore.rules.values import CHANCE, Event, Move, Result

RELUCTANCE: Final = 30
"""How many times less often a playout makes a move that random games showed to be a blunder."""
TOO_MANY_TO_ORDER: Final = 100
ALMOST_ONE: Final = nextafter(1, 0)
WINNING: Final = 2
"""What a win of the whole game is worth, where the usual range of the scores is 1."""


class Whims(dict[Move, float]):
    """The luck of a playout: when each move will next be made, and the numbers for the draws.

    Playouts that share it make the same moves in much the same order, wherever they may. So what
    differs in their results is mostly due to their first moves.
    """

    def __init__(self, blunders: set[Hashable], draw: Callable[[Hashable], float]) -> None:
        self._blunders, self.number = blunders, draw

    def __missing__(self, move: Move) -> float:
        self[move] = wait = self.wait(move, self.number(move))
        return wait

    def opposite(self) -> "Whims":
        """Makes late the moves that these make early, so that their luck tends to cancel."""
        return Whims(self._blunders, lambda key: ALMOST_ONE - self.number(key))

    def is_blunder(self, move: Move) -> bool:
        return bool(self._blunders) and family(move) in self._blunders

    def wait(self, move: Move, number: float) -> float:
        return -log(1 - number) * (RELUCTANCE if self._blunders and self.is_blunder(move) else 1)


class _Due(dict[Move, float]):
    """One playout's own copy of the times, in which a move that is made has to wait anew."""

    def __init__(self, whims: Whims, mirrored: tuple[Move, Move] | None) -> None:
        super().__init__(whims)
        self._whims = whims
        if mirrored and not whims.is_blunder(mirrored[0]) and not whims.is_blunder(mirrored[1]):
            one, other = mirrored
            self[one], self[other] = whims[other], whims[one]

    def __missing__(self, move: Move) -> float:
        self[move] = time = self._whims[move]
        return time

    def choose(self, legal: Sequence[Move]) -> Move:
        move = min(legal, key=self.__getitem__)
        time = self[move]  # Its last digits are as good as a new random number, and are shared.
        self[move] = time + self._whims.wait(move, time * 1e6 % 1)
        return move


class BlindPlay:
    """Plays to the end of the game, or only of the deal if little but scores is carried over."""

    def __init__(self, goal: Goal) -> None:
        self.goal, self.game = goal, goal.game
        survey = survey_of(goal.game)
        self._board = scoreboard(survey, goal)
        self._openers = survey.openers if self._board else frozenset()
        self._lengths = Playouts(goal.game)
        outcomes, ends = [], []
        for moves in survey.games:
            start = 0
            before: Scores = self._board.worth(self.game.start()) if self._board else ()
            for n, played in enumerate(moves, 1):
                if played.after.result or self.ends_the_deal(played.events):
                    after = self.worth(played.after)
                    gains = [a - b for a, b in zip(after, before, strict=True)] if before else after
                    outcomes.append((moves[start:n], gains))
                    ends.append((moves[start:n], after))
                    start, before = n, after
        self._blunders = blunders(outcomes)
        self.takings = takings(goal, self._board, ends)

    @property
    def stops_at_the_deal(self) -> bool:
        return self._board is not None

    def whims(self, random: Random) -> Whims:
        return Whims(self._blunders, defaultdict[Hashable, float](random.random).__getitem__)

    def ends_the_deal(self, events: Sequence[Event]) -> bool:
        return opens(self._openers, events)

    def worth(self, end: Any) -> Scores:
        """What a position is worth at which a playout has stopped."""
        if end.result or not self._board:
            return self.goal.worth(end.result or Result("draw"))
        return self._board.worth(end)

    def chances(self, end: Any) -> Scores:
        if end.result or not self._board:
            return self.goal.chances(end.result or Result("draw"))
        return self._board.chances(end)

    def merit(self, end: Any, worths: Scores, seat: int) -> float:
        """A seat plays for its lead in the score, and in a game of several deals also to win."""
        if not self.goal.is_score:
            return worths[seat - 1]
        lead = self.goal.lead(worths, seat)
        if self._board and end.result:
            return lead + WINNING * (self.chances(end)[seat - 1] - 1 / len(self.goal.sides))
        return lead

    def play(
        self,
        events: Sequence[Event],
        state: Any,
        whims: Whims,
        mirrored: tuple[Move, Move] | None = None,
    ) -> tuple[list[Any], Scores]:
        """The positions of a playout from the one after some events, and what the last is worth.

        Two `mirrored` moves exchange their times. So if the events came of one of them, this
        playout makes the other just where a playout that began with the other makes the first.
        """
        if not state.result and (scores := self.game.evaluate(state)) is not None:
            return [state], scores
        line = self.play_out(events, state, whims, mirrored)
        return line, self.worth(line[-1])

    def play_out(
        self,
        events: Sequence[Event],
        state: Any,
        whims: Whims,
        mirrored: tuple[Move, Move] | None = None,
    ) -> list[Any]:
        game, due, draws, openers = self.game, _Due(whims, mirrored), 0, self._openers
        line = [state]
        for _move in range(MAX_MOVES):
            if state.result or (openers and opens(openers, events)):
                self._lengths.ended += 1
                return line
            if (mover := game.to_move(state)) == CHANCE:
                odds, draws = game.odds(state), draws + 1
                totals = [*accumulate(odds.weights)]
                move = odds.moves[bisect(totals, whims.number(draws) * totals[-1])]
            elif len(legal := game.legal_for(state, mover)) == 1:
                move = legal[0]
            elif len(legal) <= TOO_MANY_TO_ORDER:
                move = due.choose(legal)
            else:
                move = legal[int(whims.number(draws := draws + 1) * len(legal))]
            events, state = game.play_legal(state, mover, move)
            line.append(state)
        self._lengths.cut_short()
        return [*line[:-1], replace(state, result=Result("draw"))]


@lru_cache(maxsize=8)
def blind_play(goal: Goal) -> BlindPlay:
    return BlindPlay(goal)
