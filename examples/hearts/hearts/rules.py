"""The rules of Hearts: each heart costs a point, and the queen of spades costs thirteen."""

from operator import add
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

import eventcore as ec
from eventcore import CHANCE, Event, Events, Move, Refusal, Seat, Secret, SeenBy, decides, evolves

Card = Annotated[str, Meta(pattern="^([2-9jqka]|10)[cdsh]$")]
Hands = tuple[tuple[Card, ...], ...]  # A seat sees None for each card that is hidden from it.
DECK = [rank + suit for suit in "cdsh" for rank in [*"23456789", "10", *"jqka"]]
ORDER = {card: place for place, card in enumerate([*DECK, None])}
POINTS = {card: 1 for card in DECK if "h" in card} | {"qs": 13}
ONWARD = {"left": 1, "across": 2, "right": 3}  # How many seats on a pass goes.
NEXT_PASS = {"left": "right", "right": "across", "across": "none", "none": "left"}


class Options(ec.Settings):
    one_deal: bool = False
    first_pass: Literal["left", "right", "across", "none"] = "left"


class Deal(Move):
    card: Card


class Pass(Move):
    card: Card


class Play(Move):
    card: Card


class Dealt(Event):
    seat: Seat
    card: Secret[Card, SeenBy("seat")]


class PutAside(Event):
    seat: Seat
    card: Secret[Card, SeenBy("seat")]


class Passed(Event):
    seat: Seat
    to: Seat
    cards: tuple[Secret[Card, SeenBy("seat", "to")], ...]


class Led(Event):
    seat: Seat


class Played(Event):
    seat: Seat
    card: Card


class TrickTaken(Event):
    seat: Seat
    points: ec.Count


class DealScored(Event):
    points: tuple[ec.Count, ...]


class Table(ec.State):
    direction: str
    scores: tuple[int, ...] = (0,) * 4
    deck: int = 52
    hands: Hands = ((),) * 4
    aside: Hands = ((),) * 4
    seat: int = CHANCE  # Nobody's turn comes until the cards are dealt and passed.
    trick: tuple[Card, ...] = ()
    last_trick: tuple[Card, ...] = ()
    taken: tuple[int, ...] = (0,) * 4
    is_broken: bool = False

    def playable(self, seat: int) -> tuple[list[Card], str]:
        """The cards that a rule allows, and that rule. If there are none, any card will do."""
        hand, suit = self.hands[seat - 1], self.trick[0][-1] if self.trick else None
        if suit and (following := [card for card in hand if suit in card]):
            return following, "you must follow suit"
        if suit and not self.last_trick:
            return [card for card in hand if card not in POINTS], "no points go on the first trick"
        if not self.last_trick:
            return ["2c"], "the two of clubs opens" if self.seat else "the cards are passed first"
        if not suit and not self.is_broken:
            return [card for card in hand if "h" not in card], "hearts are not broken yet"
        return [], ""


