"""The present deal, played again with a guess for each move that a seat did not see."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.unseen.foresight import Foresight
from eventcore.bots.unseen.holdings import Holdings
from eventcore.bots.unseen.leaves import Words, leaves, words_in, words_of
from eventcore.bots.unseen.steps import SEEN, Place, Step
from eventcore.bots.unseen.survey import survey_of
from eventcore.bots.unseen.variants import with_other_words
from eventcore.errors import Refusal
from eventcore.log.records import MoveRecord
from eventcore.log.sides import is_all_seen, seen_events
from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE, Event, Move, Odds

TRIED_OF_TOO_MANY: Final = 40
COST_OF_A_SHORTLIST: Final = 20


class Misfit(Struct, frozen=True):
    """Seen move `n` could not be made, or had other events."""

    n: int
    wanted: Words
    """The words of what was seen."""
    instead: Words
    """The words of the moves that were on offer, or of the events that followed."""
    nearness: tuple[int, ...]

    @property
    def is_illegal(self) -> bool:
        """Whether it was its mover's turn, and the move was not on offer."""
        return self.nearness[0] == 1


class Guesses(Struct, frozen=True):
    moves: Mapping[Place, Move] = {}
    exchanged: Mapping[Words, Words] = {}
    """Cards that have changed places. A guess that passed one of them on now passes the other."""
    in_the_deck: Mapping[Place, Odds | None] = {}
    """The draws whose cards are known to be there. They keep these odds, which saves asking."""

    @classmethod
    def changing(
        cls,
        steps: Sequence[Step],
        changes: Mapping[Place, Move],
        others: Mapping[Place, Move],
        in_the_deck: Mapping[Place, Odds | None],
    ) -> "Guesses":
        exchanged = {
            words_of(s.move): words_of(changes[s.place]) for s in steps if s.place in changes
        }
        return cls({**others, **changes}, exchanged, in_the_deck)


