"""Goofspiel: all bid a card for each prize at once. The highest takes it; a tie takes nothing."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace
from rich.text import Text

from eventcore import (
    CHANCE,
    AtOnce,
    Count,
    Event,
    Move,
    Names,
    Odds,
    Refusal,
    Result,
    Seat,
    Settings,
    State,
    deck_odds,
    without,
)


class Options(Settings, frozen=True):
    cards: Annotated[int, Meta(ge=1, le=20)] = 13


class Prize(Move, frozen=True, tag="prize"):
    card: int


class Bid(Move, frozen=True, tag="bid"):
    card: int


class PrizeTurned(Event, frozen=True, tag="prize-turned"):
    card: Count


class BidMade(Event, frozen=True, tag="bid-made"):
    seat: Seat
    card: Count | None  # None is a card seen from the back.


class BidsShown(Event, frozen=True, tag="bids-shown"):
    cards: tuple[Count, ...]
    scores: tuple[Count, ...]


class Table(State, frozen=True):
    prizes: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]
    scores: tuple[int, ...]
    prize: int | None = None
    bids: tuple[tuple[int, int | None], ...] = ()  # Each seat that has bid, and its card.


class Goofspiel(AtOnce[Table]):
    name = "goofspiel"
    title = "Goofspiel: bid for prizes, all at once"
    seat_counts = range(2, 5)
    options_type = Options
    options: Options
    event_types = (PrizeTurned, BidMade, BidsShown)
    reveals = (BidsShown,)

    def all_moves(self) -> list[Move]:
        return [kind(card) for kind in (Prize, Bid) for card in self.empty_table().prizes]

    def empty_table(self) -> Table:
        suit, players = tuple(range(1, self.options.cards + 1)), len(self.seats)
        return Table(suit, (suit,) * players, (0,) * players)

    def waiting(self, state: Table) -> list[int]:
        bids = dict(state.bids)
        return [seat for seat in self.seats if seat not in bids] if state.prize else [CHANCE]

    def legal_for(self, state: Table, seat: int) -> list[Move]:
        return [*map(Prize, state.prizes)] if seat == CHANCE else [*map(Bid, state.hands[seat - 1])]

    def odds(self, state: Table) -> Odds:
        return deck_odds(state.prizes, Prize, source="prizes")

    def decide_for(self, state: Any, seat: int, move: Any) -> list[Event]:
        if move not in self.legal_for(state, seat):
            raise Refusal("no-such-card", "that card is not there to play")
        if seat == CHANCE:
            return [PrizeTurned(move.card)]
        if len(self.waiting(state)) > 1:
            return [BidMade(seat, move.card)]
        cards = tuple(card for _seat, card in sorted([*state.bids, (seat, move.card)]))
        scores = [*state.scores]
        if cards.count(max(cards)) == 1:
            scores[cards.index(max(cards))] += state.prize
        shown = BidsShown(cards, tuple(scores))
        return [shown] if state.prizes else [shown, Result.of_scores(scores)]

    def evolve(self, state: Table, event: Any) -> Table:
        if isinstance(event, PrizeTurned):
            return replace(state, prize=event.card, prizes=without(state.prizes, event.card))
        if isinstance(event, BidMade):
            return replace(state, bids=(*state.bids, (event.seat, event.card)))
        if isinstance(event, BidsShown):
            return Table(state.prizes, tuple(map(without, state.hands, event.cards)), event.scores)
        return replace(state, result=event)

    def as_seen(self, event: Event, seat: int, state: Table) -> Event:
        if isinstance(event, BidMade) and event.seat != seat:
            return BidMade(event.seat, None)
        return event

    def draw(self, state: Table, names: Names) -> Text:
        lines = [f"Prize: {state.prize or '-'}. To come: {' '.join(map(str, state.prizes))}"]
        for seat, hand, score in zip(self.seats, state.hands, state.scores, strict=True):
            bid = dict(state.bids).get(seat, "-") or "?"
            lines.append(f"{names[seat]:10.10} {score:3} [{bid}] {' '.join(map(str, hand))}")
        return Text("\n".join(lines))

    def narrate(self, event: Any, names: Names) -> str:
        if isinstance(event, PrizeTurned):
            return f"The prize is {event.card}."
        if isinstance(event, BidMade):
            return f"{names[event.seat]} bids {event.card or 'a card'}."
        if isinstance(event, BidsShown):
            return f"The bids are {', '.join(map(str, event.cards))}."
        return "The last prize is gone."

    def observe(self, state: Table, seat: int) -> list[float]:
        piles = [(state.prize,), state.prizes, *state.hands[seat - 1 :], *state.hands[: seat - 1]]
        return [card in pile for pile in piles for card in self.empty_table().prizes]
