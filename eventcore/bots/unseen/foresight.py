"""A first guess at each hidden move, from what was shown after it."""

from collections.abc import Sequence

from msgspec import Struct

from eventcore.bots.unseen.leaves import Words, leaves, words_in, words_of
from eventcore.log.records import MoveRecord
from eventcore.rules.values import Move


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
        self._last_draws = {move: n for n, move in enumerate(told) if seen[n].by == "chance"}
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

    def liking(self, n: int, move: Move) -> float:
        """How likely `move` is to be hidden move `n`. The higher, the sooner it is tried.

        A card that a seat shows later was probably dealt to it, and one that it plays later was
        probably not passed on.
        """
        if self._last_draws.get(move, -1) > n:
            return -2
        if not (mention := self.next_mention(n, move)):
            return 0
        chooser, shown = self._seen[n].by, self._told[mention.n]
        if chooser != "chance":
            is_kept = (
                chooser == self._seen[mention.n].by and shown and words_of(move) <= words_of(shown)
            )
            if is_kept:
                return -1
        is_theirs = not mention.seats or not mention.seats.isdisjoint(self.seats[n])
        return 1 + 1 / (1 + mention.n) if is_theirs else -1
