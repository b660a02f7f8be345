"""Tic-tac-toe. A set of squares is a number with a bit for each, so the rules are table lookups."""

from collections.abc import Sequence
from typing import Any, Literal, get_args

from rich.text import Text

from eventcore import Event, Game, Move, Names, Refusal, Result, Seat, State

Square = Literal["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"]


class Mark(Move, frozen=True, tag="mark"):
    square: Square


class Marked(Event, frozen=True, tag="marked"):
    seat: Seat
    square: Square


class Board(State, frozen=True):
    seat: int = 1
    crosses: int = 0
    noughts: int = 0

    def sign(self, square: Square) -> str:
        return "X" if self.crosses & BIT[square] else "O" if self.noughts & BIT[square] else "."


SQUARES: tuple[Square, ...] = get_args(Square)
BIT = {square: 1 << n for n, square in enumerate(SQUARES)}
FULL = sum(BIT.values())
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421)  # An octal digit is a row.

HAS_LINE = [any(marks & line == line for line in LINES) for marks in range(FULL + 1)]
MOVES = [tuple(Mark(s) for s in SQUARES if not taken & BIT[s]) for taken in range(FULL + 1)]
MARKED = {seat: {square: (Marked(seat, square),) for square in SQUARES} for seat in (1, 2)}


class TicTacToe(Game[Board]):
    name = "tic-tac-toe"
    title = "Tic-tac-toe: three in a row"
    event_types = (Marked,)

    def all_moves(self) -> Sequence[Move]:
        return MOVES[0]

    def empty_table(self) -> Board:
        return Board()

    def to_move(self, state: Board) -> int:
        return state.seat

    def legal(self, state: Board) -> Sequence[Move]:
        return () if state.result else MOVES[state.crosses | state.noughts]

    def decide(self, state: Board, move: Any) -> Sequence[Event]:
        seat, square, taken = state.seat, BIT[move.square], state.crosses | state.noughts
        if state.result:
            raise Refusal("game-over", "the game is over")
        if taken & square:
            raise Refusal("square-taken", "that square is taken")
        marked = MARKED[seat][move.square]
        if HAS_LINE[(state.crosses if seat == 1 else state.noughts) | square]:
            return (*marked, Result("win", (seat,)))
        return (*marked, Result("draw")) if taken | square == FULL else marked

    def evolve(self, state: Board, event: Any) -> Board:
        if type(event) is Result:
            return Board(state.seat, state.crosses, state.noughts, result=event)
        if event.seat == 1:
            return Board(2, state.crosses | BIT[event.square], state.noughts)
        return Board(1, state.crosses, state.noughts | BIT[event.square])

    def draw(self, state: Board, names: Names) -> Text:
        rows = [f"{n + 1} {' '.join(map(state.sign, SQUARES[3 * n :][:3]))}" for n in range(3)]
        return Text("\n".join(["  a b c", *rows]))

    def narrate(self, event: Any, names: Names) -> str:
        if isinstance(event, Marked):
            return f"{names[event.seat]} marks {event.square}."
        return f"{names[event.winners[0]]} has three in a row." if event.winners else "It is full."

    def view(self, state: Board) -> dict[str, Any]:
        return {"squares": {square: state.sign(square) for square in SQUARES}}