class HeartsRules(ec.AtOnce[Table]):
    name = "hearts"
    seat_counts = range(4, 5)
    options: Options
    lowest_wins = True
    reveals = (Dealt, Passed, Led, Played)  # So a card that is put aside can be taken back.
    deals, passes, plays = ({card: kind(card) for card in DECK} for kind in (Deal, Pass, Play))

    def all_moves(self) -> list[Move]:
        return [*self.deals.values(), *self.passes.values(), *self.plays.values()]

    def empty_table(self) -> Table:
        return Table(self.options.first_pass)

    def waiting(self, table: Table) -> list[int]:
        if table.seat or table.deck:
            return [table.seat]
        return [seat for seat in self.seats if len(table.aside[seat - 1]) < 3]

    def odds(self, table: Table) -> ec.Odds:
        return ec.Odds("deck", self.legal_for(table, CHANCE), [1] * table.deck)

    def legal_for(self, table: Table, seat: int) -> list[Move]:
        if seat == CHANCE:
            dealt = {card for hand in table.hands for card in hand}
            return [move for card, move in self.deals.items() if card not in dealt]
        if not table.seat:
            return [self.passes[card] for card in table.hands[seat - 1]]
        return [self.plays[card] for card in table.playable(seat)[0] or table.hands[seat - 1]]

    def why_refused(self, table: Table, seat: int, move: Move) -> Refusal | None:
        if isinstance(move, Pass | Play) and seat and move.card not in table.hands[seat - 1]:
            return Refusal("no-such-card", "that card is not in your hand")
        return Refusal("cannot-play", table.playable(seat)[1]) if isinstance(move, Play) else None

    @decides
    def deal(self, table: Table, seat: int, move: Deal) -> Events[Table]:
        table = yield Dealt((52 - table.deck) % 4 + 1, move.card)
        if not table.deck and table.direction == "none":
            yield Led(next(each for each in self.seats if "2c" in table.hands[each - 1]))

    @decides
    def put_aside(self, table: Table, seat: int, move: Pass) -> Events[Table]:
        table = yield PutAside(seat, move.card)
        if not self.waiting(table):
            for giver, cards in enumerate(table.aside, 1):
                table = yield Passed(giver, (giver + ONWARD[table.direction] - 1) % 4 + 1, cards)
            yield Led(next(each for each in self.seats if "2c" in table.hands[each - 1]))

    @decides
    def play(self, table: Table, seat: int, move: Play) -> Events[Table]:
        table = yield Played(seat, move.card)
        if len(trick := table.trick) == 4:
            highest = max([card for card in trick if trick[0][-1] in card], key=ORDER.__getitem__)
            points = sum([POINTS.get(card, 0) for card in trick])
            table = yield TrickTaken((seat + trick.index(highest)) % 4 + 1, points)
        if not any(table.hands):
            moon = 26 in table.taken  # Whoever takes every point gives 26 to each of the others.
            table = yield DealScored(tuple(26 - n if moon else n for n in table.taken))
            if self.options.one_deal or max(table.scores) >= 100:
                yield ec.Result.of_scores(table.scores, lowest_wins=True)

    @evolves
    def dealt(self, table: Table, event: Dealt) -> Table:
        return replace(table, hands=plus(table.hands, event.seat, event.card), deck=table.deck - 1)

    @evolves
    def was_put_aside(self, table: Table, event: PutAside) -> Table:
        hands = minus(table.hands, event.seat, event.card)
        return replace(table, hands=hands, aside=plus(table.aside, event.seat, event.card))

    @evolves
    def passed(self, table: Table, event: Passed) -> Table:
        return replace(table, hands=plus(table.hands, event.to, *event.cards))

    @evolves
    def led(self, table: Table, event: Led) -> Table:
        return replace(table, seat=event.seat, aside=((),) * 4)

    @evolves
    def played(self, table: Table, event: Played) -> Table:
        hands, trick = minus(table.hands, event.seat, event.card), (*table.trick, event.card)
        broken = table.is_broken or event.card in POINTS
        return replace(table, hands=hands, trick=trick, seat=event.seat % 4 + 1, is_broken=broken)

    @evolves
    def trick_taken(self, table: Table, event: TrickTaken) -> Table:
        taken = ec.for_seat(table.taken, event.seat, table.taken[event.seat - 1] + event.points)
        return replace(table, seat=event.seat, trick=(), last_trick=table.trick, taken=taken)

    @evolves
    def deal_scored(self, table: Table, event: DealScored) -> Table:
        return Table(NEXT_PASS[table.direction], tuple(map(add, table.scores, event.points)))


def plus(hands: Hands, seat: int, *cards: Card) -> Hands:
    return ec.for_seat(hands, seat, tuple(sorted(hands[seat - 1] + cards, key=ORDER.__getitem__)))


def minus(hands: Hands, seat: int, card: Card) -> Hands:
    hand = hands[seat - 1]
    place = hand.index(card) if card in hand else len(hand) - 1  # Hidden cards come last.
    return ec.for_seat(hands, seat, hand[:place] + hand[place + 1 :])
