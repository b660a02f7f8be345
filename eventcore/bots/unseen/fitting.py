"""Finds a first deal that explains all that a seat has seen.

Where a guessed card would have forbidden a move that was seen, that card came later, and the deal
is guessed again from there. Wherever else the retelling goes wrong, a card that was seen there
changes places with one that came up in its stead, until nothing goes wrong.
"""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil, inf
from typing import Final

from eventcore.bots.unseen.decks import decks_in
from eventcore.bots.unseen.holdings import Holdings
from eventcore.bots.unseen.leaves import words_of
from eventcore.bots.unseen.retelling import (
    Guesses,
    Misfit,
    Retelling,
    guesses_in,
)
from eventcore.bots.unseen.steps import Place, Step
from eventcore.errors import NoWorld
from eventcore.rules.values import Move
from eventcore.translation import _

MAX_EFFORT: Final = 500_000
"""The work after which it gives up, in moves played."""
FIRST_ALLOWANCE: Final = 1_500
"""After this much work that gets no further, it begins afresh, and allows a little more."""
PATIENCE: Final = 60
"""After this many changes that get no further, a worse guess is taken, to get out of a corner."""
TOGETHER: Final = 0.3
"""How often two like cards change as one, since a tie that was seen may need them alike."""
BOLDNESS: Final = 0.3
"""How often a card is put where it was seen, although that spoils an earlier move."""


def first_fit(
    retelling: Retelling, likely: Mapping[Place, Move] | None = None, deadline: float = inf
) -> list[Step]:
    """`likely` are the guesses to begin with. The `deadline` is a time by `time.monotonic`."""
    fitter, limit = _Fitter(retelling, likely or {}), retelling.effort + MAX_EFFORT
    furthest, since, allowance = -1, retelling.effort, FIRST_ALLOWANCE
    while misfit := fitter.misfit:
        if retelling.effort > limit or not any(step.is_guess for step in fitter.steps):
            raise NoWorld(
                _(
                    "the bot found no guess at the hidden cards that explains move {n}; the "
                    "game's author can help it with `guess_position`",
                    n=retelling.seen[misfit.n].n,
                )
            )
        if time.monotonic() > deadline:
            raise NoWorld(
                _(
                    "there was not enough time to guess the hidden cards; the game's author can "
                    "help with `guess_position`"
                )
            )
        if misfit.n > furthest:
            furthest, since = misfit.n, retelling.effort
        if retelling.effort - since > allowance:
            fitter, furthest, allowance = _Fitter(retelling, {}), -1, allowance + allowance // 8
            continue
        if not fitter.make_way(misfit):
            fitter.repair(misfit)
        if not fitter.misfit:
            fitter.retell()
    return fitter.steps


