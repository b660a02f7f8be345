"""Lanterns: hang three strings of lanterns together, from hands that only your partners see."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace
from rich.text import Text

from eventcore import (
    CHANCE,
    Event,
    Events,
    Game,
    HiddenFrom,
    Move,
    Names,
    Odds,
    Refusal,
    Result,
    Seat,
    Secret,
    State,
    decides,
    deck_odds,
    evolves,
    for_seat,
    without,
)

Card = Literal[
    "r1", "r2", "r3", "r4", "r5", "g1", "g2", "g3", "g4", "g5", "b1", "b2", "b3", "b4", "b5"
]
Topic = Literal["red", "green", "blue", "1", "2", "3", "4", "5"]
Slot = Annotated[int, Meta(ge=1, le=4)]

COLOURS = {"r": "red", "g": "green", "b": "blue"}
COPIES = {"1": 3, "2": 2, "3": 2, "4": 2, "5": 1}
DECK: tuple[Card, ...] = tuple(card for card in get_args(Card) for _ in range(COPIES[card[1]]))
TOPICS: tuple[Topic, ...] = get_args(Topic)
BEST_SCORE = 15
WHISPERS = 6
MATCHES = 3


class Deal(Move):
    card: Card


class Hang(Move):
    slot: Slot


class Drop(Move):
    slot: Slot


class Whisper(Move):
    to: Seat
    topic: Topic


class Dealt(Event):
    seat: Seat
    card: Secret[Card | None, HiddenFrom("seat")]


class Hung(Event):
    seat: Seat
    slot: Slot
    card: Card


class Burnt(Event):
    seat: Seat
    slot: Slot
    card: Card


class Dropped(Event):
    seat: Seat
    slot: Slot
    card: Card


class Whispered(Event):
    seat: Seat
    to: Seat
    topic: Topic
    slots: tuple[Slot, ...]


class LastRoundBegan(Event): ...


class Held(Struct, frozen=True):
    """A card in a hand, and what the whispers so far allow it to be."""

    card: Card | None
    colours: str = "rgb"
    numbers: str = "12345"


class Festival(State):
    hands: tuple[tuple[Held, ...], ...]
    seat: int = 1
    hung: tuple[Card, ...] = ()
    lost: tuple[Card, ...] = ()
    in_deck: int = len(DECK)
    whispers: int = WHISPERS
    matches: int = MATCHES
    turns_left: int | None = None


class Lanterns(Game[Festival]):
    name = "lanterns"
    title = "Lanterns: light the festival together, without seeing your own hand"
    seat_counts = range(2, 5)
    cooperative = True
    reveals = (Hung, Burnt, Dropped, Whispered)

    def empty_table(self) -> Festival:
        return Festival(tuple(() for _ in self.seats))

    def to_move(self, festival: Festival) -> int:
        return CHANCE if self._short_handed(festival) else festival.seat

    def odds(self, festival: Festival) -> Odds:
        held = [held.card for hand in festival.hands for held in hand]
        return deck_odds(without(DECK, *held, *festival.hung, *festival.lost), Deal)

    def legal(self, festival: Festival) -> list[Move]:
        if festival.result:
            return []
        if self.to_move(festival) == CHANCE:
            return list(self.odds(festival).moves)
        slots = range(1, len(festival.hands[festival.seat - 1]) + 1)
        moves: list[Move] = [Hang(slot) for slot in slots]
        if festival.whispers < WHISPERS:
            moves += [Drop(slot) for slot in slots]
        if festival.whispers:
            moves += [
                Whisper(to, topic)
                for to in self.seats
                if to != festival.seat
                for topic in TOPICS
                if slots_of(festival.hands[to - 1], topic)
            ]
        return moves

    @decides
    def deal(self, festival: Festival, move: Deal) -> Events[Festival]:
        after = yield Dealt(self._short_handed(festival)[0], move.card)
        if not after.in_deck:
            yield LastRoundBegan()

    @decides
    def hang(self, festival: Festival, move: Hang) -> Events[Festival]:
        card = card_in(festival, move.slot)
        fits = int(card[1]) == height(festival, card[0]) + 1
        after = yield (Hung if fits else Burnt)(festival.seat, move.slot, card)
        yield from self._ending(after)

    @decides
    def drop(self, festival: Festival, move: Drop) -> Events[Festival]:
        if festival.whispers == WHISPERS:
            raise Refusal("whispers-full", "you have all your whispers, so none can be won back")
        after = yield Dropped(festival.seat, move.slot, card_in(festival, move.slot))
        yield from self._ending(after)

    @decides
    def whisper(self, festival: Festival, move: Whisper) -> Events[Festival]:
        if not festival.whispers:
            raise Refusal("no-whispers", "no whisper is left: drop a lantern to win one back")
        if move.to == festival.seat:
            raise Refusal("to-yourself", "you can only whisper to a partner")
        slots = slots_of(festival.hands[move.to - 1], move.topic)
        if not slots:
            raise Refusal("no-such-lantern", "your partner holds no such lantern")
        after = yield Whispered(festival.seat, move.to, move.topic, slots)
        yield from self._ending(after)

    @evolves
    def dealt(self, festival: Festival, event: Dealt) -> Festival:
        hand = (*festival.hands[event.seat - 1], Held(event.card))
        hands = for_seat(festival.hands, event.seat, hand)
        return replace(festival, hands=hands, in_deck=festival.in_deck - 1)

    @evolves
    def laid_down(self, festival: Festival, event: Hung | Burnt | Dropped) -> Festival:
        hand = festival.hands[event.seat - 1]
        rest = hand[: event.slot - 1] + hand[event.slot :]
        after = self._next_turn(festival, for_seat(festival.hands, event.seat, rest))
        if isinstance(event, Hung):
            whispers = min(WHISPERS, after.whispers + (event.card[1] == "5"))
            return replace(after, hung=(*after.hung, event.card), whispers=whispers)
        if isinstance(event, Burnt):
            return replace(after, lost=(*after.lost, event.card), matches=after.matches - 1)
        return replace(after, lost=(*after.lost, event.card), whispers=after.whispers + 1)

    @evolves
    def whispered(self, festival: Festival, event: Whispered) -> Festival:
        hand = tuple(
            narrowed(held, event.topic, slot in event.slots)
            for slot, held in enumerate(festival.hands[event.to - 1], 1)
        )
        after = self._next_turn(festival, for_seat(festival.hands, event.to, hand))
        return replace(after, whispers=after.whispers - 1)

    @evolves
    def last_round_began(self, festival: Festival, event: LastRoundBegan) -> Festival:
        return replace(festival, turns_left=len(self.seats))

    def broken_invariants(self, festival: Festival) -> Iterator[str]:
        on_table = sum(map(len, festival.hands)) + len(festival.hung) + len(festival.lost)
        if on_table + festival.in_deck != len(DECK):
            yield "every-card-is-somewhere"
        if not 0 <= festival.whispers <= WHISPERS:
            yield "whispers-in-range"

    def draw(self, festival: Festival, names: Names) -> Text:
        board = Text()
        for letter, colour in COLOURS.items():
            string = " ".join("12345"[: height(festival, letter)].ljust(5, "."))
            board.append(f"{colour:6}{string}\n", colour)
        board.append(f"Whispers {festival.whispers}  Matches {festival.matches}  ")
        board.append(f"Deck {festival.in_deck}  Score {len(festival.hung)}\n")
        if festival.turns_left:
            board.append(f"Last round. Turns left: {festival.turns_left}\n", "bold")
        board.append(f"Lost: {' '.join(sorted(festival.lost)) or 'none'}")
        for seat, hand in enumerate(festival.hands, 1):
            board.append(f"\n{seat} {names[seat]:.60}\n ", "bold")
            for held in hand:
                board.append(f" [{held.card or '??'}]", COLOURS[held.card[0]] if held.card else "")
                board.append(f" {held.colours + ' ' + held.numbers:10}", "dim")
        return board

    def narrate(self, event: Event, names: Names) -> str:
        match event:
            case Dealt(seat, card):
                return f"{names[seat]} takes {in_words(card) if card else 'a lantern'}."
            case Hung(seat, _, card):
                return f"{names[seat]} hangs {in_words(card)}."
            case Burnt(seat, _, card):
                return f"{names[seat]} tries {in_words(card)}, which burns and costs a match."
            case Dropped(seat, _, card):
                return f"{names[seat]} drops {in_words(card)}, and wins back a whisper."
            case Whispered(seat, to, topic, slots):
                places = ", ".join(map(str, slots))
                return f"{names[seat]} whispers to {names[to]}: you hold {topic} in slot {places}."
            case LastRoundBegan():
                return "The deck is empty, so everybody has one more turn."
        return super().narrate(event, names)

    def _short_handed(self, festival: Festival) -> list[int]:
        size = 3 if len(self.seats) == 4 else 4
        hands = enumerate(festival.hands, 1)
        return [seat for seat, hand in hands if festival.in_deck and len(hand) < size]

    def _next_turn(self, festival: Festival, hands: tuple[tuple[Held, ...], ...]) -> Festival:
        seat = festival.seat % len(self.seats) + 1
        turns_left = festival.turns_left and festival.turns_left - 1
        return replace(festival, hands=hands, seat=seat, turns_left=turns_left)

    def _ending(self, festival: Festival) -> Iterator[Event]:
        score = len(festival.hung)
        if score == BEST_SCORE or not festival.matches or festival.turns_left == 0:
            yield Result.together(self.seats, score, has_won=score == BEST_SCORE)


def height(festival: Festival, letter: str) -> int:
    return sum(card[0] == letter for card in festival.hung)


def card_in(festival: Festival, slot: int) -> Card:
    card = festival.hands[festival.seat - 1][slot - 1].card
    assert card, "rules decide on the whole position"
    return card


def slots_of(hand: tuple[Held, ...], topic: Topic) -> tuple[int, ...]:
    return tuple(slot for slot, held in enumerate(hand, 1) if topic[0] in (held.card or ""))


def narrowed(held: Held, topic: Topic, is_meant: bool) -> Held:
    if topic.isdigit():
        return replace(held, numbers=topic if is_meant else held.numbers.replace(topic, ""))
    return replace(held, colours=topic[0] if is_meant else held.colours.replace(topic[0], ""))


def in_words(card: Card) -> str:
    return f"a {COLOURS[card[0]]} {card[1]}"
