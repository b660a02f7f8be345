"""Moves that are made at the same time: nobody gains or loses by moving first."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Final

from eventcore.log.history import History
from eventcore.log.records import MoveRecord
from eventcore.log.sides import seen_move
from eventcore.rules.game import AnyGame
from eventcore.rules.values import SPECTATOR, Move
from eventcore.testing import dry_run
from eventcore.testing.sides import listed, who

COMPARED: Final = 4
"""How many of a seat's moves are compared in one position."""


def check_moves_at_once(whole: History, random: Random) -> None:
    game = whole.game
    for n in range(len(whole.moves)):
        if len(waiting := game.waiting(state := whole.state_at(n))) > 1:
            where = f"after {listed(whole.moves[:n])}"
            _check_any_order(game, state, random, where)
            _check_hidden(game, state, random.choice(waiting), random, where)


def _check_hidden(game: AnyGame, state: Any, mover: int, random: Random, where: str) -> None:
    legal = game.legal_for(state, mover)
    moves = random.sample(legal, min(COMPARED, len(legal)))
    first, *others = (dry_run.play(game, state, move, 1, mover)[0] for move in moves)
    for seat in (each for each in (*game.seats, SPECTATOR) if each != mover):
        ours = seen_move(game, state, first, seat)
        for other in others:
            theirs = seen_move(game, state, other, seat)
            assert ours == theirs, (
                f"{who(seat)} can tell seat {mover}'s '{first.move}' from '{other.move}' before "
                f"the last move is in, {where}:\n"
                f"  {_shown(ours)}\n  {_shown(theirs)}\n"
                "`as_seen` and `hidden_move` must hide which it is from the others."
            )


def _shown(seen: MoveRecord | None) -> str:
    return f"'{seen.move}' with {seen.events}" if seen else "nothing"


def _check_any_order(game: AnyGame, state: Any, random: Random, where: str) -> None:
    seats = random.sample(waiting := game.waiting(state), len(waiting))
    moves = {seat: random.choice(game.legal_for(state, seat)) for seat in seats}
    ends = [_after(game, state, moves, order, where) for order in (seats, seats[::-1])]
    assert None in ends or ends[0] == ends[1], (
        f"the order of {_named(moves, seats)} matters {where}:\n  {ends[0]}\n  {ends[1]}\n"
        "Only keep each move until the last is in, and then settle them by seat."
    )


def _after(
    game: AnyGame, state: Any, moves: Mapping[int, Move], order: Sequence[int], where: str
) -> Any:
    """The position once all are in, or None if a seat has more than one move to make."""
    for seat in order:
        is_waiting = not state.result and seat in game.waiting(state)
        assert moves[seat] in (game.legal_for(state, seat) if is_waiting else ()), (
            f"seat {seat} loses its move in the order {_named(moves, order)} {where}. "
            "One seat's move must not change what the others who are waiting may do."
        )
        state = game.fold(state, game.decide_for(state, seat, moves[seat]))
        if seat != order[-1] and not state.result and seat in game.waiting(state):
            return None
    return state


def _named(moves: Mapping[int, Move], order: Sequence[int]) -> list[str]:
    return [f"{seat}: {moves[seat]}" for seat in order]
