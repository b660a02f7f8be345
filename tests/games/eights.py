"""Crazy Eights. The discards become the new stock, so one deal can last for hundreds of moves.

A player draws only while they have nothing to play, so each draw tells much about their hand.
"""

from collections import Counter
from itertools import chain
from typing import Literal

from msgspec.structs import replace

from eventcore import (
    CHANCE,
    Event,
    Events,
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
    hand_without,
)

Suit = Literal["c", "d", "h", "s"]
DECK = [rank + suit for suit in "cdhs" for rank in "a23456789tjqk"]
HAND = 5


class Deal(Move):
    card: str


class Play(Move):
    card: str
    suit: Suit | None = None


class Draw(Move): ...


class Pass(Move): ...


class Dealt(Event):
    seat: Seat
    card: Secret[str, SeenBy("seat")]


class TurnedUp(Event):
    card: str


class Played(Event):
    seat: Seat
    card: str
    suit: Suit


class Asked(Event):
    seat: Seat


class Passed(Event):
    seat: Seat


class Reshuffled(Event): ...


class Table(State):
    hands: tuple[tuple[str | None, ...], ...]
    stock: int
    pile: tuple[str, ...] = ()
    suit: str = ""
    seat: int = 1
    is_drawing: bool = False


PLAYS = {card: [Play(card, s) for s in "cdhs"] if card[0] == "8" else [Play(card)] for card in DECK}


def points(card):
    return 50 if card[0] == "8" else min(DECK.index(card) % 13 + 1, 10)


class CrazyEights(Game[Table]):
    name = "crazy-eights"
    seat_counts = range(2, 5)
    deck = Counter(DECK)

    def all_moves(self):
        return [*map(Deal, DECK), *(move for card in DECK for move in PLAYS[card]), Draw(), Pass()]

    def empty_table(self):
        return Table(((),) * len(self.seats), self.deck.total())

    def to_move(self, table):
        return CHANCE if table.is_drawing or not table.pile else table.seat

    def odds(self, table):
        left = self.deck - Counter(chain(table.pile, *table.hands))
        return deck_odds([*left.elements()], Deal)

    def legal(self, table):
        if table.result:
            return []
        if self.to_move(table) == CHANCE:
            return self.odds(table).moves
        ranks, hand = ("8", table.pile[-1][0]), table.hands[table.seat - 1]
        fitting = [card for card in hand if card[0] in ranks or card[1] == table.suit]
        plays = [move for card in dict.fromkeys(fitting) for move in PLAYS[card]]
        return plays or [Draw() if table.stock or len(table.pile) > 1 else Pass()]

    @decides
    def deal(self, table: Table, move: Deal) -> Events[Table]:
        dealt = self.deck.total() - table.stock
        if table.pile:
            yield Dealt(table.seat, move.card)
        elif dealt < HAND * len(self.seats):
            yield Dealt(dealt % len(self.seats) + 1, move.card)
        else:
            yield TurnedUp(move.card)

    @decides
    def play(self, table: Table, move: Play) -> Events[Table]:
        after = yield Played(table.seat, move.card, move.suit or move.card[1])
        if not after.hands[table.seat - 1]:
            scores = [sum(map(points, hand)) for hand in after.hands]
            yield Result.of_scores(scores, lowest_wins=True)

    @decides
    def take(self, table: Table, move: Draw) -> Events[Table]:
        if not table.stock:
            yield Reshuffled()
        yield Asked(table.seat)

    @decides
    def skip(self, table: Table, move: Pass) -> Events[Table]:
        yield Passed(table.seat)

    @evolves
    def dealt(self, table: Table, event: Dealt) -> Table:
        hand = sorted([*table.hands[event.seat - 1], event.card], key=str)
        hands = for_seat(table.hands, event.seat, tuple(hand))
        return replace(table, hands=hands, stock=table.stock - 1, is_drawing=False)

    @evolves
    def turned_up(self, table: Table, event: TurnedUp) -> Table:
        return replace(table, pile=(event.card,), suit=event.card[1], stock=table.stock - 1)

    @evolves
    def played(self, table: Table, event: Played) -> Table:
        hand = hand_without(table.hands[event.seat - 1], event.card)
        hands, pile = for_seat(table.hands, event.seat, hand), (*table.pile, event.card)
        return replace(table, hands=hands, pile=pile, suit=event.suit, seat=self._next(table))

    @evolves
    def asked(self, table: Table, event: Asked) -> Table:
        return replace(table, is_drawing=True)

    @evolves
    def passed(self, table: Table, event: Passed) -> Table:
        return replace(table, seat=self._next(table))

    @evolves
    def reshuffled(self, table: Table, event: Reshuffled) -> Table:
        return replace(table, stock=len(table.pile) - 1, pile=table.pile[-1:])

    def _next(self, table):
        return table.seat % len(self.seats) + 1


class DoubleEights(CrazyEights):
    """With two of each card up to the eight, a card that is shown may be either copy."""

    deck = Counter(2 * [card for card in DECK if card[0] in "a2345678"])
