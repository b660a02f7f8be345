"""Games for tests: one with too many moves to list, and one that never ends."""

from msgspec.structs import replace

from eventcore import Event, Game, Move, MoveRange, Refusal, Result, Seat, State

MOST = 1_000_000_000


class Bid(Move, frozen=True, tag="bid"):
    amount: int


class Pass(Move, frozen=True, tag="pass"): ...


class Raised(Event, frozen=True, tag="raised"):
    seat: Seat
    amount: int


class Lot(State, frozen=True):
    seat: int = 1
    highest: int = 0


class Auction(Game[Lot]):
    name = "auction"
    event_types = (Raised,)

    def read_unlisted_move(self, text):
        match text.split():
            case ["bid", amount]:
                return Bid(int(amount))
            case ["pass"]:
                return Pass()

    def legal(self, state):
        return () if state.result else MoveRange(Bid, range(state.highest + 1, MOST + 1), Pass())

    def empty_table(self):
        return Lot()

    def to_move(self, state):
        return state.seat

    def decide(self, state, move):
        if move not in self.legal(state):
            raise Refusal("bad-bid", f"a bid must be above {state.highest}, and at most {MOST}")
        if move == Pass():
            return [Result("win", (3 - state.seat,))]
        return [Raised(state.seat, move.amount)]

    def evolve(self, state, event):
        if isinstance(event, Result):
            return replace(state, result=event)
        return Lot(3 - event.seat, event.amount)


class Forever(Game[Lot]):
    name = "forever"
    event_types = (Raised,)
    empty_table, to_move, evolve = Auction.empty_table, Auction.to_move, Auction.evolve

    def all_moves(self):
        return [Bid(1), Bid(2)]

    def legal(self, state):
        return self.all_moves()

    def decide(self, state, move):
        return [Raised(state.seat, move.amount)]
