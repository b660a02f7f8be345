"""Search in a game with many secrets, such as hands of cards.

Every move is tried in the same guessed positions, with the same luck, and the worse half of the
moves is left out at even intervals. A bot stops as soon as one move is clearly the best.
"""

from collections.abc import Sequence
from math import ceil, dist, log2, sqrt
from operator import sub
from random import Random
from statistics import fmean, pstdev
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.search.blind import BlindPlay, blind_play
from eventcore.bots.search.budget import Budget
from eventcore.bots.search.goal import Candidate, Goal, Scores
from eventcore.bots.unseen import Positions
from eventcore.rules.values import Move

SHARE_FOR_GUESSING: Final = 0.4
FEWEST_TRIES: Final = 8
"""No move is left out before it has been tried in this many positions."""
HASTE: Final = 1e-5
"""Of two moves with the same result, this prefers the one that wins sooner or loses later."""
LEAST_DOUBT: Final = 1e-3
SHARE_BEFORE_SETTLING: Final = 0.2
"""A longer search is meant to find rarer chances, so it waits longer before it is satisfied."""
TRIES_TO_TRUST: Final = 300
"""After this many tries, half of what has faded counts again, since its luck is evening out."""


class Outcome(Struct, frozen=True):
    """Of one playout, from the position `after` a move."""

    after: Any
    scores: Scores
    merit: float
    late: float
    """The part of the merit that fades, because it fell long after the move."""


class Trial(Struct):
    move: Move
    results: list[Scores] = []
    merits: list[float] = []
    promises: list[float] = []
    """The merits, less what has faded. The moves are ranked by their `total`."""
    total: float = 0

    def add(self, outcome: Outcome) -> None:
        doubted = TRIES_TO_TRUST / (TRIES_TO_TRUST + len(self.merits))
        self.results.append(outcome.scores)
        self.merits.append(outcome.merit)
        self.promises.append(promise := outcome.merit - doubted * outcome.late)
        self.total += promise

    def is_behind(self, best: "Trial") -> bool:
        """By two standard errors. A move that always came to the same has nothing to add either."""
        lead, tries = best.total - self.total, len(self.promises)
        return lead**2 >= 4 * (dist(best.promises, self.promises) ** 2 - lead**2 / tries)


def search_sampling(
    positions: Positions, seat: int, goal: Goal, budget: Budget, random: Random, *, settles: bool
) -> list[Candidate]:
    game, blind = goal.game, blind_play(goal)
    legal = game.shortlist(game.legal_for(first := positions.sample(), seat))
    running = [Trial(move) for move in random.sample(legal, len(legal))]
    left_out: list[Trial] = []
    states, tries, guessing, fitting = [first], 0, 0, positions.effort
    whims = blind.whims(random)
    while not tries or budget.used < 1:
        if tries and (tries < FEWEST_TRIES or guessing < SHARE_FOR_GUESSING * budget.moves):
            states.append(state := positions.sample())
            budget.spend_moves(positions.effort - fitting - guessing + 1)
            guessing = positions.effort - fitting
        else:
            state = states[tries % len(states)]
        outcomes = list[Outcome]()
        for trial in running:
            events, after = game.play_legal(state, seat, trial.move)
            # Many moves may come to the same, as all wrong guesses at a card do.
            if not (same := next((each for each in outcomes[-20:] if each.after == after), None)):
                mirrored = trial.move, running[0].move
                line, scores = blind.play(events, after, whims, mirrored)
                outcomes.append(same := _outcome(blind, line, scores, seat))
                budget.spend_moves(len(line) + 2)
            budget.spend_moves(1)
            trial.add(same)
            if not tries and budget.is_out_of_time:
                running = [each for each in running if each.results]
                break
        tries += 1
        whims = whims.opposite() if tries % 2 else blind.whims(random)
        running.sort(key=lambda trial: -trial.total)
        if tries >= FEWEST_TRIES:
            halvings = int(budget.used * ceil(log2(len(legal))))
            kept = max(2, ceil(len(legal) / 2**halvings))
            running, left_out = running[:kept], running[kept:] + left_out
            may_settle = settles and budget.used >= SHARE_BEFORE_SETTLING and not tries % 2
            if may_settle and all(trial.is_behind(running[0]) for trial in running[1:]):
                break
    return [_candidate(trial, running[0]) for trial in running + left_out]


def _outcome(blind: BlindPlay, line: Sequence[Any], scores: Scores, seat: int) -> Outcome:
    haste = HASTE * (len(line) - 1) * (scores[seat - 1] - fmean(scores))
    late = blind.takings.late_lead(line, scores, seat) if blind.takings else 0
    return Outcome(line[0], scores, blind.merit(line[-1], scores, seat) - haste, late)


def _candidate(trial: Trial, best: Trial) -> Candidate:
    """A move that was left out early is measured against the best one in the same positions."""
    tries = len(trial.results)
    own, its_then, its = (_means(r) for r in (trial.results, best.results[:tries], best.results))
    scores = [one - then + now for one, then, now in zip(own, its_then, its, strict=True)]
    ranges = [(min(each), max(each)) for each in zip(*trial.results, strict=True)]
    scores = [min(max(score, low), high) for score, (low, high) in zip(scores, ranges, strict=True)]
    gaps = [*map(sub, best.merits, trial.merits)]
    merit, doubt = fmean(best.merits) - max(0, fmean(gaps)), 2 * pstdev(gaps) / sqrt(tries)
    return Candidate(trial.move, tries, scores, doubt=doubt + LEAST_DOUBT, merit=merit)


def _means(results: Sequence[Scores]) -> list[float]:
    return [*map(fmean, zip(*results, strict=True))]
