"""Small games in which the very fact of a move, or of a choice, is a secret."""

from typing import Literal

from msgspec.structs import replace

from eventcore import (
    CHANCE,
    Event,
    Game,
    Move,
    Result,
    Seat,
    Secret,
    SeenBy,
    State,
    decides,
    deck_odds,
    evolves,
)

Cell = Literal[1, 2, 3, 4, 5]


class Try(Move):
    cell: Cell


class Bumped(Event):
    seen_by = SeenBy("seat")
    seat: Seat
    cell: Cell


class Marked(Event):
    seat: Seat
    cell: Secret[Cell, SeenBy("seat")]


class Grid(State):
    marks: tuple = ()
    bumps: tuple = ()


class Blind(Game[Grid]):
    """Whoever tries a cell that the other has marked tries again, and the other is not told."""

    name = "blind"

    def empty_table(self):
        return Grid()

    def to_move(self, grid):
        return len(grid.marks) % 2 + 1

    def legal(self, grid):
        known = grid.marks + grid.bumps
        cells = () if grid.result else Cell.__args__
        return [Try(cell) for cell in cells if (self.to_move(grid), cell) not in known]

    @decides
    def attempt_cell(self, grid: Grid, move: Try):
        seat = self.to_move(grid)
        if (3 - seat, move.cell) in grid.marks:
            return [Bumped(seat, move.cell)]
        return [Marked(seat, move.cell), *[Result("draw")] * (len(grid.marks) == 4)]

    @evolves
    def bumped(self, grid: Grid, event: Bumped):
        return replace(grid, bumps=(*grid.bumps, (event.seat, event.cell)))

    @evolves
    def marked(self, grid: Grid, event: Marked):
        return replace(grid, marks=(*grid.marks, (event.seat, event.cell)))


class Deal(Move):
    card: Literal["shield", "junk"]


class Say(Move):
    word: Literal["pass", "block", "end"]


class Dealt(Event):
    seat: Seat
    card: Secret[str, SeenBy("seat")]


class Said(Event):
    word: str


class Duel(State):
    step: int = 0
    card: str | None = None
    shields: int = 0


class Shield(Game[Duel]):
    """Seat 1 is dealt a card, may block if it is the shield, and must then end its turn."""

    name = "shield"
    formalities = frozenset({Say("pass"), Say("end")})

    def empty_table(self):
        return Duel()

    def to_move(self, duel):
        return (CHANCE, 1, 1, 2, 2)[duel.step]

    def odds(self, duel):
        return deck_odds(["shield", "junk"], Deal)

    def can_block(self, duel):
        return duel.card == "shield"

    def legal(self, duel):
        if duel.result or not duel.step:
            return [] if duel.result else self.odds(duel).moves
        if duel.step == 2:
            return [Say("end")]
        return [Say("pass"), *[Say("block")] * (duel.step == 3 or self.can_block(duel))]

    @decides
    def deal(self, duel: Duel, move: Deal):
        return [Dealt(1, move.card)]

    @decides
    def say(self, duel: Duel, move: Say):
        return [Said(move.word), *[Result("draw")] * (duel.step == 3)]

    @evolves
    def dealt(self, duel: Duel, event: Dealt):
        return Duel(1, event.card, int(event.card == "shield"))

    @evolves
    def said(self, duel: Duel, event: Said):
        return replace(duel, step=duel.step + 1)


class CountedShield(Shield):
    """With junk, the count that its rules read is just what a spectator has."""

    def can_block(self, duel):
        return duel.shields > 0
