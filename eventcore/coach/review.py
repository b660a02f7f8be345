"""Where a game was won and lost, by the estimates of a search."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from typing import Final

from msgspec import Struct

from eventcore.bots.search.goal import Scores, goal_of
from eventcore.coach.estimates import Estimator
from eventcore.errors import BadInput
from eventcore.language import _
from eventcore.log.history import History
from eventcore.play.not_installed import require_installed
from eventcore.rules.at_once import legal_for, waiting_in
from eventcore.rules.rules import has_secrets
from eventcore.rules.values import CHANCE, Move

SMALLEST_LOSS: Final = 0.03
SECOND_LOOKS: Final = (2, 3, 4)
"""A suspect move is searched again with these multiples of the budget."""
SUSPECTS: Final = 8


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
    doubts: list[Swing]
    """How far each part of `swings` may be out."""


class Choice(Struct, frozen=True):
    """Move `n`, which could have been another, by a seat or by chance."""

    n: int
    mover: int
    move: Move


class Look(Struct, frozen=True):
    """Each seat's chance before a choice, and by the same search after each of its options."""

    choice: Choice
    before: Scores
    options: dict[Move, Scores]


def review(
    history: History,
    iterations: int | None = None,
    seed: int = 0,
    on_chances: Callable[[int, Scores], object] = lambda n, chances: None,
) -> Review:
    """`on_chances` is given each of `Review.chances` as soon as it is known."""
    require_installed(history)
    if history.header.side is not None and has_secrets(history.game):
        raise BadInput(_("a review needs the whole game: wait until it is over, or give --all"))
    estimator, chances, looks = Estimator(history, iterations, seed), list[Scores](), list[Look]()

    def settle(last: int, scores: Scores) -> None:
        # Only forced moves lie in between, and they leave the chances as they were.
        for n in range(len(chances), last + 1):
            chances.append(scores)
            on_chances(n, scores)

    for choice in [*_choices(history)]:
        looks.append(Look(choice, *estimator.options(history.state_at(choice.n - 1), choice.mover)))
        settle(choice.n - 1, looks[-1].before)
    settle(len(history.moves), estimator.value(history.state))

    drifts = [max(map(abs, _drift(look, chances))) for look in looks]
    noise = sqrt(sum(drift**2 for drift in drifts) / len(drifts)) if drifts else 0
    swings, doubts = zip(*(_swing(seat, looks, chances) for seat in history.names), strict=True)
    return Review(chances, [*swings], _mistakes(estimator, looks, chances), noise, [*doubts])


def _choices(history: History) -> Iterator[Choice]:
    game = history.game
    for record in history.moves:
        state, move = history.state_at(record.n - 1), game.moves_by_text.get(record.move)
        mover = CHANCE if record.by == "chance" else record.by
        is_due = not state.result and mover in waiting_in(game, state)
        legal = legal_for(game, state, mover) if is_due else ()
        if move is None or move not in legal:
            raise BadInput(
                _("move {n} is not legal by today's rules; see `eventcore verify`", n=record.n)
            )
        if len(legal) > 1:
            yield Choice(record.n, mover, move)


def _played(look: Look, chances: Sequence[Scores]) -> Scores:
    """Of very many moves, only some are weighed."""
    return look.options.get(look.choice.move, chances[look.choice.n])


def _drift(look: Look, chances: Sequence[Scores]) -> list[float]:
    """How the next search changed its mind about the move that was played."""
    pairs = zip(chances[look.choice.n], _played(look, chances), strict=True)
    return [later - earlier for later, earlier in pairs]


def _swing(seat: int, looks: Sequence[Look], chances: Sequence[Scores]) -> tuple[Swing, Swing]:
    """The parts and their doubts. A move's effect is taken to be as unsure as its drift.

    Any choice but the search's own looks like a loss, so those errors do not cancel.
    """
    swing, squares, bias = (defaultdict[str, float](float) for _total in range(3))
    for look in looks:
        mover, drift = look.choice.mover, _drift(look, chances)[seat - 1]
        part = "chance" if mover == CHANCE else "own_choices" if mover == seat else "other_choices"
        effect = _played(look, chances)[seat - 1] - look.before[seat - 1]
        swing[part] += effect
        if mover != CHANCE:
            bias[part] += max(-SMALLEST_LOSS, min(SMALLEST_LOSS, effect))
        swing["unexplained"] += drift
        squares[part] += drift**2
        squares["unexplained"] += drift**2
    doubts = {part: sqrt(4 * total + bias[part] ** 2) for part, total in squares.items()}
    return Swing(**swing), Swing(**doubts)


def _mistakes(estimator: Estimator, looks: Sequence[Look], chances: list[Scores]) -> list[Mistake]:
    suspects = []
    for look in looks:
        n, seat, move = look.choice.n, look.choice.mover, look.choice.move
        if seat == CHANCE:
            continue
        if has_secrets(estimator.game):
            worth = estimator.as_known(n, seat)
        else:
            worth = {each: scores[seat - 1] for each, scores in look.options.items()}
        better = next(iter(worth))
        if (loss := worth[better] - worth.get(move, chances[n][seat - 1])) > SMALLEST_LOSS / 2:
            suspects.append((loss, look.choice, better))
    suspects.sort(key=lambda suspect: -suspect[0])
    found = [_look_again(estimator, *suspect) for suspect in suspects[:SUSPECTS]]
    return sorted(filter(None, found), key=lambda mistake: -mistake.loss)


def _look_again(estimator: Estimator, first: float, choice: Choice, better: Move) -> Mistake | None:
    """A move is a mistake only if fresh searches of both moves, with equal effort, all say so."""
    losses = []
    for times in SECOND_LOOKS:
        losses.append(estimator.harder(times).loss(choice.n, choice.mover, choice.move, better))
        if losses[-1] < SMALLEST_LOSS:
            return None
    loss = sum(losses) / len(losses)
    # The longer searches share much of their error, which the first one's distance hints at.
    doubt = max(max(losses) - min(losses), abs(first - loss) / 2, SMALLEST_LOSS / 2, loss / 5)
    if loss < 2 * doubt or estimator.is_advised(choice.n, choice.mover, choice.move):
        return None
    unit = goal_of(estimator.game).unit if has_secrets(estimator.game) else 1
    return Mistake(choice.n, choice.mover, str(choice.move), str(better), loss * unit, doubt * unit)
