"""Where a game was won and lost, by the estimates of a search."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import sqrt
from typing import Final

from msgspec import Struct

from eventcore.bots.search.goal import Scores, goal_of, mean_scores
from eventcore.coach.estimates import Estimator
from eventcore.errors import BadInput
from eventcore.log.history import History
from eventcore.play.not_installed import require_installed
from eventcore.rules.values import CHANCE, Move
from eventcore.translation import _

SMALLEST_LOSS: Final = 0.03
SECOND_LOOKS: Final = (2, 3, 4)
"""A suspect move is searched again with these multiples of the budget."""
SUSPECTS: Final = 8
MOST_FAILURES: Final = 3
"""A failed guess at the hidden cards takes long, so after this many no more are tried."""


class Mistake(Struct, frozen=True):
    """Move `n` cost its player about `loss`, give or take `doubt`, compared with `better`.

    The loss is in chances of winning. In a game with both secrets and scores, it is in score.
    """

    n: int
    seat: int
    move: str
    better: str
    loss: float
    doubt: float
    then: tuple[str, ...] = ()
    """The player's best next choices after `better`, without the forced ones."""


class Swing(Struct):
    """How one seat's chance got from its first value to its last. The four parts add up.

    `unexplained` is the change that comes only from later estimates disagreeing with earlier ones.
    """

    chance: float = 0
    own_choices: float = 0
    other_choices: float = 0
    unexplained: float = 0


class Review(Struct, frozen=True):
    """`chances[n]` holds each seat's chance after move `n`. A draw counts as a shared win."""

    chances: list[Scores]
    swings: list[Swing]
    mistakes: list[Mistake]
    noise: float
    """How far two estimates of one position typically differ."""
    doubts: list[Swing]
    """How far each part of `swings` may be out."""
    unjudged: list[int] = []
    """The decisions for which no guess at the hidden cards was found, or none was tried."""


class Choice(Struct, frozen=True):
    """Move `n`, at which a seat or chance had more than one option."""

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
    on_progress: Callable[[int], object] = lambda n: None,
) -> Review:
    """`on_progress` is given the number of moves whose chances are known."""
    require_installed(history)
    if history.header.side is not None and history.game.has_secrets:
        raise BadInput(_("a review needs the whole game: wait until it is over, or give --all"))
    estimator, chances, looks = Estimator(history, iterations, seed), list[Scores](), list[Look]()

    def settle(last: int, scores: Scores) -> None:
        # Only forced moves lie in between, and they leave the chances as they were.
        chances.extend([scores] * (last + 1 - len(chances)))
        on_progress(last)

    for choice in [*_choices(history)]:
        state = history.state_at(choice.n - 1)
        looks.append(Look(choice, *estimator.options(state, choice.mover, choice.move)))
        settle(choice.n - 1, looks[-1].before)
    settle(len(history.moves), estimator.value(history.state))

    drifts = [max(map(abs, _drift(look, chances))) for look in looks]
    noise = sqrt(sum(drift**2 for drift in drifts) / len(drifts)) if drifts else 0
    swings, doubts = zip(*(_swing(seat, looks, chances) for seat in history.names), strict=True)
    mistakes, unjudged = _mistakes(estimator, looks, chances)
    shown = _averaged(looks, chances) if history.game.has_secrets else chances
    return Review(shown, [*swings], mistakes, noise, [*doubts], unjudged)


def _averaged(looks: Sequence[Look], chances: Sequence[Scores]) -> list[Scores]:
    """Random play estimated each position twice: after one choice, and before the next."""
    both = [*chances]
    for look, following in pairwise(looks):
        mean = mean_scores([_played(look, chances), following.before], [1, 1])
        both[look.choice.n : following.choice.n] = [mean] * (following.choice.n - look.choice.n)
    return both


def _choices(history: History) -> Iterator[Choice]:
    game = history.game
    for record in history.moves:
        state, move = history.state_at(record.n - 1), game.moves_by_text.get(record.move)
        mover = record.mover
        is_due = not state.result and mover in game.waiting(state)
        legal = game.legal_for(state, mover) if is_due else ()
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
    """How far the next search disagreed with this one about the move that was played."""
    pairs = zip(chances[look.choice.n], _played(look, chances), strict=True)
    return [later - earlier for later, earlier in pairs]


def _swing(seat: int, looks: Sequence[Look], chances: Sequence[Scores]) -> tuple[Swing, Swing]:
    """Each seat's swings, and how far each part of them may be out.

    The error in a move's effect is taken to be as large as its drift. Any move but the one that the
    search prefers looks like a loss, so those errors add up and do not cancel.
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


def _mistakes(
    estimator: Estimator, looks: Sequence[Look], chances: list[Scores]
) -> tuple[list[Mistake], list[int]]:
    """Also the decisions that could not be judged."""
    suspects, unjudged = [], list[int]()
    for look in looks:
        n, seat, move = look.choice.n, look.choice.mover, look.choice.move
        if seat == CHANCE:
            continue
        if not estimator.game.has_secrets:
            worth = {each: scores[seat - 1] for each, scores in look.options.items()}
        elif len(unjudged) >= MOST_FAILURES or not (worth := estimator.as_known(n, seat)):
            unjudged.append(n)
            continue
        better = next(iter(worth))
        if (loss := worth[better] - worth.get(move, chances[n][seat - 1])) > SMALLEST_LOSS / 2:
            suspects.append((loss, look.choice, better))
    suspects.sort(key=lambda suspect: -suspect[0])
    found = [_look_again(estimator, *suspect) for suspect in suspects[:SUSPECTS]]
    return sorted(filter(None, found), key=lambda mistake: -mistake.loss), unjudged


def _look_again(estimator: Estimator, first: float, choice: Choice, better: Move) -> Mistake | None:
    """A move is a mistake only if fresh searches of both moves, with equal effort, all say so."""
    losses = []
    for times in SECOND_LOOKS:
        losses.append(estimator.harder(times).loss(choice.n, choice.mover, choice.move, better))
        if losses[-1] < SMALLEST_LOSS:
            return None
    loss = sum(losses) / len(losses)
    # The longer searches err in much the same way. Their distance from the first shows by how much.
    doubt = max(max(losses) - min(losses), abs(first - loss) / 2, SMALLEST_LOSS / 2, loss / 5)
    if loss < 2 * doubt:
        return None
    advice = estimator.advice(choice.n, choice.mover)
    if advice and advice[0].move == choice.move:
        return None
    then = tuple(str(move) for each in advice if each.move == better for move in each.then)
    unit = goal_of(estimator.game).unit if estimator.game.has_secrets else 1
    moves = str(choice.move), str(better)
    return Mistake(choice.n, choice.mover, *moves, loss * unit, doubt * unit, then)
