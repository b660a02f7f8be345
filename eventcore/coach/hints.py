"""Advice for the person who is to move."""

from collections.abc import Sequence
from random import Random
from typing import Any, Final

from eventcore.bots.search import Candidate, search
from eventcore.bots.search.goal import goal_of
from eventcore.errors import Refusal
from eventcore.language import _
from eventcore.log.records import MoveRecord
from eventcore.log.sides import require_whole
from eventcore.play.match import Match
from eventcore.play.not_installed import require_installed
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Move

ITERATIONS: Final = 1_000
SECONDS: Final = 2.0
SHOWN: Final = 3


def hint(match: Match, seat: int | None = None) -> list[tuple[Move, float]]:
    """The best few moves, each with the mover's estimated chance or score. It is recorded."""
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
        found, goal = candidates(match.game, seen.state, seat, seen.moves), goal_of(match.game)
    found = sorted(found[:SHOWN], key=lambda each: -each.scores[seat - 1])
    best = [(each.move, goal.shown(each.scores[seat - 1])) for each in found]
    match.record_hint(seat, [move for move, _score in best])
    return best


def candidates(game: AnyGame, state: Any, seat: int, seen: Sequence[MoveRecord]) -> list[Candidate]:
    # Nothing of the seed goes in, so a hint knows no more than the player does.
    return search(
        game, state, Random(0), iterations=ITERATIONS, seconds=SECONDS, seat=seat, seen=seen
    )
