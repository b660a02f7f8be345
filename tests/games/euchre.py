"""Euchre: two partnerships, 24 cards, bowers, and a dealer who may not pass twice."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace
from rich.text import Text

from eventcore import (
    CHANCE,
    Count,
    Event,
    Events,
    Game,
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
    for_seat,
    hand_without,
    without,
)
from eventcore.present import canvas, cards, svg

Suit = Literal["clubs", "diamonds", "hearts", "spades"]
Card = Literal[
    "9C", "10C", "JC", "QC", "KC", "AC",
    "9D", "10D", "JD", "QD", "KD", "AD",
    "9H", "10H", "JH", "QH", "KH", "AH",
    "9S", "10S", "JS", "QS", "KS", "AS",
]  # fmt: skip
Phase = Literal["dealing", "ordering", "calling", "discarding", "playing"]
Trick = tuple[tuple[int, Card], ...]

SUITS: tuple[Suit, ...] = get_args(Suit)
DECK: tuple[Card, ...] = get_args(Card)
RANKS = ("9", "10", "J", "Q", "K", "A")
PRINTED_SUIT = {card: suit for card in DECK for suit in SUITS if suit[0] == card[-1].lower()}
SAME_COLOUR: dict[Suit, Suit] = dict(zip(SUITS, reversed(SUITS), strict=True))
HAND_SIZE = 5


class Options(Settings):
    goal: Annotated[int, Meta(ge=1, le=20)] = 10


class Deal(Move):
    card: Card


class Pass(Move): ...


class Order(Move):
    how: Literal["alone"] | None = None


class Call(Move):
    suit: Suit
    how: Literal["alone"] | None = None


class Discard(Move):
    card: Card


class Play(Move):
    card: Card


class Dealt(Event):
    seat: Seat
    card: Secret[Card | None, SeenBy("seat")]


class TurnedUp(Event):
    card: Card


class Passed(Event):
    seat: Seat


class TurnedDown(Event): ...


class TrumpsMade(Event):
    seat: Seat
    suit: Suit
    alone: bool


class PickedUp(Event):
    seat: Seat
    card: Card


class Discarded(Event):
    seat: Seat
    card: Secret[Card | None, SeenBy("seat")]


class Played(Event):
    seat: Seat
    card: Card


class TrickWon(Event):
    seat: Seat


class Scored(Event):
    seat: Seat
    points: Count
    euchred: bool


class Table(State):
    points: tuple[int, ...] = (0, 0)
    dealer: int = 4
    phase: Phase = "dealing"
    seat: int = 1
    hands: tuple[tuple[Card | None, ...], ...] = ((), (), (), ())
    turned: Card | None = None
    trumps: Suit | None = None
    maker: int = 0
    resting: int = 0
    trick: Trick = ()
    tricks: tuple[int, ...] = (0, 0)


def team(seat: int) -> int:
    return (seat - 1) % 2


def partner(seat: int) -> int:
    return (seat + 1) % 4 + 1


def left_of(seat: int, resting: int = 0) -> int:
    following = seat % 4 + 1
    return left_of(following) if following == resting else following


def suit_of(card: Card, trumps: Suit | None) -> Suit:
    suit = PRINTED_SUIT[card]
    return trumps if trumps and card[0] == "J" and SAME_COLOUR[suit] == trumps else suit


def strength(card: Card, trumps: Suit | None) -> int:
    if card[0] == "J" and suit_of(card, trumps) == trumps:
        return len(RANKS) + (PRINTED_SUIT[card] == trumps)
    return RANKS.index(card[:-1])


def taker(trick: Trick, trumps: Suit | None) -> int:
    led = suit_of(trick[0][1], trumps)

    def power(card: Card) -> tuple[bool, bool, int]:
        suit = suit_of(card, trumps)
        return suit == trumps, suit == led, strength(card, trumps)

    return max(trick, key=lambda play: power(play[1]))[0]


def playable(table: Table) -> list[Card]:
    hand = [card for card in table.hands[table.seat - 1] if card]
    if not table.trick:
        return hand
    led = suit_of(table.trick[0][1], table.trumps)
    return [card for card in hand if suit_of(card, table.trumps) == led] or hand


def giving(table: Table, seat: int, card: Card | None) -> Table:
    return replace(table, hands=for_seat(table.hands, seat, (*table.hands[seat - 1], card)))


def taking(table: Table, seat: int, card: Card | None) -> Table:
    hand = hand_without(table.hands[seat - 1], card)
    return replace(table, hands=for_seat(table.hands, seat, hand))


def score(table: Table) -> Scored:
    taken = table.tricks[team(table.maker)]
    if taken < 3:
        return Scored(left_of(table.maker), 2, euchred=True)
    march = 4 if table.resting else 2
    return Scored(table.maker, march if taken == HAND_SIZE else 1, euchred=False)


def faces(table: Table, seat: int) -> list[cards.Face | None]:
    return [cards.standard(card) for card in in_order(table, seat)]


def in_order(table: Table, seat: int) -> list[Card | None]:
    hand, trumps = table.hands[seat - 1], table.trumps
    known = sorted(filter(None, hand), key=lambda c: (suit_of(c, trumps), strength(c, trumps)))
    return [*known, *[None] * hand.count(None)]


class Euchre(Game[Table]):
    name = "euchre"
    title = "Euchre: make trumps, and take three tricks with your partner"
    seat_counts = range(4, 5)
    teams = ((1, 3), (2, 4))
    options: Options

    def empty_table(self) -> Table:
        return Table()

    def to_move(self, table: Table) -> int:
        return CHANCE if table.phase == "dealing" else table.seat

    def odds(self, table: Table) -> Odds:
        return deck_odds(without(DECK, *(card for hand in table.hands for card in hand)), Deal)

    def legal(self, table: Table) -> list[Move]:
        if table.result:
            return []
        match table.phase:
            case "dealing":
                return list(self.odds(table).moves)
            case "ordering":
                return [Pass(), Order(), Order("alone")]
            case "calling":
                assert table.turned
                suits = [suit for suit in SUITS if suit != PRINTED_SUIT[table.turned]]
                calls = [Call(suit) for suit in suits] + [Call(suit, "alone") for suit in suits]
                return [*calls] if table.seat == table.dealer else [Pass(), *calls]
            case "discarding":
                return [Discard(card) for card in table.hands[table.seat - 1] if card]
            case "playing":
                return [Play(card) for card in playable(table)]

    @decides
    def deals(self, table: Table, move: Deal) -> Iterator[Event]:
        dealt = sum(map(len, table.hands))
        if dealt < 4 * HAND_SIZE:
            yield Dealt((table.dealer + dealt) % 4 + 1, move.card)
        else:
            yield TurnedUp(move.card)

    @decides
    def passes(self, table: Table, move: Pass) -> Iterator[Event]:
        if table.phase == "calling" and table.seat == table.dealer:
            raise Refusal("stuck", "the dealer must name trumps")
        yield Passed(table.seat)
        if table.seat == table.dealer:
            yield TurnedDown()

    @decides
    def orders(self, table: Table, move: Order) -> Events[Table]:
        assert table.turned
        after = yield TrumpsMade(table.seat, PRINTED_SUIT[table.turned], move.how == "alone")
        if after.resting != table.dealer:
            yield PickedUp(table.dealer, table.turned)

    @decides
    def calls(self, table: Table, move: Call) -> Iterator[Event]:
        yield TrumpsMade(table.seat, move.suit, move.how == "alone")

    @decides
    def discards(self, table: Table, move: Discard) -> Iterator[Event]:
        yield Discarded(table.seat, move.card)

    @decides
    def plays(self, table: Table, move: Play) -> Events[Table]:
        if table.phase == "playing" and move.card not in playable(table):
            if move.card not in table.hands[table.seat - 1]:
                raise Refusal("not-held", "you do not hold that card")
            raise Refusal(
                "follow-suit", f"you must follow {suit_of(table.trick[0][1], table.trumps)}"
            )
        table = yield Played(table.seat, move.card)
        if len(table.trick) < (3 if table.resting else 4):
            return
        table = yield TrickWon(taker(table.trick, table.trumps))
        if sum(table.tricks) < HAND_SIZE:
            return
        table = yield score(table)
        if max(table.points) >= self.options.goal:
            yield Result.of_teams(self.teams, table.points)

    @evolves
    def dealt(self, table: Table, event: Dealt) -> Table:
        return giving(table, event.seat, event.card)

    @evolves
    def turned_up(self, table: Table, event: TurnedUp) -> Table:
        return replace(table, phase="ordering", turned=event.card, seat=left_of(table.dealer))

    @evolves
    def passed(self, table: Table, event: Passed) -> Table:
        return replace(table, seat=left_of(event.seat))

    @evolves
    def turned_down(self, table: Table, event: TurnedDown) -> Table:
        return replace(table, phase="calling")

    @evolves
    def trumps_made(self, table: Table, event: TrumpsMade) -> Table:
        resting = partner(event.seat) if event.alone else 0
        table = replace(table, trumps=event.suit, maker=event.seat, resting=resting)
        return replace(table, phase="playing", seat=left_of(table.dealer, resting))

    @evolves
    def picked_up(self, table: Table, event: PickedUp) -> Table:
        return replace(giving(table, event.seat, event.card), phase="discarding", seat=event.seat)

    @evolves
    def discarded(self, table: Table, event: Discarded) -> Table:
        table = taking(table, event.seat, event.card)
        return replace(table, phase="playing", seat=left_of(table.dealer, table.resting))

    @evolves
    def played(self, table: Table, event: Played) -> Table:
        table = taking(table, event.seat, event.card)
        trick = (*table.trick, (event.seat, event.card))
        return replace(table, trick=trick, seat=left_of(event.seat, table.resting))

    @evolves
    def trick_won(self, table: Table, event: TrickWon) -> Table:
        tricks = tuple(n + (side == team(event.seat)) for side, n in enumerate(table.tricks))
        return replace(table, trick=(), tricks=tricks, seat=event.seat)

    @evolves
    def scored(self, table: Table, event: Scored) -> Table:
        points = list(table.points)
        points[team(event.seat)] += event.points
        return Table(tuple(points), left_of(table.dealer))

    def draw(self, table: Table, names: Names) -> Text:
        played = {seat: cards.card_text(cards.standard(card)) for seat, card in table.trick}
        who = [Text(self._label(table, seat, names)) for seat in self.seats]
        trick = [played.get(seat, Text("  .  ")) for seat in self.seats]
        hands = [Text(" ").join(map(cards.card_text, faces(table, seat))) for seat in self.seats]
        rows = canvas.beside(canvas.beside(who, trick), hands)
        return canvas.stack([*map(Text, self._heading(table, names)), Text(), *rows])

    def picture(self, table: Table, names: Names) -> str:
        heading = self._heading(table, names)
        parts = [svg.label(4, 16 + 18 * row, line) for row, line in enumerate(heading)]
        for place, (seat, card) in enumerate(table.trick):
            parts.append(cards.card(4 + 90 * place, 62, cards.standard(card)))
            parts.append(svg.label(4 + 90 * place, 140, canvas.shorten(names[seat], 10), 12))
        y, verb = 146, "discard" if table.phase == "discarding" else "play"
        for seat in self.seats:
            if (hand := in_order(table, seat)) and all(hand):
                parts.append(svg.label(4, y + 16, self._label(table, seat, names)))
                moves = [f"{verb} {card}" for card in hand]
                parts.append(cards.hand(0, y + 26, faces(table, seat), moves=moves))
                y += 30 + cards.hand_height(len(hand))
        return svg.document(360, y, ". ".join(heading), *parts)

    def _heading(self, table: Table, names: Names) -> list[str]:
        pairs = [
            " & ".join(canvas.shorten(names[seat], 12) for seat in pair) for pair in self.teams
        ]
        standing = zip(pairs, table.points, table.tricks, strict=True)
        lines = [f"{pair}: points {points}, tricks {tricks}" for pair, points, tricks in standing]
        if table.trumps:
            maker = canvas.shorten(names[table.maker], 12)
            lines.append(f"Trumps: {table.trumps}, made by {maker}")
        elif table.turned:
            way = "up" if table.phase == "ordering" else "down"
            lines.append(f"Turned {way}: {cards.standard(table.turned)}")
        return lines

    def _label(self, table: Table, seat: int, names: Names) -> str:
        roles = {table.dealer: " (deals)", table.resting: " (rests)"}
        return canvas.shorten(names[seat], 12) + roles.get(seat, "")

    def narrate(self, event: Event, names: Names) -> str:
        match event:
            case Dealt():
                return ""
            case TurnedUp(card):
                return f"The cards are dealt, and {card} is turned up."
            case Passed(seat):
                return f"{names[seat]} passes."
            case TurnedDown():
                return "The card is turned down."
            case TrumpsMade(seat, suit, alone):
                return f"{names[seat]} makes {suit} trumps{', and goes alone' if alone else ''}."
            case PickedUp(seat, card):
                return f"{names[seat]} picks up {card}."
            case Discarded(seat, card):
                return f"{names[seat]} discards {card or 'a card'}."
            case Played(seat, card):
                return f"{names[seat]} plays {card}."
            case TrickWon(seat):
                return f"{names[seat]} takes the trick."
            case Scored(seat, points, euchred):
                pair = f"{names[seat]} and {names[partner(seat)]}"
                return f"{'Euchred! ' if euchred else ''}{pair} score {points}."
        return super().narrate(event, names)
