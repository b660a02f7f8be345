"""Tic-tac-toe."""

from typing import Any, Literal, get_args

from rich.text import Text

from eventcore import Event, Game, Move, Names, Refusal, Result, Seat, State

Square = Literal["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"]

SQUARES = get_args(Square)
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
SIGNS = {1: "X", 2: "O"}


class Mark(Move, frozen=True, tag="mark"):
    square: Square


class Marked(Event, frozen=True, tag="marked"):
    seat: Seat
    square: Square


class Board(State, frozen=True):
    seat: int = 1
    signs: str = "........."


def with_mark(signs: str, square: Square, seat: int) -> str:
    place = SQUARES.index(square)
    return signs[:place] + SIGNS[seat] + signs[place + 1 :]


def has_line(signs: str) -> bool:
    return any(signs[a] == signs[b] == signs[c] != "." for a, b, c in LINES)


class TicTacToe(Game[Board]):
    name = "tic-tac-toe"
    title = "Tic-tac-toe: three in a row"
    event_types = (Marked,)

    def all_moves(self) -> list[Mark]:
        return [Mark(square) for square in SQUARES]

    def empty_table(self) -> Board:
        return Board()

    def to_move(self, state: Board) -> int:
        return state.seat

    def legal(self, state: Board) -> list[Mark]:
        if state.result:
            return []
        return [Mark(SQUARES[n]) for n, sign in enumerate(state.signs) if sign == "."]

    def decide(self, state: Board, move: Any) -> list[Event]:
        if state.result:
            raise Refusal("game-over", "the game is over")
        if state.signs[SQUARES.index(move.square)] != ".":
            raise Refusal("square-taken", "that square is taken")
        marked = Marked(state.seat, move.square)
        signs = with_mark(state.signs, move.square, state.seat)
        if has_line(signs):
            return [marked, Result("win", (state.seat,))]
        if "." not in signs:
            return [marked, Result("draw")]
        return [marked]

    def evolve(self, state: Board, event: Any) -> Board:
        if isinstance(event, Result):
            return Board(state.seat, state.signs, result=event)
        next_seat = 2 if event.seat == 1 else 1
        return Board(next_seat, with_mark(state.signs, event.square, event.seat))

    def draw(self, state: Board, names: Names) -> Text:
        rows = [f"{n + 1} {' '.join(state.signs[3 * n : 3 * n + 3])}" for n in range(3)]
        return Text("\n".join(["  a b c", *rows]))

    def narrate(self, event: Any, names: Names) -> str:
        if isinstance(event, Marked):
            return f"{names[event.seat]} marks {event.square}."
        return f"{names[event.winners[0]]} has three in a row." if event.winners else "It is full."

    def view(self, state: Board) -> dict[str, Any]:
        return {"squares": dict(zip(SQUARES, state.signs, strict=True))}
