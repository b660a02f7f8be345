"""What a log's records add up to: the moves that stand, and the position after each."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, Self, TypeVar

import msgspec

from eventcore.errors import BadInput
from eventcore.language import _
from eventcore.log.codec import encode, event_type, record_decoder, seal
from eventcore.log.records import DeclaredResult, Header, MoveRecord, Played, Record, Redo, Undo
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Event, Names, Result
from eventcore.text import printable

R = TypeVar("R", bound=Record)


class Inconsistent(BadInput):
    """A record that makes no sense where it stands."""

    def __init__(self, reason: str, line: Header | Record) -> None:
        super().__init__(reason, line)
        self.line = line

    def __str__(self) -> str:
        return str(self.args[0])


class History:
    """A game as recorded. It folds stored events, so it needs neither `decide` nor the seed."""

    def __init__(self, game: AnyGame, header: Header, records: Iterable[Record] = ()) -> None:
        self.game = game
        self.header = header
        self.records: list[Record] = []
        """Every record in the order written, undone moves included."""
        self.moves: list[MoveRecord] = []
        """The moves that stand: move N is `moves[N - 1]`."""
        self.declared: DeclaredResult | None = None
        self._undone: list[tuple[Undo, list[MoveRecord]]] = []
        # Positions are folded on demand and kept, which makes undo and seeking immediate.
        self._states: list[Any] = []
        self._lines: dict[str, bytes] = {}
        for record in records:
            self.add(record)

    def copy(self) -> Self:
        """A history that can be added to while this one stays as it is."""
        other = copy(self)
        for name in ("records", "moves", "_undone", "_states", "_lines"):
            setattr(other, name, getattr(self, name).copy())
        return other

    def append(self, record: R, state: Any = None) -> R:
        """Seals a new record and takes it in. It raises `BadInput` if no reader could."""
        sealed, line = seal(record, self.last_hash, record_decoder(type(self.game)))
        if (events := getattr(sealed, "events", ())) != getattr(record, "events", ()):
            # Such as a tuple in a field that is read as a list. A reader folds what it reads.
            try:
                state = self.game.fold(self.state, events)
            except Exception as error:
                reason = f"as they are read back, its events do not fit the position ({error!r})"
                raise BadInput(f"a log cannot hold this move: {reason}") from error
        self.add(sealed, state)
        self._lines[sealed.hash] = line
        return sealed

    def line(self, record: Header | Record) -> bytes:
        """A record as a log holds it."""
        return self._lines.get(record.hash) or encode(record)

    def add(self, record: Record, state: Any = None) -> None:
        """Takes in a sealed record. A caller that has folded a move may pass the new `state`."""
        if type(record) is Played:
            if record.n != len(self.moves) + 1:
                reason = f"move {record.n} cannot follow move {len(self.moves)}"
                raise Inconsistent(reason, record)
            self.moves.append(record)
            if self._undone:
                self._undone.clear()
            if state is not None and len(self._states) == record.n:
                self._states.append(state)
        elif isinstance(record, Undo):
            self._undo(record)
        elif isinstance(record, Redo):
            if not self._undone or self._undone[-1][0].hash != record.undo:
                raise Inconsistent("this redo does not name the last undo", record)
            self.moves += self._undone.pop()[1]
        else:
            self._remark(record)
        self.records.append(record)

    def _undo(self, record: Undo) -> None:
        kept = next(
            (n for n in reversed(range(len(self.moves))) if self.hash_at(n) == record.to), None
        )
        if kept is None:
            raise Inconsistent("this undo goes back to no earlier move that stands", record)
        self._undone.append((record, self.moves[kept:]))
        del self.moves[kept:]
        del self._states[kept + 1 :]

    def _remark(self, record: Any) -> None:
        if self.number_of(record.at) is None:
            raise Inconsistent("this record is about no move that stands", record)
        if isinstance(record, DeclaredResult):
            if not {*record.winners, record.seat or 1} <= set(self.game.seats):
                raise Inconsistent("this result names a seat that nobody has", record)
            if len(record.scores) not in (0, len(self.game.seats)):
                raise Inconsistent("this result has no score for each seat", record)
            self.declared = record

    def hash_at(self, n: int) -> str:
        """The hash that names the position after move `n`."""
        return self.moves[n - 1].hash if n else self.header.hash

    def number_of(self, position: str) -> int | None:
        """The number of the standing move with this hash, or 0 for the header."""
        numbers = reversed(range(len(self.moves) + 1))
        return next((n for n in numbers if self.hash_at(n) == position), None)

    @property
    def position(self) -> str:
        """The hash that names the present position."""
        return self.hash_at(len(self.moves))

    @property
    def last_hash(self) -> str:
        return (self.records[-1] if self.records else self.header).hash

    @property
    def redoable(self) -> tuple[Undo, Sequence[MoveRecord]] | None:
        """The undo that a redo would reverse, with the moves that it took back."""
        return self._undone[-1] if self._undone else None

    @property
    def taken_back(self) -> list[MoveRecord]:
        """All that has been undone since the last new move, and not redone, in the order played."""
        return [move for _undo, moves in reversed(self._undone) for move in moves]

    @property
    def setup_events(self) -> tuple[Event, ...]:
        events: Any = tuple[event_type(type(self.game)), ...]  # type: ignore[misc]
        try:
            return tuple(msgspec.convert(self.header.setup, events))
        except msgspec.ValidationError as error:
            raise Inconsistent(f"the set-up cannot be read: {error}", self.header) from None

    def require_position(self, n: int) -> None:
        """Refuses a number that is neither a standing move's nor 0."""
        if not 0 <= n <= len(self.moves):
            raise BadInput(f"there is no move {n}: the last is move {len(self.moves)}")

    def state_at(self, n: int) -> Any:
        """The position after move `n`. At 0, the table as it was laid."""
        self.require_position(n)
        if n >= len(self._states):
            self._fold_to(n)
        return self._states[n]

    def _fold_to(self, n: int) -> None:
        states, evolve = self._states, self.game.evolve
        line: Header | MoveRecord = self.header
        try:
            if not states:
                states.append(self.game.fold(self.game.empty_table(), self.setup_events))
            state = states[-1]
            for line in self.moves[len(states) - 1 : n]:
                for event in line.events:
                    state = evolve(state, event)
                states.append(state)
        except Inconsistent:
            raise
        except Exception as error:
            reason = f"its events do not fit the position ({type(error).__name__}: {error})"
            raise Inconsistent(reason, line) from error

    @property
    def state(self) -> Any:
        return self.state_at(len(self.moves))

    @property
    def result(self) -> Result | None:
        """How the game ended, by the rules or by a declaration from outside them."""
        if self.declared:
            return self.declared.result
        events = self.moves[-1].events if self.moves else ()
        return events[-1] if events and isinstance(events[-1], Result) else None

    @property
    def names(self) -> Names:
        return {
            seat: _("Player {seat}", seat=seat) if name == unnamed(seat) else printable(name)
            for seat, name in enumerate((player.name for player in self.header.players), 1)
        }


def unnamed(seat: int) -> str:
    """What a log calls a person who gave no name, in every language."""
    return f"Player {seat}"
