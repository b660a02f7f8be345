"""Where a game was won and lost, by the estimates of a search."""

from collections.abc import Callable
from math import sqrt
from random import Random
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.search import search
from eventcore.bots.search.goal import Goal, Scores, goal_of, mean_scores
from eventcore.bots.search.playouts import Playouts
from eventcore.errors import BadInput
from eventcore.language import _
from eventcore.log.history import History
from eventcore.log.sides import Side
from eventcore.play.not_installed import require_installed
from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE, Move

ITERATIONS: Final = 100
SMALLEST_LOSS: Final = 0.03
SECOND_LOOKS: Final = (2, 3, 4)
"""A suspect move is searched again with these multiples of the budget."""
SUSPECTS: Final = 8
PLAYOUTS_AN_ITERATION: Final = 10


class Mistake(Struct, frozen=True):
    """Move `n` cost its player about `loss`, give or take `doubt`, compared with `better`.

    That is a share of a win, or some of the score in a game with both secrets and scores.
    """

    n: int
    seat: int
    move: str
    better: str
    loss: float
    doubt: float


class Swing(Struct):
    """How one seat's chance got from its first value to its last. The four parts add up.

    `unexplained` is the estimates changing their mind as the game comes into view.
    """

    chance: float = 0
    own_choices: float = 0
    other_choices: float = 0
    unexplained: float = 0


class Review(Struct, frozen=True):
    """`chances[n]` is each seat's after move `n`. A draw counts as an equal share of a win."""

    chances: list[Scores]
    swings: list[Swing]
    mistakes: list[Mistake]
    noise: float
    """How far two estimates of one position typically differ."""


def review(
    history: History, iterations: int = ITERATIONS, progress: Callable[[], object] = lambda: None
) -> Review:
    """It goes backwards, so that a forced move leaves the chances exactly as they were."""
    require_installed(history)
    if history.header.side is not None and history.game.has_secrets:
        raise BadInput(_("a review needs the whole game: wait until it is over, or give --all"))
    game = history.game
    chances = [_value(game, history.state, iterations, 0)]
    swings, drifts, suspects = [Swing() for _seat in game.seats], [], []
    for record in reversed(history.moves):
        state, after = history.state_at(record.n - 1), chances[-1]
        move = game.moves_by_text.get(record.move)
        mover = CHANCE if record.by == "chance" else record.by
        is_due = not state.result and mover in game.waiting(state)
        legal = game.legal_for(state, mover) if is_due else ()
        if move is None or move not in legal:
            raise BadInput(f"move {record.n} is not legal by today's rules; see `eventcore verify`")
        if len(legal) == 1:
            chances.append(after)
        else:
            before, options = _options(game, state, mover, iterations, record.n)
            chances.append(before)
            played = options.get(move, after)  # Of very many moves, only some are weighed.
            drifts.append(max(abs(a - p) for a, p in zip(after, played, strict=True)))
            for seat, swing in enumerate(swings, 1):
                _attribute(swing, seat, record.by, played[seat - 1] - before[seat - 1])
                swing.unexplained += after[seat - 1] - played[seat - 1]
            if mover != CHANCE:
                if game.has_secrets:
                    worth = _as_known(history, record.n, mover, iterations, 0)
                else:
                    worth = {each: scores[mover - 1] for each, scores in options.items()}
                better = next(iter(worth))
                if (loss := worth[better] - worth.get(move, after[mover - 1])) > 0:
                    suspects.append((loss, record.n, mover, move, better))
        progress()
    noise = sqrt(sum(drift**2 for drift in drifts) / len(drifts)) if drifts else 0
    suspects.sort(key=lambda suspect: -suspect[0])
    looks = [_look_again(history, *each[1:], iterations, noise) for each in suspects[:SUSPECTS]]
    mistakes = sorted(filter(None, looks), key=lambda mistake: -mistake.loss)
    return Review(chances[::-1], swings, mistakes, noise)


def _attribute(swing: Swing, seat: int, by: int | str, change: float) -> None:
    if by == "chance":
        swing.chance += change
    elif by == seat:
        swing.own_choices += change
    else:
        swing.other_choices += change


def _look_again(
    history: History, n: int, seat: int, played: Move, better: Move, iterations: int, noise: float
) -> Mistake | None:
    """A move is a mistake only if fresh searches of both moves, with equal effort, all say so."""
    game, state = history.game, history.state_at(n - 1)

    def loss_with(times: int) -> float:
        if game.has_secrets:
            worth = _as_known(history, n, seat, times * iterations, times)
            return worth[better] - worth[played] if {better, played} <= worth.keys() else 0
        good, bad = (
            _value(game, _after(game, state, seat, move), times * iterations, times)
            for move in (better, played)
        )
        return good[seat - 1] - bad[seat - 1]

    losses = [*map(loss_with, SECOND_LOOKS)]
    loss = sum(losses) / len(losses)
    doubt = max(0 if game.has_secrets else noise, max(losses) - min(losses))
    if min(losses) < SMALLEST_LOSS or loss < 2 * doubt:
        return None
    unit = goal_of(game).unit if game.has_secrets else 1
    return Mistake(n, seat, str(played), str(better), loss * unit, doubt * unit)


def _as_known(history: History, n: int, seat: int, iterations: int, seed: int) -> dict[Move, float]:
    """What each choice for move `n` was worth by what its player had seen, the best first."""
    side = Side(history, seat).of(history)
    state, seen = side.state_at(n - 1), side.moves[: n - 1]
    found = search(history.game, state, Random(seed), iterations=iterations, seat=seat, seen=seen)
    found.sort(key=lambda each: -each.visits)
    return {each.move: each.scores[seat - 1] for each in found}


def _after(game: AnyGame, state: Any, seat: int, move: Move) -> Any:
    return game.fold(state, game.decide_for(state, seat, move))


def _value(game: AnyGame, state: Any, iterations: int, seed: int) -> Scores:
    if state.result:
        return game.scores(state.result)
    return _options(game, state, game.to_move(state), iterations, seed)[0]


def _options(
    game: AnyGame, state: Any, mover: int, iterations: int, seed: int
) -> tuple[Scores, dict[Move, Scores]]:
    """Each seat's chance in a position, and after each of its moves. Search puts the best first."""
    is_searched = not game.has_secrets and mover == game.to_move(state)
    if is_searched:
        found = search(game, state, Random(seed), iterations=iterations, goal=Goal(game))
        options = {each.move: each.scores for each in found}
    else:
        options = _unsearched(game, state, mover, iterations, Random(seed))
    if mover == CHANCE:
        odds = game.odds(state)
        weights = {m: w for m, w in zip(odds.moves, odds.weights, strict=True) if m in options}
        return mean_scores([options[move] for move in weights], [*weights.values()]), options
    scores = [*options.values()]
    return scores[0] if is_searched else mean_scores(scores, [1] * len(scores)), options


def _unsearched(
    game: AnyGame, state: Any, mover: int, iterations: int, random: Random
) -> dict[Move, Scores]:
    """By the evaluation or random play. A search of the whole position would play on secrets."""
    goal, playouts, moves = Goal(game), Playouts(game), game.shortlist(game.legal_for(state, mover))
    tries, options = 1 + PLAYOUTS_AN_ITERATION * iterations // len(moves), dict[Move, Scores]()
    for move in moves:
        after = _after(game, state, mover, move)
        scores = [goal.estimate(after, playouts, random)[0] for _try in range(tries)]
        options[move] = mean_scores(scores, [1] * tries)
    return options
