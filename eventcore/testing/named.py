"""Moves that name their seat, as in `2: bid 5`, because it is not the first of those waiting."""

from typing import Any

from eventcore.log.records import MoveRecord
from eventcore.rules.game import AnyGame
from eventcore.rules.notation import seat_and_move
from eventcore.rules.values import Move


class Named(Move, frozen=True):
    seat: int
    move: Move

    def __str__(self) -> str:
        return f"{self.seat}: {self.move}"


def read(game: AnyGame, text: str) -> Move | None:
    """The move with this canonical text, which may name a seat."""
    if move := game.moves_by_text.get(text):
        return move
    seat, rest = seat_and_move(text)
    return Named(seat, move) if seat and (move := game.moves_by_text.get(rest)) else None


def text_of(game: AnyGame, state: Any, record: MoveRecord) -> str:
    """A recorded move's text, with its seat if it needs that in the position before it."""
    is_early = record.by != "chance" and not state.result and record.by in game.waiting(state)[1:]
    return f"{record.by}: {record.move}" if is_early else record.move


def parts(move: Move) -> tuple[Move, int | None]:
    return (move.move, move.seat) if isinstance(move, Named) else (move, None)


def is_awaited(game: AnyGame, state: Any, move: Move) -> bool:
    """Whether the seat that it names, if any, may move."""
    return not isinstance(move, Named) or (not state.result and move.seat in game.waiting(state))


def is_legal(game: AnyGame, state: Any, move: Move) -> bool:
    if not isinstance(move, Named):
        return move in game.legal(state)
    return is_awaited(game, state, move) and move.move in game.legal_for(state, move.seat)
