"""How far a cooperative game has come, learnt from random games.

Random play throws such a game away whatever the position, so playouts say next to nothing. But the
final scores show which numbers of a position are the score, and the lengths of the games show which
keep the players alive.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from statistics import pstdev
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.search.goal import Goal
from eventcore.bots.search.playouts import random_move
from eventcore.bots.unseen.leaves import Path, number_at, numbers
from eventcore.bots.unseen.survey import LONGEST_GAME, survey_of
from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE, Move

MOVES: Final = 6_000
SAFETY: Final = 0.35
"""What a usual difference in the time left to live is worth, in points of the score."""
ENDING: Final = 2
"""The points that are given up by ending the game."""


class Formula(Struct, frozen=True):
    weights: dict[Path, float]
    base: float

    def __call__(self, state: Any) -> float:
        return self.base + sum(w * number_at(state, path) for path, w in self.weights.items())


class Progress(Struct, frozen=True):
    goal: Goal
    score: Formula
    safety: Formula
    point: float

    def worth(self, state: Any) -> tuple[float, float]:
        """The score so far, and what it is worth to be safe from losing, on the goal's scale."""
        if state.result:
            return self.goal.worth(state.result)[0], self.safety(state) - ENDING * self.point
        return self.score(state), self.safety(state)

    def gain(self, state: Any, seat: int, move: Move) -> tuple[float, float]:
        """What a move adds to each of the two."""
        before, after = (
            self.worth(state),
            self.worth(self.goal.game.play_legal(state, seat, move)[1]),
        )
        return round(after[0] - before[0], 9), round(after[1] - before[1], 9)


@lru_cache(maxsize=8)
def progress_of(goal: Goal) -> Progress | None:
    """None unless the final score is a weighted sum of the numbers in a position."""
    game, random = goal.game, Random(0)
    survey = survey_of(game)
    ends = [moves[-1].after for moves in survey.games]
    moves = 0
    while moves < MOVES:
        end, length = _game_with_habits(game, random)
        ends.append(end)
        moves += length + 10
    ends = [end for end in ends if end.result]
    worths = [goal.worth(end.result)[0] for end in ends]
    # The worst result may be a forfeit of all that was scored.
    worst = min(worths, default=0)
    telling = [(end, w) for end, w in zip(ends, worths, strict=True) if w > worst]
    rows, targets = [numbers(end) for end, _worth in telling], [w for _end, w in telling]
    score, unexplained = _fit(rows, targets, worthwhile=0.05, most=12)
    if unexplained > 0.05 or not score.weights:
        return None
    choices = [
        (played.after, len(moves) - n)
        for moves in survey.games
        for n, played in enumerate(moves)
        if played.mover != CHANCE
    ]
    rows = [{p: v for p, v in numbers(s).items() if p not in score.weights} for s, _left in choices]
    life, _rest = _fit(rows, [left for _state, left in choices], worthwhile=0.1, most=2)
    point = min(map(abs, score.weights.values()))
    scale = SAFETY * point / (pstdev(life(state) for state, _left in choices) or 1)
    return Progress(goal, score, Formula({p: w * scale for p, w in life.weights.items()}, 0), point)


def _game_with_habits(game: AnyGame, random: Random) -> tuple[Any, int]:
    """Players who favour some kinds of move at random reach ends that even choices never do."""
    state, habits = game.start(), dict[type, float]()
    for length in range(LONGEST_GAME):
        if state.result:
            return state, length
        if (mover := game.to_move(state)) == CHANCE:
            move = random_move(game, state, random)
        else:
            legal = game.shortlist(game.legal(state))
            weights = [habits.setdefault(type(m), 0.02 + random.random() ** 2) for m in legal]
            (move,) = random.choices(legal, weights)
        state = game.play_legal(state, mover, move)[1]
    return state, LONGEST_GAME


def _fit(
    rows: Sequence[dict[Path, float]], targets: Sequence[float], worthwhile: float, most: int
) -> tuple[Formula, float]:
    """Least squares on a few of the numbers, and the share of the variance that it leaves.

    It adds the most telling number for as long as that explains a `worthwhile` share of the rest.
    """
    import numpy as np

    if len({*targets}) < 2:
        return Formula({}, 0), 1
    paths = [*dict.fromkeys(path for row in rows for path in row)]
    table = np.array([[*(row.get(path, 0) for path in paths), 1] for row in rows], float)
    wanted, chosen = np.array(targets, float), [len(paths)]

    def solved(columns: list[int]) -> tuple[float, list[float]]:
        weights = np.linalg.lstsq(table[:, columns], wanted)[0]
        return float(np.var(wanted - table[:, columns] @ weights) / np.var(wanted)), [*weights]

    left = 1.0
    while left > 1e-9 and len(chosen) <= most and paths:
        rest, column = min((solved([*chosen, each])[0], each) for each in range(len(paths)))
        if rest > left * (1 - worthwhile):
            break
        left, chosen = rest, [*chosen, column]
    base, *weights = solved(chosen)[1]
    pairs = zip(chosen[1:], weights, strict=True)
    return Formula({paths[c]: float(w) for c, w in pairs if abs(w) > 1e-6}, float(base)), left
