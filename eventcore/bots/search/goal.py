"""What each seat plays for: its score in a game that has scores, and otherwise to win."""

from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from random import Random
from statistics import fmean
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.search.playouts import Luck, Playouts
from eventcore.bots.unseen.survey import survey_of
from eventcore.rules.game import AnyGame
from eventcore.rules.strategy import Strategy
from eventcore.rules.values import Move, Result, is_lower_better

TRIAL_GAMES: Final = 20

Scores = Sequence[float]


class Candidate(Struct, frozen=True):
    """A move, and what it is estimated to be worth to each seat, as its `Goal` measures that."""

    move: Move
    visits: int
    scores: Scores
    is_proven: bool = False
    then: Sequence[Move] = ()
    """The mover's next choices in the best line of play, without the forced ones."""
    at_random: int = 0
    """How many of its visits it had whatever it seemed worth."""
    doubt: float | None = None
    """How far its distance from the best move may be out, where the search has measured that."""
    merit: float | None = None
    """What the search ranked it by, where that is more than the mover's own score."""

    def worth_to(self, mover: int) -> float:
        return self.scores[mover - 1] if self.merit is None else self.merit


class Goal(Struct, frozen=True):
    """Measures a result so that more is better, and an ordinary one is from 0 to 1.

    A score of `worst` is worth 0, and one of `best` 1. If the two are equal, the game has
    no scores to play for, and `game.scores` gives a result's worth.
    """

    game: AnyGame
    worst: float = 0
    best: float = 0

    @property
    def is_score(self) -> bool:
        return self.worst != self.best

    @property
    def unit(self) -> float:
        """How much score a difference in worth of 1 stands for."""
        return abs(self.best - self.worst) or 1

    @property
    def sides(self) -> Sequence[Sequence[int]]:
        """The seats that win or lose together."""
        game = self.game
        return [game.seats] if game.cooperative else game.teams or [[seat] for seat in game.seats]

    def lead(self, worths: Scores, seat: int) -> float:
        """Over the other side, or where there are several, over the mean of the table."""
        rivals = [worths[side[0] - 1] for side in self.sides if seat not in side]
        return worths[seat - 1] - (fmean(worths) if len(rivals) > 1 else sum(rivals))

    def worth(self, result: Result) -> Scores:
        """Partners play for their team, whichever of them a result names."""
        if self.is_score and result.scores:
            own: Scores = [(each - self.worst) / (self.best - self.worst) for each in result.scores]
        else:
            own = self.game.scores(result)
        return self.pooled(own)

    def pooled(self, worths: Scores) -> Scores:
        if not self.game.teams:
            return worths
        means = {s: fmean(worths[n - 1] for n in team) for team in self.game.teams for s in team}
        return [means.get(seat, own) for seat, own in enumerate(worths, 1)]

    def chances(self, result: Result) -> Scores:
        """Each seat's share of the win. Rivals who tie share it, and partners both have it."""
        return self.shares(self.game.scores(result))

    def shares(self, estimates: Scores) -> Scores:
        """Estimates as chances of winning, which add up to 1 at most over the sides."""
        worths = self.pooled(estimates)
        total = sum(worths[side[0] - 1] for side in self.sides)
        return worths if total <= 1 else [each / total for each in worths]

    def shown(self, worth: float) -> float:
        """As a score, where that is the goal."""
        return self.worst + worth * (self.best - self.worst) if self.is_score else worth

    def estimate(self, state: Any, playouts: Playouts, random: Random) -> tuple[Scores, int]:
        """By the game's evaluation or else by one playout, and how many moves that took."""
        if state.result:
            return self.worth(state.result), 0
        if (scores := self.game.evaluate(state)) is not None:
            return scores, 0
        result, length = playouts.play(state, Luck(random.getrandbits(64)))
        return self.worth(result), length


@lru_cache(maxsize=8)
def goal_of(game: AnyGame) -> Goal:
    """A few random games show whether there are scores, how large, and which way they run.

    An evaluation is on the scale of `game.scores`, so a game that defines either plays for that.
    """
    if type(game).evaluate is not Strategy.evaluate or type(game).scores is not Strategy.scores:
        return Goal(game)
    if game.has_secrets:
        results = survey_of(game).results
    else:
        playouts = Playouts(game)
        results = [playouts.play(game.start(), Luck(seed))[0] for seed in range(TRIAL_GAMES)]
    if not (scores := [score for result in results for score in result.scores]):
        return Goal(game)
    low, high = min(scores), max(*scores, min(scores) + 1)
    telling = [each for each in results if each.winners and len(set(each.scores)) > 1]
    for_low = sum(is_lower_better(each.winners, each.scores) for each in telling)
    lowest_wins = game.lowest_wins or 2 * for_low > len(telling)
    return Goal(game, high, low) if lowest_wins else Goal(game, low, high)


def is_evaluated(game: AnyGame, state: Any, seat: int) -> bool:
    """Whether a search for this seat goes by the game's evaluation, and not by random play."""
    return not game.has_secrets and seat == game.to_move(state) and game.evaluate(state) is not None


def mean_scores(scores: Sequence[Scores], weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [sum(map(mul, each, weights)) / total for each in zip(*scores, strict=True)]
