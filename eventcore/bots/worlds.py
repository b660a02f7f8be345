"""Whole positions that fit what one seat has seen, with no help from the game's author.

The seen moves are played again, with a guess for each hidden one. Guesses are changed until all
that was seen follows from them. From there a Metropolis walk visits the other games that fit, as
often as they would come about by chance's odds if players chose at random.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import exp, log
from random import Random
from typing import Any, Final

import msgspec
from msgspec import Struct

from eventcore.bots.variants import with_other_words
from eventcore.errors import BadInput
from eventcore.language import _
from eventcore.log.records import MoveRecord
from eventcore.log.sides import seen_events
from eventcore.rules.at_once import decide_for, legal_for, waiting_in
from eventcore.rules.game import AnyGame
from eventcore.rules.rules import shortlist
from eventcore.rules.values import CHANCE, Event, Move

MAX_EFFORT: Final = 100_000
"""The work of looking for the first game that fits, in moves played."""
PATIENCE: Final = 400
"""Changes in a row that get no further, before a worse guess is taken to get out of a corner."""
WARM_UP: Final = 2

# For a move with too many options to list.
COST_OF_A_SHORTLIST: Final = 20
QUICK_TRIES: Final = 40
"""The options tried after a change to an earlier guess. All are, if that change helped."""
SHARE_FOR_LAST_ROUND: Final = 0.9
"""Each change is dear, and a bid is usually shown in its own round."""


class NoWorld(BadInput):
    """Nothing was found that fits what the seat has seen."""


class Step(Struct, frozen=True):
    """One move of a whole game. `likelihood` is a logarithm."""

    by: int
    move: Move
    events: tuple[Event, ...]
    after: Any
    likelihood: float


class World(Struct, frozen=True):
    """A whole position, and a whole game that leads to it."""

    state: Any
    steps: Sequence[Step]


class Worlds:
    """`moves` are the records as `seat`, or a `SPECTATOR`, saw them. It raises `NoWorld`."""

    def __init__(
        self, game: AnyGame, moves: Sequence[MoveRecord], seat: int, random: Random
    ) -> None:
        self.game, self.seen, self.seat, self.random = game, moves, seat, random
        self.effort = 0
        """Its work so far, in moves played."""
        self._start = game.start()
        self._nearest: tuple[Event, ...] = ()
        self._wide: dict[int, list[Move]] = {}
        """For each move that has had too many options to list, those that later events name."""
        self._steps = self._first_fit()
        self._hidden = self._hidden_in(self._steps)
        for _sweep in range(WARM_UP):
            self.sample()

    def sample(self) -> World:
        """The next world. Each hidden move has had a chance to change since the last."""
        for n in self._hidden:
            self._try_redrawing({n})
            # What was seen may tie two together, as the sum of two hidden dice does.
            if self.random.random() < 1 / 2:
                self._try_redrawing({n, self.random.choice(self._hidden)})
        return World(self._before(self._steps, len(self._steps)), self._steps)

    def _try_redrawing(self, chosen: set[int]) -> None:
        old, first = self._steps, min(chosen)
        new, gain = old[:first], 0.0
        for n in range(first, len(old)):
            state = self._before(new, n)
            if n > max(chosen) and state == old[n - 1].after:
                new += old[n:]
                break
            moves, weights = self._offer(state, n)
            if not moves:
                return
            move = self.random.choices(moves, weights)[0] if n in chosen else old[n].move
            if n not in chosen and move == new[first].move and move not in moves:
                move = old[first].move  # Its card was taken, so the two change places.
            if not (step := self._step(state, n, move, moves, weights)):
                return
            new.append(step)
            gain += 0 if n in chosen else step.likelihood - old[n].likelihood
        if gain >= 0 or self.random.random() < exp(gain):
            self._steps = new

    def _first_fit(self) -> list[Step]:
        steps, reach = self._play_on([], {})
        # A guess that cannot be changed without harm is probably right, and is tried less often.
        harm, stalled = Counter[int](), 0
        while len(steps) < len(self.seen):
            if self.effort > MAX_EFFORT or not (hidden := self._hidden_in(steps)):
                raise NoWorld(
                    _(
                        "no way was found to fill in the hidden moves so that move {n} goes as it "
                        "was seen, so this position cannot be searched",
                        n=len(steps) + 1,
                    )
                )
            n, move = self._suggestion(steps, hidden, harm)
            guesses = {later: steps[later].move for later in range(n + 1, len(steps))}
            guesses |= {later: steps[n].move for later in hidden if guesses.get(later) == move}
            tried, its_reach = self._play_on(steps[:n], guesses | {n: move}, is_quick=True)
            if self._wide and its_reach > reach:
                tried, its_reach = self._play_on(tried, {})
            stalled = 0 if its_reach > reach else stalled + 1
            if stalled > PATIENCE:
                harm, stalled, reach = Counter(), 0, its_reach
            if its_reach >= reach:
                steps, reach = tried, its_reach
            elif len(tried) < len(steps):
                harm[n] += 1
        return steps

    def _suggestion(
        self, steps: list[Step], hidden: list[int], harm: Counter[int]
    ) -> tuple[int, Move]:
        """A hidden move to change, and what to. It favours a card that the misfit names."""
        random, misfit = self.random, self.seen[len(steps)]
        named = {*_words(misfit)}

        def likeness(move: Move) -> float:
            return _words_shared(move, named) + random.random()

        if hidden[-1] in self._wide and random.random() < SHARE_FOR_LAST_ROUND:
            hidden = hidden[-len(self.game.seats) :]
        n = random.choices(hidden, [1 / (1 + harm[each]) ** 3 for each in hidden])[0]
        tactic = random.choice(["put it in", "put it in", "take it out", "anything"])
        if tactic == "take it out":
            n = max(hidden, key=lambda each: likeness(steps[each].move))
        moves, weights = self._offer(self._before(steps, n), n)
        if tactic == "put it in":
            return n, max(moves, key=likeness)
        return n, random.choices(moves, weights)[0]

    def _play_on(
        self, steps: list[Step], guesses: Mapping[int, Move], *, is_quick: bool = False
    ) -> tuple[list[Step], tuple[int, ...]]:
        """Adds to `steps` while they fit. The numbers grow as it gets further, and nearer."""
        for n in range(len(steps), len(self.seen)):
            state, self._nearest = self._before(steps, n), ()
            moves, weights = self._offer(state, n)
            tries = self._candidates(n, guesses.get(n), moves, weights)
            if is_quick and n in self._wide:
                tries = islice(tries, QUICK_TRIES)
            fitting = filter(None, (self._step(state, n, move, moves, weights) for move in tries))
            if not (step := next(fitting, None)):
                return steps, (n, *_likeness(self._nearest, self.seen[n].events))
            steps.append(step)
        return steps, (len(steps),)

    def _candidates(
        self, n: int, guess: Move | None, moves: Sequence[Move], weights: Sequence[int]
    ) -> Iterator[Move]:
        if guess is not None:
            yield guess
        text, hidden_move = self.seen[n].move, self.game.hidden_move
        yield from (move for move in moves if str(move) == text)
        alike = [
            (move, w) for move, w in zip(moves, weights, strict=True) if hidden_move(move) == text
        ]
        alike.sort(key=lambda each: self.random.expovariate(each[1]))
        if n in self._wide:
            named = {*_words(self.seen[n])}
            alike.sort(key=lambda each: -_words_shared(each[0], named))
        yield from (move for move, _weight in alike)

    def _offer(self, state: Any, n: int) -> tuple[Sequence[Move], Sequence[int]]:
        """What the maker of move `n` could do, and the weight of each."""
        game, mover = self.game, _mover(self.seen[n])
        self.effort += 1
        if state.result or mover not in waiting_in(game, state):
            return (), ()
        if mover == CHANCE:
            odds = game.odds(state)
            return odds.moves, odds.weights
        moves = legal_for(game, state, mover)
        if (some := shortlist(game, moves)) is not moves:
            told = game.moves_by_text.get(self.seen[n].move)
            moves = [told] if told and told in moves else self._with_those_shown(n, some, moves)
        return moves, [1] * len(moves)

    def _with_those_shown(self, n: int, some: Sequence[Move], legal: Sequence[Move]) -> list[Move]:
        """A shortlist seldom has the very bid that was made, but a later reveal may name it."""
        if n not in self._wide:
            words = [word for record in self.seen[n:] for word in _words(record)]
            self._wide[n] = [*with_other_words(self.game, some, words)]
        self.effort += COST_OF_A_SHORTLIST
        return [*dict.fromkeys([*some, *(move for move in self._wide[n] if move in legal)])]

    def _step(
        self, state: Any, n: int, move: Move, moves: Sequence[Move], weights: Sequence[int]
    ) -> Step | None:
        """None unless the move is on offer, and looks just as move `n` did."""
        try:
            share = weights[moves.index(move)] / sum(weights)
        except ValueError:
            return None
        game, record = self.game, self.seen[n]
        events = tuple(decide_for(game, state, _mover(record), move))
        self._nearest = seen = seen_events(game, state, events, self.seat)
        is_told = seen == events or record.by == self.seat
        text = str(move) if is_told else game.hidden_move(move)
        if (seen, text) != (record.events, record.move):
            self.effort += 1
            return None
        return Step(_mover(record), move, events, game.fold(state, events), log(share))

    def _before(self, steps: Sequence[Step], n: int) -> Any:
        return steps[n - 1].after if n else self._start

    def _hidden_in(self, steps: Sequence[Step]) -> list[int]:
        return [n for n, step in enumerate(steps) if str(step.move) != self.seen[n].move]


def _mover(record: MoveRecord) -> int:
    return CHANCE if record.by == "chance" else record.by


def _words(record: MoveRecord) -> list[str]:
    return [*record.move.split(), *(value for _at, value in _values(record.events))]


def _words_shared(move: Move, words: set[str]) -> int:
    return len(words.intersection(str(move).split()))


def _likeness(events: Sequence[Event], wanted: Sequence[Event]) -> tuple[int, int]:
    """How many of the wanted values are in the right field, and how many in the right place."""
    ours, theirs = set(_values(events)), set(_values(wanted))
    fields = [Counter((at[:2], value) for at, value in each) for each in (ours, theirs)]
    return (fields[0] & fields[1]).total(), len(ours & theirs)


def _values(events: Sequence[Event]) -> Iterator[tuple[tuple[object, ...], str]]:
    """Each plain value in some events, with the way to it."""

    def walk(at: tuple[object, ...], value: Any) -> Iterator[tuple[tuple[object, ...], str]]:
        if isinstance(value, dict | list | tuple):
            for key, part in value.items() if isinstance(value, dict) else enumerate(value):
                yield from walk((*at, key), part)
        else:
            yield at, str(value)

    return walk((), msgspec.to_builtins(events, order="deterministic"))
