"""Goofspiel: all bid a card for each prize at once. The highest takes it; a tie takes nothing."""

from collections.abc import Iterator, Sequence
from typing import Annotated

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
    Secret,
    SeenBy,
    Settings,
    State,
    decides,
    deck_odds,
    evolves,
    without,
)


class Options(Settings):
    cards: Annotated[int, Meta(ge=1, le=20)] = 13


class Prize(Move):
    card: int


class Bid(Move):
    card: int


class PrizeTurned(Event):
    card: Count


class BidMade(Event):
    seat: Seat
    card: Secret[Count, SeenBy("seat")]


class BidsShown(Event):
    cards: tuple[Count, ...]
    scores: tuple[Count, ...]


class Auction(State):
    prizes: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]
    scores: tuple[int, ...]
    prize: int | None = None
    bids: tuple[tuple[int, int], ...] = ()  # Each seat that has bid, and its card.


class Goofspiel(AtOnce[Auction]):
    name = "goofspiel"
    title = "Goofspiel: bid for prizes, all at once"
    seat_counts = range(2, 5)
    options: Options
    reveals = (BidsShown,)  # So a bid can be taken back until the last is in.

    def all_moves(self) -> list[Move]:
        return [kind(card) for kind in (Prize, Bid) for card in self.empty_table().prizes]

    def empty_table(self) -> Auction:
        suit, players = tuple(range(1, self.options.cards + 1)), len(self.seats)
        return Auction(suit, (suit,) * players, (0,) * players)

    def waiting(self, auction: Auction) -> list[int]:
        bids = dict(auction.bids)
        return [seat for seat in self.seats if seat not in bids] if auction.prize else [CHANCE]

    def odds(self, auction: Auction) -> Odds:
        return deck_odds(auction.prizes, Prize, source="prizes")

    def legal_for(self, auction: Auction, seat: int) -> list[Move]:
        if seat == CHANCE:
            return [*map(Prize, auction.prizes)]
        return [*map(Bid, auction.hands[seat - 1])]

    @decides
    def turn_prize(self, auction: Auction, seat: int, move: Prize) -> Iterator[Event]:
        yield PrizeTurned(move.card)

    @decides
    def bid(self, auction: Auction, seat: int, move: Bid) -> Iterator[Event]:
        if move.card not in auction.hands[seat - 1]:
            raise Refusal("no-such-card", "that card is not in your hand")
        if len(self.waiting(auction)) > 1:
            yield BidMade(seat, move.card)
            return
        cards = tuple(card for _seat, card in sorted([*auction.bids, (seat, move.card)]))
        scores = [*auction.scores]
        if cards.count(max(cards)) == 1:
            scores[cards.index(max(cards))] += auction.prize or 0
        yield BidsShown(cards, tuple(scores))
        if not auction.prizes:
            yield Result.of_scores(scores)

    @evolves
    def prize_turned(self, auction: Auction, event: PrizeTurned) -> Auction:
        return replace(auction, prize=event.card, prizes=without(auction.prizes, event.card))

    @evolves
    def bid_made(self, auction: Auction, event: BidMade) -> Auction:
        return replace(auction, bids=(*auction.bids, (event.seat, event.card)))

    @evolves
    def bids_shown(self, auction: Auction, event: BidsShown) -> Auction:
        hands = tuple(map(without, auction.hands, event.cards))
        return Auction(auction.prizes, hands, event.scores)

    def draw(self, auction: Auction, names: Names) -> Text:
        lines = [f"Prize: {auction.prize or '-'}. To come: {' '.join(map(str, auction.prizes))}"]
        for seat, hand, score in zip(self.seats, auction.hands, auction.scores, strict=True):
            bid = dict(auction.bids).get(seat, "-") or "?"
            lines.append(f"{names[seat]:10.10} {score:3} [{bid}] {' '.join(map(str, hand))}")
        return Text("\n".join(lines))

    def narrate(self, event: Event, names: Names) -> str:
        match event:
            case PrizeTurned(card):
                return f"The prize is {card}."
            case BidMade(seat, card):
                return f"{names[seat]} bids {card or 'a card'}."
            case BidsShown(cards):
                return f"The bids are {', '.join(map(str, cards))}."
        return "The last prize is gone."

    def sum_up(self, events: Sequence[Event], names: Names) -> str:
        shown = [event.cards for event in events if isinstance(event, BidsShown)]
        return f"bids of {', '.join(map(str, shown[0]))}" if shown else ""

    def observe(self, auction: Auction, seat: int) -> list[float]:
        hands = [*auction.hands[seat - 1 :], *auction.hands[: seat - 1]]
        piles = [(auction.prize,), auction.prizes, *hands]
        return [card in pile for pile in piles for card in self.empty_table().prizes]
