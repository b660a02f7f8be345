"""Kuhn poker: three cards, an ante of 1, and one bet of 1."""

from typing import Any, Literal

from msgspec.structs import replace
from rich.text import Text

from eventcore import CHANCE, Event, Game, Move, Names, Odds, Refusal, Result, Seat, State

Card = Literal["J", "Q", "K"]
CARDS: tuple[Card, ...] = ("J", "Q", "K")


class Deal(Move, frozen=True, tag="deal"):
    card: Card


class Check(Move, frozen=True, tag="check"): ...


class Bet(Move, frozen=True, tag="bet"): ...


class Call(Move, frozen=True, tag="call"): ...


class Fold(Move, frozen=True, tag="fold"): ...


class Dealt(Event, frozen=True, tag="dealt"):
    seat: Seat
    card: Card | None  # None is a card seen from the back.


class Acted(Event, frozen=True, tag="acted"):
    seat: Seat
    action: Literal["check", "bet", "call", "fold"]


class Shown(Event, frozen=True, tag="shown"):
    cards: tuple[Card, Card]


class Hand(State, frozen=True):
    cards: tuple[Card | None, ...] = ()
    actions: tuple[str, ...] = ()


class KuhnPoker(Game[Hand]):
    name = "kuhn-poker"
    title = "Kuhn poker: bet on the higher card, or bluff"
    event_types = (Dealt, Acted, Shown)
    reveals = (Shown,)

    def all_moves(self) -> list[Move]:
        return [*map(Deal, CARDS), Check(), Bet(), Call(), Fold()]

    def empty_table(self) -> Hand:
        return Hand()

    def to_move(self, state: Hand) -> int:
        return CHANCE if len(state.cards) < 2 else len(state.actions) % 2 + 1

    def legal(self, state: Hand) -> list[Move]:
        if state.result:
            return []
        if self.to_move(state) == CHANCE:
            return [Deal(card) for card in CARDS if card not in state.cards]
        return [Call(), Fold()] if "bet" in state.actions else [Check(), Bet()]

    def odds(self, state: Hand) -> Odds:
        deals = self.legal(state)
        return Odds("deck", deals, [1] * len(deals))

    def decide(self, state: Any, move: Any) -> list[Event]:
        if move not in self.legal(state):
            raise Refusal("not-now", "that is not on offer now")
        if isinstance(move, Deal):
            return [Dealt(len(state.cards) + 1, move.card)]
        acted = Acted(self.to_move(state), str(move))
        if isinstance(move, Fold):
            return [acted, won_by(3 - acted.seat, 1)]
        if isinstance(move, Call) or (isinstance(move, Check) and state.actions):
            first, second = map(CARDS.index, state.cards)
            stake = 2 if isinstance(move, Call) else 1
            return [acted, Shown(state.cards), won_by(1 if first > second else 2, stake)]
        return [acted]

    def evolve(self, state: Hand, event: Any) -> Hand:
        if isinstance(event, Dealt):
            return replace(state, cards=(*state.cards, event.card))
        if isinstance(event, Acted):
            return replace(state, actions=(*state.actions, event.action))
        if isinstance(event, Shown):
            return replace(state, cards=event.cards)
        return replace(state, result=event)

    def as_seen(self, event: Event, seat: int, state: Hand) -> Event:
        if isinstance(event, Dealt) and event.seat != seat:
            return Dealt(event.seat, None)
        return event

    def draw(self, state: Hand, names: Names) -> Text:
        hands = [f"[{card or '?'}] {names[n]:.70}" for n, card in enumerate(state.cards, 1)]
        return Text("\n".join([*hands, ", ".join(state.actions)]))

    def narrate(self, event: Any, names: Names) -> str:
        if isinstance(event, Dealt):
            return f"{names[event.seat]} is dealt {event.card or 'a card'}."
        if isinstance(event, Acted):
            return f"{names[event.seat]} {event.action}s."
        if isinstance(event, Shown):
            return f"The cards are {' and '.join(event.cards)}."
        return f"{names[event.winners[0]]} wins {max(event.scores)}."

    def observe(self, state: Hand, seat: int) -> list[float]:
        holds = [state.cards[seat - 1 : seat] == (card,) for card in CARDS]
        return [*holds, "check" in state.actions, "bet" in state.actions]


def won_by(seat: int, stake: int) -> Result:
    return Result.of_scores([stake, -stake] if seat == 1 else [-stake, stake])
