"""The step at the heart of every move: decide its events, fold them, and check the position."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from eventcore.errors import BrokenInvariant, Refusal
from eventcore.log.crash import Crashed
from eventcore.log.records import Stage
from eventcore.rules.at_once import AtOnce
from eventcore.rules.game import AnyGame
from eventcore.rules.teams import parts_partners
from eventcore.rules.values import Event, Move


class Step(Struct, frozen=True):
    events: tuple[Event, ...]
    state: Any
    """The position after them."""
    legal: Sequence[Move]
    """The moves that can be made next, which the checks have had to list."""


def checked_step(game: AnyGame, state: Any, move: Move, mover: int | None = None) -> Step:
    """Raises `Refusal` if the move is not legal, and `Crashed` if the game has a bug.

    By default the move is made by whoever is to move.
    """
    stage: Stage = "rules"
    try:
        events = tuple(game.decide_for(state, mover, move) if mover else game.decide(state, move))
        stage = "reducer"
        after = game.fold(state, events)
        if after is None:
            raise TypeError("`evolve` must return the new state")
        stage = "rules"
        legal = game.legal(after) if after.result is None else ()
        is_stuck = after.result is None and not legal
        stage = "invariant"
        for name in game.broken_invariants(after):
            raise BrokenInvariant(name)
        if after.result and len(after.result.scores) not in (0, len(game.seats)):
            raise BrokenInvariant("a result with scores has one for each seat")
        if after.result and parts_partners(game.teams, after.result.winners, after.result.scores):
            raise BrokenInvariant("partners win or lose together, and each has the team's score")
        if is_stuck:
            raise BrokenInvariant("an unfinished game has a legal move")
    except Refusal:
        raise
    except Exception as error:
        raise Crashed(stage, error, _named(game, state, move, mover)) from error
    return Step(events, after, legal)


def listed_step(game: AnyGame, state: Any, move: Move, mover: int | None = None) -> Step:
    """For a move that the rules have listed as legal. If they now refuse it, that is a bug."""
    try:
        return checked_step(game, state, move, mover)
    except Refusal as refusal:
        raise Crashed("rules", refusal, _named(game, state, move, mover)) from refusal


def _named(game: AnyGame, state: Any, move: Move, mover: int | None) -> str:
    """A move that was made ahead of another seat's is written with its seat, as `2: bid 5`."""
    is_early = mover and isinstance(game, AtOnce) and mover != game.to_move(state)
    return f"{mover}: {move}" if is_early else str(move)
