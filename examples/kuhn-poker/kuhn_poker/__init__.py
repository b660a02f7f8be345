"""Kuhn poker: three cards, an ante of 1, and one bet of 1."""

from collections.abc import Iterator
from typing import Literal

from rich.text import Text

from eventcore import (
    CHANCE,
    Event,
    Game,
    Move,
    Names,
    Odds,
    Result,
    Seat,
    Secret,
    SeenBy,
    State,
    decides,
    deck_odds,
    evolves,
    without,
)

Card = Literal["J", "Q", "K"]
CARDS: tuple[Card, ...] = ("J", "Q", "K")


class Deal(Move):
    card: Card


class Check(Move): ...


class Bet(Move): ...


class Call(Move): ...


class Fold(Move): ...


class Dealt(Event):
    seat: Seat
    card: Secret[Card, SeenBy("seat")]


class Acted(Event):
    seat: Seat
    action: Literal["check", "bet", "call", "fold"]


class Shown(Event):
    cards: tuple[Card, Card]


class Hand(State):
    cards: tuple[Card, ...] = ()
    actions: tuple[str, ...] = ()


class KuhnPoker(Game[Hand]):
    name = "kuhn-poker"
    title = "Kuhn poker: bet on the higher card, or bluff"

    def empty_table(self) -> Hand:
        return Hand()

    def to_move(self, hand: Hand) -> int:
        return CHANCE if len(hand.cards) < 2 else len(hand.actions) % 2 + 1

    def odds(self, hand: Hand) -> Odds:
        return deck_odds(without(CARDS, *hand.cards), Deal)

    def legal(self, hand: Hand) -> list[Move]:
        if hand.result:
            return []
        if self.to_move(hand) == CHANCE:
            return [Deal(card) for card in CARDS if card not in hand.cards]
        return [Call(), Fold()] if "bet" in hand.actions else [Check(), Bet()]

    @decides
    def deals(self, hand: Hand, move: Deal) -> Iterator[Event]:
        yield Dealt(len(hand.cards) + 1, move.card)

    @decides
    def checks(self, hand: Hand, move: Check) -> Iterator[Event]:
        yield Acted(self.to_move(hand), "check")
        if "check" in hand.actions:
            yield from showdown(hand, stake=1)

    @decides
    def bets(self, hand: Hand, move: Bet) -> Iterator[Event]:
        yield Acted(self.to_move(hand), "bet")

    @decides
    def calls(self, hand: Hand, move: Call) -> Iterator[Event]:
        yield Acted(self.to_move(hand), "call")
        yield from showdown(hand, stake=2)

    @decides
    def folds(self, hand: Hand, move: Fold) -> Iterator[Event]:
        yield Acted(self.to_move(hand), "fold")
        yield won_by(3 - self.to_move(hand), stake=1)

    @evolves
    def dealt(self, hand: Hand, event: Dealt) -> Hand:
        return Hand((*hand.cards, event.card))

    @evolves
    def acted(self, hand: Hand, event: Acted) -> Hand:
        return Hand(hand.cards, (*hand.actions, event.action))

    @evolves
    def shown(self, hand: Hand, event: Shown) -> Hand:
        return Hand(event.cards, hand.actions)

    def draw(self, hand: Hand, names: Names) -> Text:
        cards = [f"[{card or '?'}] {names[n]:.70}" for n, card in enumerate(hand.cards, 1)]
        return Text("\n".join([*cards, ", ".join(hand.actions)]))

    def narrate(self, event: Event, names: Names) -> str:
        match event:
            case Dealt(seat, card):
                return f"{names[seat]} is dealt {card or 'a card'}."
            case Acted(seat, action):
                return f"{names[seat]} {action}s."
            case Shown([first, second]):
                return f"The cards are {first} and {second}."
            case Result(winners=[winner]):
                return f"{names[winner]} wins {max(event.scores)}."
        return super().narrate(event, names)

    def observe(self, hand: Hand, seat: int) -> list[float]:
        holds = [hand.cards[seat - 1 : seat] == (card,) for card in CARDS]
        return [*holds, "check" in hand.actions, "bet" in hand.actions]


def showdown(hand: Hand, stake: int) -> Iterator[Event]:
    first, second = hand.cards
    yield Shown((first, second))
    yield won_by(1 if CARDS.index(first) > CARDS.index(second) else 2, stake)


def won_by(seat: int, stake: int) -> Result:
    return Result.of_scores([stake, -stake] if seat == 1 else [-stake, stake])
