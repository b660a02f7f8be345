"""Advice for the person who is to move."""

from collections.abc import Hashable, Iterable, Sequence
from math import sqrt
from random import Random
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.search import Candidate, horizon, search
from eventcore.bots.search.goal import goal_of, is_evaluated
from eventcore.coach.reasons import edge, reason
from eventcore.errors import Refusal
from eventcore.log.records import MoveRecord
from eventcore.log.remarks import record_hint
from eventcore.log.sides import require_whole
from eventcore.play.match import Match
from eventcore.play.not_installed import require_installed
from eventcore.play.turns import person_to_move
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Move
from eventcore.translation import _

ITERATIONS: Final = 1_000
SECONDS: Final = 2.0
SHOWN: Final = 3
CLOSE: Final = 0.01
"""With less than this, a search that relies on an evaluation cannot be trusted."""
FEWEST_PLAYOUTS: Final = 20


class Advice(Struct, frozen=True):
    move: Move
    worth: float
    """The mover's estimated chance of winning, or their score in a game that is played for one."""
    reason: str
    is_level: bool
    """Whether the search cannot tell it from the best move."""
    lacks: str = ""
    """What the best move has that this one lacks."""


def hint(match: Match, seat: int | None = None) -> list[Advice]:
    """The best few moves, with the best first. The log records that the hint was given."""
    require_installed(match.history)
    if not match.history.header.hints:
        raise Refusal("hints-off", _.later("hints are off in this game"))
    require_whole(match.history)
    if match.result:
        raise Refusal("game-over", _.later("the game is over"))
    if not (seat := seat or person_to_move(match.history)):
        raise Refusal("not-your-move", _.later("it is not a person's move"))
    if seat not in match.waiting:
        raise Refusal("not-your-move", _.later("it is not your move"))
    seen = match.side(seat)
    with match.watching("bot"):
        best = advise(match.game, seen.state, seat, seen.moves)
    record_hint(match.history, seat, [advice.move for advice in best])
    return best


def advise(game: AnyGame, state: Any, seat: int, seen: Sequence[MoveRecord]) -> list[Advice]:
    # Nothing of the seed goes in, so a hint knows no more than the player does.
    found = search(
        game, state, Random(0), iterations=ITERATIONS, seconds=SECONDS * 0.9, seat=seat, seen=seen
    )
    if found[0].is_proven:
        # A proof ends the search, and may leave the other moves with next to no playouts.
        found = [each for each in found if each.is_proven or each.visits >= FEWEST_PLAYOUTS]
    found = _best_ideas(game, found, seat)
    best, is_sampled = found[0], not is_evaluated(game, state, seat)
    return [
        Advice(
            each.move,
            _figure(game, each, seat),
            reason(game, state, seat, _line(each), _proof(game, seat, each)),
            best.worth_to(seat) - each.worth_to(seat) <= _doubt(best, each, is_sampled),
            "" if each is best else edge(game, state, seat, _line(best), _line(each)),
        )
        for each in found
    ]


def _best_ideas(game: AnyGame, found: Sequence[Candidate], seat: int) -> list[Candidate]:
    """`found` has the most searched first. A higher figure further down is put down to luck."""

    def ranked(some: Iterable[Candidate]) -> list[Candidate]:
        return sorted(some, key=lambda each: -each.worth_to(seat))

    first, ideas = ranked(found[:SHOWN]), dict[Hashable, Candidate]()
    for each in (*first, *found[SHOWN:]):
        if len(ideas) < SHOWN and each.worth_to(seat) <= first[0].worth_to(seat):
            ideas.setdefault(game.idea_of(each.move), each)
    return ranked(ideas.values())


def _line(candidate: Candidate) -> list[Move]:
    return [candidate.move, *candidate.then]


def tells_the_lead(game: AnyGame) -> bool:
    """Between two sides, a deal in which one scores nothing may still go well or badly for it."""
    goal = goal_of(game)
    return goal.is_score and len(goal.sides) == 2 and horizon(game) == "deal"


def _figure(game: AnyGame, candidate: Candidate, seat: int) -> float:
    goal = goal_of(game)
    if tells_the_lead(game):
        return goal.lead(candidate.scores, seat) * goal.unit
    return goal.shown(candidate.scores[seat - 1])


def _doubt(first: Candidate, second: Candidate, is_sampled: bool) -> float:
    """The gap that luck could explain: two standard errors, taking playouts for coin tosses."""
    if not is_sampled:
        return CLOSE
    if second.doubt is not None:
        return max(first.doubt or 0, second.doubt)
    return sqrt(sum(1 / each.visits for each in (first, second) if not each.is_proven))


def _proof(game: AnyGame, seat: int, candidate: Candidate) -> str:
    if not candidate.is_proven or goal_of(game).is_score:
        return ""
    if candidate.scores[seat - 1] == 1:
        return _("wins against any defence")
    if candidate.scores[seat - 1] == 0:
        return _("loses to the best reply")
    return _("the game stays level with the best play") if len({*candidate.scores}) == 1 else ""
