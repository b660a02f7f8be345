"""Small games, each with something that makes search hard."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import factorial, prod

from msgspec.structs import replace

from eventcore import CHANCE, Event, Game, Move, Odds, Result, Settings, State

DECK = tuple(rank + suit for suit in "CDHS" for rank in "23456789TJQKA")


class Deal(Move, frozen=True, tag="deal"):
    card: str


class Play(Move, frozen=True, tag="play"):
    card: str


class Dealt(Event, frozen=True, tag="dealt"):
    seat: int
    card: str | None


class Laid(Event, frozen=True, tag="laid"):
    seat: int
    card: str


class Table(State, frozen=True):
    hands: tuple[tuple[str | None, ...], ...]
    laid: tuple[str, ...] = ()


class FollowSuit(Game[Table]):
    """Hands of seven, filled up after each card. The second to play must follow suit."""

    name = "follow-suit"
    event_types = (Dealt, Laid)

    def all_moves(self):
        return [*map(Deal, DECK), *map(Play, DECK)]

    def empty_table(self):
        return Table(((), ()))

    def to_move(self, state):
        return CHANCE if min(map(len, state.hands)) < 7 else len(state.laid) % 2 + 1

    def legal(self, state):
        if state.result:
            return []
        if (seat := self.to_move(state)) == CHANCE:
            gone = {*state.laid, *state.hands[0], *state.hands[1]}
            return [Deal(card) for card in DECK if card not in gone]
        hand = state.hands[seat - 1]
        following = [card for card in hand if seat == 2 and card[1] == state.laid[-1][1]]
        return [*map(Play, following or hand)]

    def odds(self, state):
        return Odds("deck", deals := self.legal(state), [1] * len(deals))

    def decide(self, state, move):
        if isinstance(move, Deal):
            return [Dealt(1 if len(state.hands[0]) < 7 else 2, move.card)]
        laid = Laid(self.to_move(state), move.card)
        if len(cards := (*state.laid, move.card)) < 30:
            return [laid]
        scores = [sum(DECK.index(card) % 13 for card in cards[n::2]) for n in (0, 1)]
        return [laid, Result.of_scores(scores)]

    def evolve(self, state, event):
        if isinstance(event, Result):
            return replace(state, result=event)
        hands, laid = [[*hand] for hand in state.hands], state.laid
        hand = hands[event.seat - 1]
        if isinstance(event, Dealt):
            hand.append(event.card)
        else:
            hand.remove(event.card if event.card in hand else None)
            laid += (event.card,)
        return Table(tuple(map(tuple, hands)), laid)

    def as_seen(self, event, seat, state):
        return Dealt(event.seat, None) if isinstance(event, Dealt) and event.seat != seat else event


class HoldThree(FollowSuit):
    """Twelve cards that are named like seats. The laid ones come back when the deck runs out."""

    cards = tuple(map(str, range(1, 13)))

    def all_moves(self):
        return [*map(Deal, self.cards), *map(Play, self.cards)]

    def to_move(self, state):
        return CHANCE if min(map(len, state.hands)) < 3 else len(state.laid) % 2 + 1

    def legal(self, state):
        if state.result:
            return []
        if (seat := self.to_move(state)) != CHANCE:
            return [*map(Play, state.hands[seat - 1])]
        waiting = state.laid[max(0, len(state.laid) - 1) // 6 * 6 :]
        gone = {*waiting, *state.hands[0], *state.hands[1]}
        return [Deal(card) for card in self.cards if card not in gone]

    def decide(self, state, move):
        if isinstance(move, Deal):
            return [Dealt(1 if len(state.hands[0]) < 3 else 2, move.card)]
        return [Laid(self.to_move(state), move.card), *[Result("draw")] * (len(state.laid) == 30)]


class Pick(Move, frozen=True, tag="pick"):
    number: int


class Picked(Event, frozen=True, tag="picked"):
    number: int | None


class Picks(State, frozen=True):
    numbers: tuple[int | None, ...] = ()


class Picking(Game[Picks]):
    """Each of `movers` picks a number in turn, and `ending` says what comes of them."""

    name = "picking"
    seat_counts = range(1, 3)
    event_types = (Picked,)
    movers = (1,)
    numbers = range(3)

    def all_moves(self):
        return [*map(Pick, self.numbers)]

    def empty_table(self):
        return Picks()

    def to_move(self, state):
        return self.movers[len(state.numbers) % len(self.movers)]

    def legal(self, state):
        return [] if state.result else self.all_moves()

    def odds(self, state):
        return Odds("die", self.all_moves(), [1 + number for number in self.numbers])

    def decide(self, state, move):
        numbers = (*state.numbers, move.number)
        ending = self.ending(*numbers) if len(numbers) == len(self.movers) else []
        return [Picked(move.number), *ending]

    def ending(self, *numbers):
        return []

    def evolve(self, state, event):
        if isinstance(event, Result):
            return replace(state, result=event)
        return Picks((*state.numbers, event.number))


class HiddenDice(Picking):
    """Two loaded dice are rolled out of sight, and only their sum is told."""

    movers = (CHANCE, CHANCE, 1)

    def decide(self, state, move):
        told = [Picked(state.numbers[0] + move.number)] if len(state.numbers) == 1 else []
        return [Picked(move.number), *told]

    def as_seen(self, event, seat, state):
        return Picked(None) if len(state.numbers) < 2 else event


THROWS = tuple(combinations_with_replacement(range(1, 7), 5))
WAYS = tuple(120 // prod(factorial(each.count(n)) for n in set(each)) for each in THROWS)


class FiveDice(Picking):
    """Five times each, name a face and throw five dice. Those that show it score."""

    movers = (1, CHANCE, 2, CHANCE) * 5
    numbers = range(len(THROWS))
    throws = tuple(map(Pick, numbers))

    def legal(self, state):
        return [] if state.result else self.throws[1:7] if self.to_move(state) else self.throws

    def odds(self, state):
        return Odds("dice", self.throws, WAYS)

    def ending(self, *numbers):
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        scores = [face * THROWS[throw].count(face) for face, throw in pairs]
        return [Result.of_scores([sum(scores[::2]), sum(scores[1::2])])]


class Orchard(Picking):
    """Pick 1 looks a little worse than pick 0, and is much better two turns later.

    Each turn ends with a throw that has 30 faces, whose luck is as large as that difference.
    """

    movers = (1, CHANCE, 2, CHANCE) * 4
    numbers = range(30)
    first_look = (0.5, 0.48, 0.2)

    def legal(self, state):
        moves = super().legal(state)
        return moves[:3] if self.to_move(state) else moves

    def evaluate(self, state):
        if not state.numbers:
            return 0.5, 0.5
        first, luck = state.numbers[0], sum(face - 19 for face in state.numbers[1::2]) / 400
        chance = self.first_look[first] + luck + 0.1 * (first == 1 and len(state.numbers) > 5)
        return chance, 1 - chance

    def ending(self, *numbers):
        return [Result("draw")]


def made(kind, players=2):
    return kind(players, Settings(), Settings())


class Offer(Move, frozen=True, tag="offer"):
    coins: int
    gems: int


class Sealed(Event, frozen=True, tag="sealed"):
    seat: int
    offer: tuple[int, int] | None


class Opened(Event, frozen=True, tag="opened"):
    offers: tuple[tuple[int, int] | None, ...]


class Envelopes(State, frozen=True):
    offers: tuple[tuple[int, int] | None, ...] = ()


class SealedOffers(Game[Envelopes]):
    """Each round, both seats offer up to 999 coins and 999 gems, and then the offers are shown."""

    name = "sealed-offers"
    event_types = (Sealed, Opened)
    reveals = (Opened,)

    class Every(Sequence):
        def __len__(self):
            return 1_000_000

        def __getitem__(self, n):
            return Offer(*divmod(range(len(self))[n], 1_000))

        def __contains__(self, move):
            return 0 <= move.coins < 1_000 and 0 <= move.gems < 1_000

    def read_unlisted_move(self, text):
        _offer, coins, gems = text.split()
        return Offer(int(coins), int(gems))

    def empty_table(self):
        return Envelopes()

    def to_move(self, state):
        return len(state.offers) % 2 + 1

    def legal(self, state):
        return self.Every()

    def decide(self, state, move):
        sealed = Sealed(self.to_move(state), (move.coins, move.gems))
        return [sealed] if sealed.seat == 1 else [sealed, Opened((state.offers[-1], sealed.offer))]

    def evolve(self, state, event):
        if isinstance(event, Opened):
            return Envelopes((*state.offers[:-2], *event.offers))
        return Envelopes((*state.offers, event.offer))

    def as_seen(self, event, seat, state):
        is_hidden = isinstance(event, Sealed) and event.seat != seat
        return Sealed(event.seat, None) if is_hidden else event
