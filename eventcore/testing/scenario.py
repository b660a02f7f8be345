"""Rules as given/when/then."""

from collections.abc import Sequence
from typing import Any, Self

import msgspec

from eventcore.errors import Refusal
from eventcore.log.records import MoveRecord
from eventcore.play.players import parse_entrant
from eventcore.rules import chance
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Event, Move
from eventcore.testing import dry_run


class Scenario:
    """A position under test.

    >>> given(game, "spin").when("end").then_refused("arrow-first")
    """

    def __init__(self, game: AnyGame, state: Any) -> None:
        self.game = game
        self.state = state
        self._move: Move | None = None
        self._moves: list[MoveRecord] = []
        self._events: list[Event] = []

    def after(self, *steps: str | Event) -> Self:
        """Plays moves by the rules, and folds events as they are."""
        for step in steps:
            if isinstance(step, str):
                move = self.game.moves_by_text[step]
                record, self.state = dry_run.play(self.game, self.state, move, len(self._moves) + 1)
                self._moves.append(record)
                self._events += record.events
            else:
                self.state = self.game.evolve(self.state, step)
                self._events.append(step)
        return self

    def events_of(self, *moves: str) -> list[Event] | str:
        """Plays moves, and returns their events or the code of the rule that refuses one."""
        earlier = len(self._events)
        for move in moves:
            if move not in self.game.moves_by_text:
                return "unknown-move"
            if self.state.result:
                return "game-over"
            if refusal := refusal_of(self.game, self.state, self.game.moves_by_text[move]):
                return refusal.rule
            self.after(move)
        return self._events[earlier:]

    def drawn_by(self, seed: str, earlier: int = 0) -> str:
        """The move that a seed gives chance here, after `earlier` draws from the same source."""
        return str(chance.draw(self.game.odds(self.state), seed, earlier))

    @property
    def legal(self) -> list[str]:
        return [str(move) for move in self.game.shortlist(self.game.legal(self.state))]

    def when(self, move: str) -> Self:
        self._move = self.game.moves_by_text[move]
        return self

    def then(self, *expected: Event) -> Self:
        """The move is legal and gives exactly these events, which are then folded."""
        assert self._move is not None, "`when` comes first"
        events = list(self.game.decide(self.state, self._move))
        assert events == list(expected), f"'{self._move}' gave {events}, not {list(expected)}"
        assert self._move in self.game.legal(self.state), (
            f"'{self._move}' is accepted but not listed"
        )
        return self.after(*events)

    def then_refused(self, rule: str) -> Self:
        assert self._move is not None, "`when` comes first"
        refusal = refusal_of(self.game, self.state, self._move)
        assert refusal, f"'{self._move}' was accepted"
        assert refusal.rule == rule, f"'{self._move}' broke '{refusal.rule}', not '{rule}'"
        assert self._move not in self.game.legal(self.state), (
            f"'{self._move}' is refused but listed"
        )
        return self

    @property
    def outcome(self) -> Any:
        """The move's events as JSON, or the code of the rule that refuses it."""
        assert self._move is not None, "`when` comes first"
        if refusal := refusal_of(self.game, self.state, self._move):
            return refusal.rule
        return msgspec.json.decode(msgspec.json.encode(self.game.decide(self.state, self._move)))

    def then_nothing_breaks(self) -> None:
        """The move, if there is one, is played or refused, and the invariants hold."""
        dry_run.attempt(self.game, self.state, self._move)

    def then_it_can_be_shown(self, names: Sequence[str], language: str = "en") -> None:
        """The board, the menu and the events so far are drawn without an error."""
        events = [*self.game.set_up(), *self._events]
        dry_run.show(self.game, self.state, dict(enumerate(names, 1)), events, language)

    def then_a_bot_can_choose(self, bot: str | None, luck: int = 0) -> None:
        """`bot` is written as on the command line. None stands for the search behind `hint`."""
        player = parse_entrant(bot).player if bot else None
        dry_run.think(self.game, self.state, self._moves, player, luck)


def given(game: AnyGame, *steps: str | Event, state: Any = None) -> Scenario:
    """The position after some moves and events, from the start or from `state`."""
    return Scenario(game, game.start() if state is None else state).after(*steps)


def refusal_of(game: AnyGame, state: Any, move: Move, seat: int | None = None) -> Refusal | None:
    try:
        game.decide_for(state, seat, move) if seat else game.decide(state, move)
    except Refusal as refusal:
        return refusal
    return None
