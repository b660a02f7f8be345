"""Where a game was won and lost, by the estimates of a search."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.search import mean_scores, search
from eventcore.errors import BadInput
from eventcore.language import _
from eventcore.log.history import History
from eventcore.play.not_installed import require_installed
from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE, Move

ITERATIONS: Final = 100
SMALLEST_LOSS: Final = 0.03
SECOND_LOOKS: Final = (2, 3, 4)
"""A suspect move is searched again with these multiples of the budget."""
SUSPECTS: Final = 8

Scores = Sequence[float]


class Mistake(Struct, frozen=True):
    """Move `n` cost its player about `loss`, give or take `doubt`, compared with `better`."""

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
        if move is None or move not in game.legal(state):
            raise BadInput(f"move {record.n} is not legal by today's rules; see `eventcore verify`")
        if len(game.legal(state)) == 1:
            chances.append(after)
        else:
            before, options = _options(game, state, iterations, record.n)
            chances.append(before)
            played = options.get(move, after)  # Of very many moves, only some are weighed.
            drifts.append(max(abs(a - p) for a, p in zip(after, played, strict=True)))
            for seat, swing in enumerate(swings, 1):
                _attribute(swing, seat, record.by, played[seat - 1] - before[seat - 1])
                swing.unexplained += after[seat - 1] - played[seat - 1]
            if (
                record.by != "chance"
                and (loss := before[record.by - 1] - played[record.by - 1]) > 0
            ):
                suspects.append((loss, record.n, move, next(iter(options))))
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
    history: History, n: int, played: Move, better: Move, iterations: int, noise: float
) -> Mistake | None:
    """A move is a mistake only if fresh searches of both moves, with equal effort, all say so."""
    game, state = history.game, history.state_at(n - 1)
    seat = game.to_move(state)
    losses = [
        _value(game, game.after(state, better), times * iterations, times)[seat - 1]
        - _value(game, game.after(state, played), times * iterations, times)[seat - 1]
        for times in SECOND_LOOKS
    ]
    loss = sum(losses) / len(losses)
    doubt = max(noise, max(losses) - min(losses))
    if min(losses) < SMALLEST_LOSS or loss < 2 * doubt:
        return None
    return Mistake(n, seat, str(played), str(better), loss, doubt)


def _value(game: AnyGame, state: Any, iterations: int, seed: int) -> Scores:
    if state.result:
        return game.scores(state.result)
    return _options(game, state, iterations, seed)[0]


def _options(
    game: AnyGame, state: Any, iterations: int, seed: int
) -> tuple[Scores, dict[Move, Scores]]:
    """What a position is worth, and what each of its moves is, the best first."""
    found = search(game, state, Random(seed), iterations=iterations)
    options: dict[Move, Scores] = {each.move: each.scores for each in found}
    if game.to_move(state) != CHANCE:
        return found[0].scores, options
    odds = game.odds(state)
    return mean_scores([options[move] for move in odds.moves], odds.weights), options
