"""A first guess at each hidden move, from what was shown after it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from typing import Final

from msgspec import Struct

from eventcore.bots.unseen.leaves import Words, leaves, words_in, words_of
from eventcore.log.records import MoveRecord
from eventcore.rules.values import Move

THEIRS, NEVER_SHOWN, ANOTHERS, BARRED = 1, 0, -1, -3
"""How much each kind of card is liked as a guess. Fractions give the order within a kind."""
MOST_HASTE: Final = 4


class Mention(Struct, frozen=True, eq=False):
    """One event of seen move `n`."""

    n: int
    seats: frozenset[int]
    words: Words


Claims = set[tuple[Move, Mention]]
"""The mentions of cards that earlier draws account for."""


class Foresight:
    """`told` is each seen move, or None where its text was hidden."""

    def __init__(self, seen: Sequence[MoveRecord], told: Sequence[Move | None], seats: range):
        self._seen, self._told = seen, told
        self._events = [
            Mention(n, frozenset(v for _at, v in leaves(event) if v in seats), words_in(event))
            for n, record in enumerate(seen)
            for event in record.events
        ]
        self._mentions: dict[Move, list[Mention]] = {}
        self.seats: list[frozenset[int]] = [frozenset() for _record in seen]
        """The seats that each seen move has to do with."""
        for event in self._events:
            self.seats[event.n] |= event.seats
        self.claims: Claims = set()
        """Those of the draws that were seen."""
        for n, move in enumerate(told):
            if move and seen[n].by == "chance":
                self.claim(n, move, self.claims)
        self._barred = defaultdict[tuple[Move, frozenset[int]], set[int]](set)
        """The seen moves at which some seats cannot have held a card."""
        self._hastened = Counter[Move]()

    def next_mention(self, n: int, move: Move) -> Mention | None:
        """The first event from move `n` on that names this move's card."""
        return next(self._mentions_from(n, move), None)

    def _mentions_from(self, n: int, move: Move) -> Iterator[Mention]:
        if move not in self._mentions:
            self._mentions[move] = [each for each in self._events if words_of(move) <= each.words]
        return (each for each in self._mentions[move] if each.n >= n)

    def _open(self, n: int, card: Move, claims: Claims) -> Iterator[Mention]:
        return (each for each in self._mentions_from(n + 1, card) if (card, each) not in claims)

    def _is_theirs(self, n: int, card: Move, mention: Mention) -> bool:
        """Whether a mention could be of the very card that draw `n` gave."""
        is_drawn = self._told[mention.n] == card
        return not is_drawn and (not mention.seats or not mention.seats.isdisjoint(self.seats[n]))

    def claim(self, n: int, card: Move, claims: Claims) -> float:
        """Notes the mention that draw `n` accounts for, and returns until when its card is held."""
        for mention in self._open(n, card, claims):
            if self._is_theirs(n, card, mention):
                claims.add((card, mention))
                return mention.n
        return inf

    def bar(self, n: int, card: Move, at: int) -> bool:
        """Learns that the seats of draw `n` did not hold its card at a move. True if it is news."""
        known = self._barred[card, self.seats[n]]
        is_news = at not in known
        known.add(at)
        return is_news

    def hasten(self, card: Move) -> int:
        """Deals a card more readily. It returns how often it has done so, or 0 at the limit."""
        if self._hastened[card] == MOST_HASTE:
            return 0
        self._hastened[card] += 1
        return self._hastened[card]

    def forget(self) -> None:
        self._barred.clear()
        self._hastened.clear()

    def for_a_draw(self, n: int, card: Move, copies: int, claims: Claims) -> float:
        """How likely a card is to be hidden draw `n`. The higher, the sooner it is tried.

        The `copies` in the deck go to whoever shows such a card next, and the most urgent first.
        """
        mentions, haste = [*self._open(n, card, claims)], self._hastened[card]
        until = next((each.n for each in mentions if self._is_theirs(n, card, each)), inf)
        if any(n < at <= until for at in self._barred.get((card, self.seats[n]), ())):
            return BARRED
        if until < inf:
            copies += haste  # The others may show a copy that came back from the discards.
        if len(mentions) >= copies and (last := mentions[copies - 1].n) < until:
            return ANOTHERS - 1 / (1 + last)
        return THEIRS + 1 / (1 + until) if until < inf else NEVER_SHOWN + haste / (MOST_HASTE + 1)

    def for_a_choice(self, n: int, move: Move) -> float:
        """The same for a player's hidden move. A card that they play later was not passed on."""
        if not (mention := self.next_mention(n, move)):
            return NEVER_SHOWN
        shown = self._told[mention.n]
        is_by_them = self._seen[n].by == self._seen[mention.n].by
        if is_by_them and shown and words_of(move) <= words_of(shown):
            return ANOTHERS
        is_theirs = not mention.seats or not mention.seats.isdisjoint(self.seats[n])
        return THEIRS + 1 / (1 + mention.n) if is_theirs else ANOTHERS