class _Fitter:
    def __init__(self, retelling: Retelling, likely: Mapping[Place, Move]) -> None:
        self.retelling, self.random = retelling, retelling.random
        retelling.foresight.forget()
        self.guesses = dict(likely)
        """It keeps the guesses for moves after the misfit, in case the retelling gets there."""
        self.retell()
        self.harmful = Counter[tuple[Place, Move]]()
        """How often each guess has spoilt an earlier move."""
        self.tried = Counter[Place]()
        self.in_vain = Counter[tuple[Place, Move]]()
        """How often each place, and each guess there, has failed to mend the present misfit."""

    def retell(self) -> None:
        """Plays the deal from its start. Unlike a repair, it asks for the odds of every draw."""
        self.steps, self.misfit = self.retelling.play_on([], Guesses(self.guesses))
        self.guesses |= guesses_in(self.steps)
        decks = decks_in(self.steps) if self.misfit else ()
        self.dealt = {place for deck in decks if deck.is_fixed for place in deck.places}

    def make_way(self, misfit: Misfit) -> bool:
        """Guesses anew, if it can learn from a seen move that was illegal. Returns whether so."""
        # After a hidden choice, such as passing cards on, a draw no longer says who holds its card.
        if not misfit.is_illegal or not all(step.odds for step in self.steps if step.is_guess):
            return False
        if not (start := self._lesson(misfit)):
            return False
        kept = [step for step in self.steps if step.place < start]
        self.steps, self.misfit = self.retelling.play_on(kept, Guesses())
        self.guesses = dict(guesses_in(self.steps))
        self.tried, self.in_vain = Counter(), Counter()
        return True

    def _lesson(self, misfit: Misfit) -> Place | None:
        """Teaches the foresight what went wrong, and returns the place from which to try again."""
        foresight = self.retelling.foresight
        if self.retelling.seen[misfit.n].by == "chance":
            held = [s for s in self.steps if s.is_guess and _came_instead(s.move, misfit)][-1:]
        else:
            held = Holdings(foresight, self.steps).hand_at(misfit.n)
        cards = next((step.odds.moves for step in self.steps if step.odds), ())
        needed = (card for card in cards if words_of(card) <= misfit.wanted)
        if missing := [card for card in needed if all(step.move != card for step in held)]:
            # Within one filling of the deck, an exchange of two cards mends this sooner.
            fillings = self._fillings(self.steps[-1].place)
            return self._sooner(missing[0], fillings) if len(fillings) > 1 else None
        in_the_way = [step for step in held if _came_instead(step.move, misfit)]
        if news := [s for s in in_the_way if foresight.bar(s.place[0], s.move, misfit.n)]:
            return news[0].place
        # A card that was known to be in the way was dealt because the deck had nothing better left.
        if in_the_way and (fillings := self._fillings(in_the_way[0].place)):
            return self._sooner(in_the_way[0].move, fillings)
        return None

    def _fillings(self, last: Place) -> list[Place]:
        """Where each filling of the deck began, up to a place."""
        starts = (min(deck.places) for deck in decks_in(self.steps))
        return [start for start in starts if start <= last]

    def _sooner(self, card: Move, fillings: Sequence[Place]) -> Place | None:
        """Hastens a card. After two tries from one filling, it goes back to the one before."""
        if not (tries := self.retelling.foresight.hasten(card)):
            return None
        return fillings[-min(ceil(tries / 2), len(fillings))]

    def repair(self, misfit: Misfit) -> None:
        """Changes a guess that may be to blame, and keeps the change if it does no harm."""
        index, step = self._suspect(misfit)
        move = self._replacement(index, misfit)
        changes, in_the_deck = {step.place: move}, {}
        twins = [each.place for each in self._draws_like(step) if each.move == step.move]
        if len(twins) > 1 and self.random.random() < TOGETHER:
            changes[self.random.choice(twins)] = move
        elif holder := self._holder(step, move):
            changes[holder.place] = step.move
            in_the_deck = {each.place: each.odds for each in self.steps if each.place in self.dealt}
        guesses = Guesses.changing(self.steps, changes, self.guesses, in_the_deck)
        first = next(n for n, each in enumerate(self.steps) if each.place in changes)
        steps, its_misfit = self.retelling.play_on(self.steps[:first], guesses)
        self.retelling.effort += 5
        reach, its_reach = _reach(misfit), _reach(its_misfit)
        self.tried[step.place] += 1
        self.in_vain[step.place, move] += 1
        if its_reach[0] < reach[0]:
            self.harmful.update(changes.items())
        is_called_for = _came_instead(step.move, misfit) and words_of(move) <= misfit.wanted
        is_stuck = self.tried.total() > PATIENCE
        if its_reach >= reach or is_stuck or (is_called_for and self.random.random() < BOLDNESS):
            self.steps, self.misfit = steps, its_misfit
            self.guesses = {**guesses.moves, **dict(guesses_in(steps))}
            if its_reach != reach or is_stuck:
                self.tried, self.in_vain = Counter(), Counter()
            if is_stuck:  # What did harm beside one wrong guess may be right beside another.
                self.harmful = Counter({guess: n // 2 for guess, n in self.harmful.items()})
            if its_reach[0] != reach[0]:  # So the card that it had is not simply put back.
                self.harmful[step.place, step.move] += 1

    def _suspect(self, misfit: Misfit) -> tuple[int, Step]:
        foresight = self.retelling.foresight

        def suspicion(step: Step) -> float:
            n = step.place[0]
            mention = foresight.next_mention(n, step.move)
            is_theirs = n < len(foresight.seats) and foresight.seats[n] & foresight.seats[misfit.n]
            weight = 30 if _came_instead(step.move, misfit) else 3 if is_theirs else 1
            was_shown = mention and mention.n < misfit.n
            return weight / (5 if was_shown else 1) / (1 + self.tried[step.place] / 3)

        guessed = [(index, step) for index, step in enumerate(self.steps) if step.is_guess]
        return self.random.choices(guessed, [suspicion(step) for _index, step in guessed])[0]

    def _replacement(self, index: int, misfit: Misfit) -> Move:
        retelling, step = self.retelling, self.steps[index]
        if step.odds:  # A draw may also take the card that an earlier guess holds.
            earlier = (each.move for each in self._draws_like(step))
            options: Sequence[Move] = [*dict.fromkeys([*step.odds.moves, *earlier])]
        else:
            legal = retelling.game.legal_for(retelling.before(self.steps, index), step.by)
            options = retelling.options(step.place[0], legal)
        has_one_of_each = step.odds and max(step.odds.weights) == 1

        def promise(move: Move) -> float:
            if words_of(move) <= misfit.wanted:
                weight: float = len(options)
            else:
                is_elsewhere = has_one_of_each and retelling.foresight.next_mention(0, move)
                weight = 0.05 if is_elsewhere or move == step.move else 1
            return (
                weight / (1 + self.harmful[step.place, move] + self.in_vain[step.place, move]) ** 3
            )

        return self.random.choices(options, [*map(promise, options)])[0]

    def _draws_like(self, step: Step) -> list[Step]:
        """The guessed draws from the same source."""
        source = step.odds and step.odds.source
        return [s for s in self.steps if s.is_guess and s.odds and s.odds.source == source]

    def _holder(self, step: Step, move: Move) -> Step | None:
        """The draw that gives up a card to this one, unless the card comes from the deck."""
        holders = [each for each in self._draws_like(step) if each.move == move and each != step]
        if not holders or not step.odds:
            return None
        source = step.odds.source
        last, odds = next((s, o) for s in self.steps[::-1] if (o := s.odds) and o.source == source)
        left = dict(zip(odds.moves, odds.weights, strict=True)).get(move, 0) - (last.move == move)
        if left and self.random.random() < 0.7:
            return None
        weights = [1 / (1 + self.harmful[each.place, step.move]) ** 3 for each in holders]
        return self.random.choices(holders, weights)[0]


def _came_instead(move: Move, misfit: Misfit) -> bool:
    return words_of(move) <= misfit.instead and not words_of(move) <= misfit.wanted


def _reach(misfit: Misfit | None) -> tuple[float, ...]:
    return (misfit.n, *misfit.nearness) if misfit else (inf,)