class Retelling:
    """`seen` are the moves since the whole position `start`, as `seat` saw them."""

    def __init__(
        self, game: AnyGame, start: Any, seen: Sequence[MoveRecord], seat: int, random: Random
    ) -> None:
        self.game, self.start, self.seen, self.seat, self.random = game, start, seen, seat, random
        self.effort = 0
        """Its work so far, in moves played."""
        self.told = [game.moves_by_text.get(record.move) for record in seen]
        self.named = [
            words_in(record.events) | (words_of(move) if move else frozenset(record.move.split()))
            for record, move in zip(seen, self.told, strict=True)
        ]
        self.foresight = Foresight(seen, self.told, game.seats)
        self._most_unseen = survey_of(game).most_unseen
        self._named_later: dict[int, list[Move]] = {}
        self._wrong: Sequence[Event] | None = None
        self._holdings = Holdings(self.foresight, [])

    def before(self, steps: Sequence[Step], index: int) -> Any:
        return steps[index - 1].after if index else self.start

    def play_on(self, first: Sequence[Step], guesses: Guesses) -> tuple[list[Step], Misfit | None]:
        """Goes on from some steps for as long as all happens as it was seen."""
        steps, (n, k) = [*first], first[-1].place if first else (-1, SEEN)
        state, (n, k) = self.before(steps, len(steps)), (n + 1, 0) if k == SEEN else (n, k + 1)
        self._holdings = Holdings(self.foresight, steps)
        while n < len(self.seen) or self._is_anothers_move(state):
            step = self._step(state, (n, SEEN), guesses) if n < len(self.seen) else None
            wrong = self._wrong
            if not step and k < self._most_unseen:
                step = self._step(state, (n, k), guesses)
            if not step:
                return steps, self._misfit(state, n, wrong) if n < len(self.seen) else None
            steps.append(step)
            state, (n, k) = step.after, (n + 1, 0) if step.place[1] == SEEN else (n, k + 1)
        return steps, None

    def _is_anothers_move(self, state: Any) -> bool:
        if not self._most_unseen or state.result:
            return False
        return self.seat not in self.game.waiting(state)

    def _step(self, state: Any, place: Place, guesses: Guesses) -> Step | None:
        game, (n, k), self._wrong = self.game, place, None
        if state.result:
            return None
        mover = self.seen[n].mover if k == SEEN else game.to_move(state)
        if mover not in game.waiting(state) or (k < SEEN and mover == self.seat != CHANCE):
            return None
        told = self.told[n] if k == SEEN else None
        guess = told or guesses.moves.get(place)
        if guess and place in guesses.in_the_deck:
            return self._tried(state, place, mover, guess, guesses.in_the_deck[place])
        odds = game.odds(state) if mover == CHANCE else None
        legal = odds.moves if odds else game.legal_for(state, mover)
        if guess and guess in legal and (step := self._tried(state, place, mover, guess, odds)):
            return step
        for move in self._others(place, guess, legal, odds, guesses):
            if step := self._tried(state, place, mover, move, odds):
                return step
        self.effort += 1
        return None

    def _others(
        self,
        place: Place,
        guess: Move | None,
        legal: Sequence[Move],
        odds: Odds | None,
        guesses: Guesses,
    ) -> Iterable[Move]:
        """The moves that would have been told in the same words, the likeliest first."""
        n, k = place
        moves = self.options(n, legal)
        weights = odds.weights if odds and moves is legal else [1] * len(moves)
        text, hidden_move = self.seen[n].move if k == SEEN else None, self.game.hidden_move
        alike = [
            (move, weight)
            for move, weight in zip(moves, weights, strict=True)
            if move != guess and text in (None, hidden_move(move))
        ]
        wanted = _exchanged(words_of(guess), guesses.exchanged) if guess else frozenset()

        def rank(option: tuple[Move, int]) -> tuple[float, ...]:
            move, weight = option
            if n == len(self.seen):
                liking = 0.0
            elif odds:
                liking = self.foresight.for_a_draw(n, move, weight, self._holdings.claims)
            else:
                liking = self.foresight.for_a_choice(n, move)
            return -len(words_of(move) & wanted), -liking, self.random.expovariate(weight)

        ranked = (move for move, _weight in sorted(alike, key=rank))
        return islice(ranked, None if moves is legal else TRIED_OF_TOO_MANY)

    def options(self, n: int, legal: Sequence[Move]) -> Sequence[Move]:
        """A shortlist seldom has the very bid that was made, but a later event may name it."""
        if (some := self.game.shortlist(legal)) is legal:
            return legal
        if n not in self._named_later:
            words = [word for named in self.named[n:] for word in sorted(named)]
            self._named_later[n] = [*with_other_words(self.game, some, words)]
        self.effort += COST_OF_A_SHORTLIST
        return [*dict.fromkeys([*some, *(move for move in self._named_later[n] if move in legal)])]

    def _tried(
        self, state: Any, place: Place, mover: int, move: Move, odds: Odds | None
    ) -> Step | None:
        """None unless the seat would have seen of this move just what it did see."""
        game, (n, k) = self.game, place
        self.effort += 1
        try:
            events, after = game.play_legal(state, mover, move)
        except Refusal:
            return None
        seen = seen_events(game, state, events, self.seat)
        if k < SEEN:
            return None if seen else Step(place, mover, move, events, after, True, odds)
        record, is_guess = self.seen[n], move != self.told[n]
        is_told = record.by == self.seat or is_all_seen(game, state, events, seen, self.seat)
        if seen != record.events or (is_told and is_guess):
            self._wrong = seen if self._wrong is None else self._wrong
            return None
        return Step(place, mover, move, events, after, is_guess, odds)

    def _misfit(self, state: Any, n: int, wrong: Sequence[Event] | None) -> Misfit:
        game, mover, wanted = self.game, self.seen[n].mover, self.named[n]
        if wrong is not None:
            return Misfit(n, wanted, words_in(wrong), (2, *_likeness(wrong, self.seen[n].events)))
        if state.result or mover not in game.waiting(state):
            return Misfit(n, wanted, frozenset(), (0,))
        if mover == CHANCE:  # The card that was seen to come up has been dealt to a guess.
            return Misfit(n, frozenset(), wanted, (1,))
        legal = game.shortlist(game.legal_for(state, mover))
        on_offer = frozenset().union(*map(words_of, legal))
        return Misfit(n, wanted, on_offer, (1, -len(legal)))


def _likeness(events: Sequence[Event], wanted: Sequence[Event]) -> tuple[int, int]:
    """How well their values agree: first in each field as a whole, and then place by place."""
    ours, theirs = {*leaves(events)}, {*leaves(wanted)}
    have, want = (Counter((at[:2], value) for at, value in each) for each in (ours, theirs))
    return 2 * (have & want).total() - (have - want).total(), len(ours & theirs)


def _exchanged(words: Words, exchanges: Mapping[Words, Words]) -> Words:
    gone = [card for card in exchanges if card <= words]
    return words.difference(*gone).union(*(exchanges[card] for card in gone))


def guesses_in(steps: Iterable[Step]) -> Iterator[tuple[Place, Move]]:
    return ((step.place, step.move) for step in steps if step.is_guess)
