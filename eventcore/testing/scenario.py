"""Rules as given/when/then."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, Self

import msgspec

from eventcore.errors import BadInput, Refusal
from eventcore.log.records import MoveRecord
from eventcore.log.sides import seen_events
from eventcore.play.players import parse_entrant
from eventcore.rules import chance
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Event, Move
from eventcore.testing import dry_run, named


class Scenario:
    """A position under test. `after` and `then` move it on, and return the same scenario.

    >>> given(game, "spin").when("end").then_refused("arrow-first")
    """

    def __init__(self, game: AnyGame, state: Any = None) -> None:
        self.game = game
        self.state = game.start() if state is None else state
        self._table = game.empty_table() if state is None else state
        self._opening = game.set_up() if state is None else ()
        self._move: Move | None = None
        self._moves: list[MoveRecord] = []
        self._events: list[Event] = []

    def after(self, *steps: str | Event) -> Self:
        """Plays moves by the rules, and folds events as they are. `2: bid 5` names its seat."""
        for step in steps:
            if isinstance(step, str):
                (move, seat), n = self._unnamed(self._read(step)), len(self._moves) + 1
                with self._naming(step, seat):
                    record, self.state = dry_run.play(self.game, self.state, move, n, seat)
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
            if not named.read(self.game, move):
                return "unknown-move"
            if self.state.result:
                return "game-over"
            if refusal := self._refusal(self._read(move)):
                return refusal.rule
            self.after(move)
        return self._events[earlier:]

    def drawn_by(self, seed: str, earlier: int = 0) -> str:
        """The move that a seed gives chance here, after `earlier` draws from the same source."""
        return str(chance.draw(self.game.odds(self.state), seed, earlier))

    @property
    def legal(self) -> list[str]:
        return [str(move) for move in self.game.shortlist(self.game.legal(self.state))]

    def side(self, seat: int) -> Any:
        """The position as a seat or a `SPECTATOR` sees it. A `state` that was given is public."""
        seen = seen_events(self.game, self._table, [*self._opening, *self._events], seat)
        return self.game.fold(self._table, seen)

    def when(self, move: str) -> Self:
        self._move = self._read(move)
        return self

    def then(self, *expected: Event) -> Self:
        """The move is legal and gives exactly these events, which are then folded."""
        assert self._move is not None, "`when` comes first"
        with self._naming(str(self._move)):
            events = list(self._decide(self._move))
        assert events == list(expected), f"'{self._move}' gave {events}, not {list(expected)}"
        assert self._is_legal(self._move), f"'{self._move}' is accepted but not listed"
        return self.after(*events)

    def then_refused(self, rule: str) -> Self:
        assert self._move is not None, "`when` comes first"
        refusal = self._refusal(self._move)
        assert refusal, f"'{self._move}' was accepted"
        assert refusal.rule == rule, f"'{self._move}' broke '{refusal.rule}', not '{rule}'"
        assert not self._is_legal(self._move), f"'{self._move}' is refused but listed"
        return self

    @property
    def outcome(self) -> Any:
        """The move's events as JSON, or the code of the rule that refuses it."""
        assert self._move is not None, "`when` comes first"
        if refusal := self._refusal(self._move):
            return refusal.rule
        return msgspec.json.decode(msgspec.json.encode(self._decide(self._move)))

    def then_nothing_breaks(self) -> None:
        """The move, if there is one, is played or refused, and the invariants hold."""
        dry_run.attempt(self.game, self.state, self._move)

    def then_it_can_be_shown(self, names: Sequence[str], language: str = "en") -> None:
        """The board, the menu and the events so far are drawn without an error."""
        events = [*self.game.set_up(), *self._events]
        seated = dict(enumerate(names, 1))
        dry_run.show(self.game, self.state, seated, events, language)
        played = [*self._opening, *self._events]
        dry_run.show_sides(self.game, self._table, played, seated, language)

    def then_a_bot_can_choose(self, bot: str | None, luck: int = 0) -> None:
        """`bot` is written as on the command line. None stands for the search behind `hint`."""
        player = parse_entrant(bot).player if bot else None
        dry_run.think(self.game, self.state, self._moves, player, luck)

    @contextmanager
    def _naming(self, move: str, seat: int | None = None) -> Iterator[None]:
        """A test has many moves, so a refusal says which it was, and who was to move."""
        try:
            yield
        except Refusal as refusal:
            if not self.state.result:
                mover = seat or self.game.to_move(self.state)
                who = f"seat {mover}" if mover else "chance"
                refusal.add_note(f"The move was '{move}', and {who} was to move.")
            raise

    def _read(self, text: str) -> Move:
        if move := named.read(self.game, text):
            return move
        near = ", ".join(f"'{each}'" for each in get_close_matches(text, self.game.moves_by_text))
        advice = f" The nearest are {near}." if near else ""
        raise BadInput(f"{self.game.name} has no move '{text}'.{advice}")

    def _unnamed(self, move: Move) -> tuple[Move, int | None]:
        if not named.is_awaited(self.game, self.state, move):
            raise Refusal("not-your-move", f"the seat of '{move}' is not to move")
        return named.parts(move)

    def _decide(self, move: Move) -> Sequence[Event]:
        move, seat = self._unnamed(move)
        return (
            self.game.decide_for(self.state, seat, move)
            if seat
            else self.game.decide(self.state, move)
        )

    def _refusal(self, move: Move) -> Refusal | None:
        try:
            self._decide(move)
        except Refusal as refusal:
            return refusal
        return None

    def _is_legal(self, move: Move) -> bool:
        return named.is_legal(self.game, self.state, move)


def given(game: AnyGame, *steps: str | Event, state: Any = None) -> Scenario:
    """The position after some moves and events, from the start or from `state`."""
    return Scenario(game, state).after(*steps)


def refusal_of(game: AnyGame, state: Any, move: Move, seat: int | None = None) -> Refusal | None:
    try:
        game.decide_for(state, seat, move) if seat else game.decide(state, move)
    except Refusal as refusal:
        return refusal
    return None
