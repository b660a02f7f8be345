"""From one deal that fits what a seat has seen to another, about as often as chance gives each."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import Final

from msgspec import Struct

from eventcore.bots.unseen.decks import Deck, decks_in
from eventcore.bots.unseen.holdings import Holdings
from eventcore.bots.unseen.leaves import words_of
from eventcore.bots.unseen.retelling import Guesses, Misfit, Retelling, guesses_in
from eventcore.bots.unseen.steps import Place, Step
from eventcore.rules.values import Move, Odds

LOOKS: Final = 6
"""How many cards are looked at for one that has not already failed in a place."""
REDRAWS: Final = 3
RECENT_DRAWS: Final = 3


class Change(Struct, frozen=True):
    """New guesses that stand or fall together."""

    moves: dict[Place, Move]
    put_back: tuple[Deck, int, Move] | None = None
    """Where a card goes among the undrawn ones, if it is exchanged for one of those."""


class Shuffler:
    def __init__(self, retelling: Retelling, steps: list[Step]) -> None:
        self.retelling, self.random, self.steps = retelling, retelling.random, steps
        self._decks = [*decks_in(steps)]
        self._dealt = {place for deck in self._decks for place in deck.places}
        self._fixed: dict[Place, Odds | None] = {
            place: None for deck in self._decks if deck.is_fixed for place in deck.places
        }
        """The draws whose odds need not be asked for again."""
        self._unfit: set[tuple[Place, Move]] = set()
        # A guess that names a card which was shown later may be that very card. The more often it
        # fails to change, the less often it is tried, and the only copy of a card is never tried.
        self._doubts: dict[Place, float] = {}
        holdings = Holdings(retelling.foresight, steps)
        for age, step in enumerate(step for step in reversed(steps) if step.is_guess):
            if step.place in self._dealt and step.place not in self._fixed:
                # A deck that is refilled settles nothing for sure. But the older a draw that was
                # shown, the less it bears on the hands, and the more it costs to try.
                if not holdings.is_held(step, len(retelling.seen)):
                    self._doubts[step.place] = (age / RECENT_DRAWS) ** 2
            elif retelling.foresight.next_mention(step.place[0], step.move):
                is_unique = step.place in self._dealt and step.odds and max(step.odds.weights) == 1
                self._doubts[step.place] = float("inf") if is_unique else 0

    def shuffle(self) -> None:
        """Gives every hidden move that is not settled a chance to change."""
        loose = [
            step
            for step in self.steps
            if step.is_guess and self.random.random() * self._doubts.get(step.place, 0) < 3
        ]
        self._try([change for deck in self._decks for change in self._exchanges(deck, loose)])
        others = [step.place for step in loose if step.place not in self._dealt]
        for place in self.random.sample(others, min(len(others), REDRAWS)):
            # What was seen may tie two together, as the sum of two hidden dice does.
            self._redraw({place, self.random.choice([place, self.random.choice(others)])})

    def _exchanges(self, deck: Deck, loose: Sequence[Step]) -> Iterator[Change]:
        """Pairs each of a deck's hidden cards with another, or with one that is still undrawn."""
        hidden = [step for step in loose if step.place in deck.places]
        self.random.shuffle(hidden)
        undrawn = [*range(len(deck.undrawn))]
        while hidden:
            one = hidden.pop()
            for _look in range(LOOKS):
                index = self.random.randrange(-1 - len(hidden), len(undrawn))
                if index < -len(hidden):
                    break  # It stays where it is.
                card = hidden[index].move if index < 0 else deck.undrawn[undrawn[index]]
                moves = {one.place: card} | ({hidden[index].place: one.move} if index < 0 else {})
                if card == one.move:
                    break
                if self._unfit.isdisjoint(moves.items()):
                    if index < 0:
                        del hidden[index]
                    yield Change(moves, None if index < 0 else (deck, undrawn.pop(index), one.move))
                    break

    def _redraw(self, places: set[Place]) -> None:
        retelling, moves = self.retelling, {}
        for index, step in enumerate(self.steps):
            if step.place in places and step.odds:
                (moves[step.place],) = self.random.choices(step.odds.moves, step.odds.weights)
            elif step.place in places:
                legal = retelling.game.legal_for(retelling.before(self.steps, index), step.by)
                moves[step.place] = self.random.choice(retelling.options(step.place[0], legal))
        if moves:
            self._try([Change(moves)])

    def _try(self, changes: list[Change]) -> None:
        """Makes as many of the changes as fit."""
        if not changes:
            return
        moves = {place: move for change in changes for place, move in change.moves.items()}
        old = self.steps
        first = next((index for index, step in enumerate(old) if step.place in moves), len(old))
        guesses = Guesses.changing(old, moves, dict(guesses_in(old)), self._fixed)
        steps, misfit = self.retelling.play_on(old[:first], guesses)
        if not misfit:
            self._accept(steps, changes, first)
            return
        blamed = [change for change in changes if _is_to_blame(change, misfit)]
        if len(changes) == 1:
            self._note_failure(changes[0])
        elif 0 < len(blamed) < len(changes):
            self._try([change for change in changes if change not in blamed])
        else:
            self._try(changes[::2])
            self._try(changes[1::2])

    def _note_failure(self, change: Change) -> None:
        if change.put_back:
            self._unfit.update(change.moves.items())
        for place in change.moves.keys() & self._doubts.keys():
            self._doubts[place] += 1

    def _accept(self, steps: list[Step], changes: Sequence[Change], first: int) -> None:
        """Exchanged cards are as likely as before, but the odds of other draws may have moved."""
        changed = {place for change in changes for place in change.moves}
        shuffled = changed.union(
            *(d.places for d in self._decks if d.places & changed), self._fixed
        )

        def likelihood(some: Sequence[Step]) -> float:
            kept = (step for step in some[first:] if step.place not in shuffled)
            return prod(_share(step.move, step.odds) for step in kept if step.odds)

        made = {(step.place, step.move) for step in steps[first:]}
        if not all(made.issuperset(change.moves.items()) for change in changes):
            return
        if self.random.random() * likelihood(self.steps) <= likelihood(steps):
            self.steps = steps
            for deck, index, card in filter(None, (change.put_back for change in changes)):
                deck.undrawn[index] = card
            for place in changed:
                self._doubts.pop(place, None)


def _is_to_blame(change: Change, misfit: Misfit) -> bool:
    cards = map(words_of, change.moves.values())
    return any(card <= misfit.instead and not card <= misfit.wanted for card in cards)


def _share(move: Move, odds: Odds) -> float:
    return odds.weights[odds.moves.index(move)] / sum(odds.weights)
