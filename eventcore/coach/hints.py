"""Advice for the person who is to move."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.search import Candidate, search
from eventcore.bots.search.goal import goal_of, is_evaluated
from eventcore.errors import Refusal
from eventcore.language import _
from eventcore.log.records import MoveRecord
from eventcore.log.sides import require_whole
from eventcore.play.match import Match
from eventcore.play.not_installed import require_installed
from eventcore.rules.game import AnyGame
from eventcore.rules.rules import has_secrets
from eventcore.rules.values import Event, Move

ITERATIONS: Final = 1_000
SECONDS: Final = 2.0
SHOWN: Final = 3
CLOSE: Final = 0.01
"""Search by an evaluation cannot be trusted with less than this."""
LONGEST_LINE: Final = 20
FEWEST_PLAYOUTS: Final = 20


class Advice(Struct, frozen=True):
    move: Move
    worth: float
    """The mover's estimated chance of winning, or their score in a game that is played for one."""
    reason: str
    is_level: bool
    """Whether the search cannot tell it from the best move."""


def hint(match: Match, seat: int | None = None) -> list[Advice]:
    """The best few moves, the best first. It is recorded."""
    require_installed(match.history)
    if not match.history.header.hints:
        raise Refusal("hints-off", _.later("hints are off in this game"))
    require_whole(match.history)
    if match.result:
        raise Refusal("game-over", _.later("the game is over"))
    if not (seat := seat or match.person_to_move):
        raise Refusal("not-your-move", _.later("it is not a person's move"))
    if seat not in match.waiting:
        raise Refusal("not-your-move", _.later("it is not your move"))
    seen = match.side(seat)
    with match.watching("bot"):
        best = advise(match.game, seen.state, seat, seen.moves)
    match.record_hint(seat, [advice.move for advice in best])
    return best


def advise(game: AnyGame, state: Any, seat: int, seen: Sequence[MoveRecord]) -> list[Advice]:
    # Nothing of the seed goes in, so a hint knows no more than the player does.
    found = search(
        game, state, Random(0), iterations=ITERATIONS, seconds=SECONDS, seat=seat, seen=seen
    )
    if found[0].is_proven:
        # A proof ends the search, and may leave the other moves with next to no playouts.
        found = [each for each in found if each.is_proven or each.visits >= FEWEST_PLAYOUTS]
    found = sorted(found[:SHOWN], key=lambda each: -each.scores[seat - 1])
    best, is_sampled = found[0], not is_evaluated(game, state, seat)
    return [
        Advice(
            each.move,
            goal_of(game).shown(each.scores[seat - 1]),
            _reason(game, state, seat, each),
            best.scores[seat - 1] - each.scores[seat - 1] <= _doubt(best, each, is_sampled),
        )
        for each in found
    ]


def _doubt(first: Candidate, second: Candidate, is_sampled: bool) -> float:
    """Two standard errors of the difference, if a playout is as uncertain as a coin."""
    if not is_sampled:
        return CLOSE
    return sqrt(sum(1 / each.visits for each in (first, second) if not each.is_proven))


def _reason(game: AnyGame, state: Any, seat: int, candidate: Candidate) -> str:
    # One seat's side does not say what a move would set off, and a forced one needs no reason.
    if has_secrets(game) or seat != game.to_move(state) or len(game.legal(state)) == 1:
        return game.describe(state, candidate.move)
    events, after = _line_of_play(game, state, candidate)
    own_words = game.hint_reason(state, events, after) or game.describe(state, candidate.move)
    outcome = _outcome(game, seat, candidate, after)
    return "; ".join(filter(None, [own_words, outcome]))


def _line_of_play(game: AnyGame, state: Any, candidate: Candidate) -> tuple[list[Event], Any]:
    """What happens until the turn ends or chance has a say, and the position then."""
    seat, events, planned = game.to_move(state), list[Event](), [candidate.move, *candidate.then]
    for n in range(LONGEST_LINE):
        if state.result or game.to_move(state) != seat:
            break
        if n and len(legal := game.legal(state)) == 1:
            move = legal[0]
        elif planned:
            move = planned.pop(0)
        else:
            break
        happened = game.decide(state, move)
        events += happened
        state = game.fold(state, happened)
        if any(type(event) is game.turn_event for event in happened):
            break
    return events, state


def _outcome(game: AnyGame, seat: int, candidate: Candidate, after: Any) -> str:
    if after.result:
        return _("wins the game") if seat in after.result.winners else _("ends the game")
    if not candidate.is_proven or goal_of(game).is_score:
        return ""
    if candidate.scores[seat - 1] == 1:
        return _("wins against any defence")
    if candidate.scores[seat - 1] == 0:
        return _("loses to the best reply")
    return _("the game stays level with the best play") if len({*candidate.scores}) == 1 else ""
