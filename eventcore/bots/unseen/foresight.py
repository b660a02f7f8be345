"""A first guess at each hidden move, from what was shown after it."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from eventcore.bots.unseen.leaves import Words, leaves, words_in, words_of
from eventcore.log.records import MoveRecord
from eventcore.rules.values import Move

MOST_HASTE: Final = 3


class Mention(Struct, frozen=True):
    """One event of seen move `n`."""

    n: int
    seats: frozenset[int]
    words: Words


class Foresight:
    """`told` is each seen move, or None where its text was hidden."""

    def __init__(self, seen: Sequence[MoveRecord], told: Sequence[Move | None], seats: range):
        self._seen, self._told = seen, told
        self._events = [
            Mention(n, frozenset(v for _at, v in leaves(event) if v in seats), words_in(event))
            for n, record in enumerate(seen)
            for event in record.events
        ]
        self._put_off: dict[tuple[Move, Mention | None, frozenset[int]], int] = {}
        """For a card on its way to a mention, the move before which some seats did not have it."""
        self._hastened = Counter[Move]()
        self._mentions: dict[Move, list[Mention]] = {}
        self.seats: list[frozenset[int]] = [frozenset() for _record in seen]
        """The seats that each seen move has to do with."""
        for event in self._events:
            self.seats[event.n] |= event.seats

    def next_mention(self, n: int, move: Move) -> Mention | None:
        """The first event from move `n` on that names this move's card."""
        if move not in self._mentions:
            self._mentions[move] = [each for each in self._events if words_of(move) <= each.words]
        return next((each for each in self._mentions[move] if each.n >= n), None)

    def is_held(self, n: int, move: Move, at: int) -> bool:
        """Whether the card of draw `n` went to a seat of move `at`, and was not shown before it."""
        mention = self.next_mention(n, move)
        return bool(self.seats[n] & self.seats[at]) and (not mention or mention.n >= at)

    def put_off(self, n: int, move: Move, until: int) -> bool:
        """Learns that the card of draw `n` came after move `until`. Says whether that is news."""
        key = move, self.next_mention(n, move), self.seats[n]
        if is_news := self._put_off.get(key, 0) < until:
            self._put_off[key] = until
        return is_news

    def hasten(self, move: Move) -> bool:
        """Deals a card sooner than the others that are never shown. Says whether it still could."""
        if can := self._hastened[move] < MOST_HASTE:
            self._hastened[move] += 1
        return can

    def forget(self) -> None:
        self._put_off.clear()
        self._hastened.clear()

    def liking(self, n: int, move: Move) -> float:
        """How likely `move` is to be hidden move `n`. The higher, the sooner it is tried.

        A card that a seat shows later was probably dealt to it, and one that it plays later was
        probably not passed on.
        """
        mention = self.next_mention(n, move)
        if self._put_off and n < self._put_off.get((move, mention, self.seats[n]), 0):
            return -0.5
        if not mention:
            return self._hastened[move] / (MOST_HASTE + 1)
        chooser, shown = self._seen[n].by, self._told[mention.n]
        if shown == move and self._seen[mention.n].by == "chance":
            return -2
        if chooser != "chance":
            is_kept = (
                chooser == self._seen[mention.n].by and shown and words_of(move) <= words_of(shown)
            )
            if is_kept:
                return -1
        is_theirs = not mention.seats or not mention.seats.isdisjoint(self.seats[n])
        return 1 + 1 / (1 + mention.n) if is_theirs else -1
