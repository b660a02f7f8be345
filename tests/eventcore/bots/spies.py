"""Hold one card, draw one, and play one. The last seat in a round, or the highest card, wins it."""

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
    for_seat,
    without,
)

Card = Literal["accuser", "spy", "clerk", "judge", "crown"]
CARDS = ("accuser", "spy", "clerk", "judge", "crown")
DECK = ("accuser",) * 4 + ("spy", "spy", "clerk", "clerk", "clerk", "judge", "judge", "crown")
ROUNDS = 3


class Deal(Move):
    card: Card


class Lay(Move):
    card: Literal["spy", "clerk", "judge", "crown"]


class Accuse(Move):
    """Names the card of the next seat, who is out if it is right."""

    card: Card


class Dealt(Event):
    seat: Seat
    card: Secret[Card, SeenBy("seat")]


class Laid(Event):
    seat: Seat
    card: Card


class Spied(Event):
    seat: Seat
    rival: Seat
    card: Secret[Card, SeenBy("seat")]


class WentOut(Event):
    seat: Seat
    card: Card


class TurnBegan(Event):
    seat: Seat


class RoundWon(Event):
    seat: Seat


class Round(State):
    wins: tuple[int, ...]
    hands: tuple[tuple[Card, ...], ...]
    owed: tuple[int, ...]
    seat: int = 1
    gone: tuple[Card, ...] = ()


class Spies(Game[Round]):
    name = "spies"
    seat_counts = range(2, 5)

    def empty_table(self):
        return self._dealing((0,) * len(self.seats))

    def _dealing(self, wins):
        return Round(wins, ((),) * len(wins), (*self.seats, 1))

    def to_move(self, state):
        return CHANCE if state.owed else state.seat

    def odds(self, state):
        return deck_odds(without(DECK, *state.gone, *sum(state.hands, ())), Deal)

    def legal(self, state):
        if state.result or state.owed:
            return () if state.result else self.odds(state).moves
        hand = state.hands[state.seat - 1]
        lays = [Lay(card) for card in CARDS[1:] if card in hand]
        return lays + [Accuse(card) for card in CARDS[1:] if "accuser" in hand]

    def hidden_move(self, move):
        return "?" if isinstance(move, Deal) else str(move)

    @decides
    def deal(self, state, move: Deal):
        return [Dealt(state.owed[0], move.card)]

    @decides
    def lay(self, state, move: Lay | Accuse):
        seat, rival = state.seat, self._next(state)
        theirs = state.hands[rival - 1][0]
        state = yield Laid(seat, "accuser" if isinstance(move, Accuse) else move.card)
        if move == Accuse(theirs):
            state = yield WentOut(rival, theirs)
        elif move == Lay("crown"):
            state = yield WentOut(seat, state.hands[seat - 1][0])
        elif move == Lay("spy"):
            state = yield Spied(seat, rival, theirs)
        left = [each for each in self.seats if state.hands[each - 1]]
        if len(left) > 1 and len(state.gone) + len(left) < len(DECK) - 2:
            yield TurnBegan(self._next(state))
            return
        state = yield RoundWon(max(left, key=lambda each: CARDS.index(state.hands[each - 1][0])))
        if ROUNDS in state.wins:
            yield Result.of_scores(state.wins)

    def _next(self, state):
        onward = [*self.seats[state.seat :], *self.seats]
        return next(seat for seat in onward if state.hands[seat - 1])

    @evolves
    def dealt(self, state, event: Dealt):
        hands = for_seat(state.hands, event.seat, (*state.hands[event.seat - 1], event.card))
        return replace(state, hands=hands, owed=state.owed[1:])

    @evolves
    def laid(self, state, event: Laid | WentOut):
        hand = [*state.hands[event.seat - 1]]
        hand.remove(event.card if event.card in hand else None)
        hands = for_seat(state.hands, event.seat, tuple(hand))
        return replace(state, hands=hands, gone=(*state.gone, event.card))

    @evolves
    def spied(self, state, event: Spied):
        hands = for_seat(state.hands, event.rival, (event.card,))
        return replace(state, hands=hands) if event.card else state

    @evolves
    def turn_began(self, state, event: TurnBegan):
        return replace(state, seat=event.seat, owed=(event.seat,))

    @evolves
    def round_won(self, state, event: RoundWon):
        return self._dealing(for_seat(state.wins, event.seat, state.wins[event.seat - 1] + 1))
