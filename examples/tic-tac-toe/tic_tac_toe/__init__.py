"""Tic-tac-toe."""

from typing import Literal, get_args

from rich.text import Text

from eventcore import (
    Event,
    Events,
    Game,
    Move,
    Names,
    Refusal,
    Result,
    Seat,
    State,
    decides,
    evolves,
)

Square = Literal["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"]

SQUARES: tuple[Square, ...] = get_args(Square)
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
SIGNS = {1: "X", 2: "O"}


class Mark(Move):
    square: Square


class Marked(Event):
    seat: Seat
    square: Square


class Board(State):
    seat: int = 1
    signs: str = "........."


MARKS = [Mark(square) for square in SQUARES]


def has_line(signs: str) -> bool:
    return any(signs[a] == signs[b] == signs[c] != "." for a, b, c in LINES)


class TicTacToe(Game[Board]):
    name = "tic-tac-toe"
    title = "Tic-tac-toe: three in a row"

    def empty_table(self) -> Board:
        return Board()

    def to_move(self, board: Board) -> int:
        return board.seat

    def legal(self, board: Board) -> list[Mark]:
        if board.result:
            return []
        return [MARKS[place] for place, sign in enumerate(board.signs) if sign == "."]

    @decides
    def mark(self, board: Board, move: Mark) -> Events[Board]:
        if board.signs[SQUARES.index(move.square)] != ".":
            raise Refusal("square-taken", "that square is taken")
        after = yield Marked(board.seat, move.square)
        if has_line(after.signs):
            yield Result("win", (board.seat,))
        elif "." not in after.signs:
            yield Result("draw")

    @evolves
    def marked(self, board: Board, event: Marked) -> Board:
        place = SQUARES.index(event.square)
        signs = board.signs[:place] + SIGNS[event.seat] + board.signs[place + 1 :]
        return Board(2 if event.seat == 1 else 1, signs)

    def draw(self, board: Board, names: Names) -> Text:
        rows = [f"{n + 1} {' '.join(board.signs[3 * n : 3 * n + 3])}" for n in range(3)]
        return Text("\n".join(["  a b c", *rows]))

    def narrate(self, event: Event, names: Names) -> str:
        match event:
            case Marked(seat, square):
                return f"{names[seat]} marks {square}."
            case Result(winners=[winner]):
                return f"{names[winner]} has three in a row."
        return "It is full."

    def view(self, board: Board) -> dict[str, object]:
        return {"squares": dict(zip(SQUARES, board.signs, strict=True))}
