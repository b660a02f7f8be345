"""What a shorter game must still show: the same crash, noted move or divergence."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from msgspec.structs import replace

from eventcore import BadInput, Crashed, Event, History, Match, Move, Refusal
from eventcore.log.records import Crash, MoveRecord
from eventcore.play.step import checked_step, listed_step
from eventcore.rules.game import AnyGame
from eventcore.rules.notation import seat_and_move
from eventcore.testing import named
from eventcore.translation import language
from replays.debug import causes
from replays.debug.repro import retry
from replays.debug.shrinking.similar_games import Walk, play_in


class Goal(ABC):
    def reach(self, walk: Walk, moves: Iterable[Move], limit: int) -> Walk | None:
        """Plays on to the first position that meets the goal, if that is within `limit` moves."""
        try:
            if not self.is_met(walk):
                for move in moves:
                    if len(walk) > limit:
                        return None
                    walk.play(move)
                    if self.is_met(walk):
                        break
                else:
                    return None
        except Crashed as crashed:
            if not self.is_crash(walk, crashed):
                return None
            walk.end_in(crashed)
        return walk if len(walk) <= limit else None

    @abstractmethod
    def is_met(self, walk: Walk) -> bool:
        """Whether the last position meets the goal. If it does, this gives the walk its ending.

        Where the goal is a crash, meeting it raises `Crashed`.
        """

    def is_crash(self, walk: Walk, crashed: Crashed) -> bool:
        return False

    def as_log(self, walk: Walk) -> History:
        return walk.as_log()


class SameCrash(Goal):
    """A crash with the same cause."""

    def __init__(self, game: AnyGame, crash: Crash) -> None:
        self._crash = crash
        self._kind = type(game.moves_by_text.get(seat_and_move(crash.move or "")[1]))
        # The outermost frame is that of `dry_run.show`.
        self._is_in_telling = [frame.function for frame in crash.frames[1:2]] == ["narrate"]

    def is_met(self, walk: Walk) -> bool:
        game, state, told = walk.game, walk.states[-1], max(0, len(walk.records) - 1)
        if self._is_in_telling and walk.records and self._can_tell(walk):
            return False
        # A smaller box may lack the move altogether, which raises `BadInput`.
        with self._ignoring_others(walk), suppress(BadInput):
            retry(self._crash, walk.opening, walk.records, state, told=told)
        if self._crash.move:
            # A move of the same kind is the likeliest to fail in the same way.
            legal = game.shortlist(game.legal(state))
            for move in [each for each in legal if type(each) is self._kind][:12]:
                with self._ignoring_others(walk):
                    listed_step(game, state, move)
        return False

    def _can_tell(self, walk: Walk) -> bool:
        """Narrates the last move, which costs far less than drawing the position after it."""
        restore = language.set("es" if self._crash.language == "es" else "en")
        try:
            for event in walk.records[-1].events:
                walk.game.narrate(event, walk.opening.names)
        except Exception:
            return False
        finally:
            language.reset(restore)
        return True

    @contextmanager
    def _ignoring_others(self, walk: Walk) -> Iterator[None]:
        try:
            yield
        except Crashed as crashed:
            if self.is_crash(walk, crashed):
                raise

    def is_crash(self, walk: Walk, crashed: Crashed) -> bool:
        return causes.of_crash(crashed.record(walk.game, "")) == causes.of_crash(self._crash)


class SameNotedMoves(Goal):
    """The very position that the player saw, in which the same moves give the same events.

    No part of it is safe to change. A bug is often a missing check, and then what makes the move
    wrong is just what the rules do not look at, such as another card in the player's hand.
    """

    def __init__(self, line: History, marked: Sequence[MoveRecord], note: str) -> None:
        self._state, self._marked, self._note = line.state, marked, note

    def is_met(self, walk: Walk) -> bool:
        game, state = walk.game, walk.states[-1]
        if state != self._state:
            return False
        ending = []
        for record in self._marked:
            move = named.read(game, named.text_of(game, state, record))
            if move is None or not named.is_legal(game, state, move):
                return False
            ending.append(move)
            step = listed_step(game, state, *named.parts(move))
            state = step.state
            if step.events != record.events:
                return False
        walk.ending = ending
        return True

    def as_log(self, walk: Walk) -> History:
        match = Match(walk.as_log())
        for move in walk.ending:
            play_in(match, move)
        match.note(self._note)
        return match.history


class SameParting(Goal):
    """Today's rules answer the move as they did in the log, and its recorded events fit as well.

    The rules that made the record cannot be asked what they would do in another position.
    """

    def __init__(self, line: History, record: MoveRecord) -> None:
        self._record = record
        self._answer = self._ask(line.game, line.state)
        self._effect = _effect(line.game, line.state, record.events)

    def is_met(self, walk: Walk) -> bool:
        game, state = walk.game, walk.states[-1]
        if self._ask(game, state) != self._answer:
            return False
        if _effect(game, state, self._record.events) != self._effect:
            return False
        walk.ending = [*filter(None, [named.read(game, named.text_of(game, state, self._record))])]
        return True

    def _ask(self, game: AnyGame, state: Any) -> object:
        """Who is to move, and the move's events or the rule that refuses it."""
        if state.result:
            return state.result
        mover, move = game.to_move(state), game.moves_by_text.get(self._record.move)
        if self._record.by != "chance" and self._record.by in game.waiting(state):
            mover = self._record.by
        try:
            return mover, move and checked_step(game, state, move, mover).events
        except Refusal as refusal:
            return mover, refusal.rule

    def as_log(self, walk: Walk) -> History:
        # Not through a match, which would record that today's rules had taken over.
        log = walk.opening.copy()
        for move in [*walk.as_log().moves[len(log.moves) :], self._record]:
            log.append(replace(move, n=len(log.moves) + 1, how="typed"))
        return log


def _effect(game: AnyGame, state: Any, events: Sequence[Event]) -> object:
    """The fields of a state that events change, and the invariants that they break.

    The events alone say too little. Handing out a crystal, for example, is only wrong if the supply
    does not go down.
    """
    try:
        after = game.fold(state, events)
        fields = state.__struct_fields__
        changed = [name for name in fields if getattr(state, name) != getattr(after, name)]
        return changed, [*game.broken_invariants(after)]
    except Exception as error:
        return type(error)
