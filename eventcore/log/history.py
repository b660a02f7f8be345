"""What a log's records add up to: the moves that stand, and the position after each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, Self, TypeVar

from eventcore.errors import BadInput
from eventcore.log.codec import encode, record_decoder, seal
from eventcore.log.older import Unreadable, read_events
from eventcore.log.records import (
    DeclaredResult,
    Handover,
    Header,
    MoveRecord,
    Played,
    Player,
    Record,
    Redo,
    Reopened,
    Return,
    RulesChanged,
    Undo,
)
from eventcore.rules.game import AnyGame
from eventcore.rules.teams import Teams, parts_partners
from eventcore.rules.values import Event, Names, Result
from eventcore.safe_text import printable
from eventcore.translation import _, remembered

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

    def __init__(
        self, game: AnyGame, header: Header, records: Iterable[Record] = (), line: bytes = b""
    ) -> None:
        """`line` is the header as it was stored."""
        self.game = game
        self.header = header
        self.records: list[Record] = []
        """Every record in the order written, undone moves included."""
        self.moves: list[MoveRecord] = []
        """The moves that stand: move N is `moves[N - 1]`."""
        self.declared: DeclaredResult | None = None
        self.players = header.players
        """Who plays each seat now. A bot that took one over goes by its person's name."""
        self._handovers: tuple[Handover, ...] = ()
        self.rules = header.rules
        """The version that it was last played by."""
        self.left: dict[str, tuple[str, MoveRecord]] = {}
        """Each move that was ever taken back, by its hash, with the position before it."""
        self._undone: list[tuple[Undo, list[MoveRecord]]] = []
        self._amendment = range(0)
        # Positions are folded on demand and kept, which makes undo and seeking immediate.
        self._states: list[Any] = []
        # Hashes cover what was stored, which today's events might encode in another way.
        self._lines = [line]
        # How often each source has been drawn from in the first `_counted` moves that stand.
        self._draws: Counter[str | None] = Counter()
        self._counted = 0
        for record in records:
            self.add(record)

    def copy(self) -> Self:
        """A history that can be added to while this one stays as it is."""
        other = copy(self)
        for name in ("records", "moves", "left", "_undone", "_states", "_lines", "_draws"):
            setattr(other, name, getattr(self, name).copy())
        return other

    def first(self, count: int) -> Self:
        """As it was after so many records."""
        other = type(self)(self.game, self.header, self.records[:count])
        other._lines = self._lines[: count + 1]
        return other

    def append(self, record: R, state: Any = None) -> R:
        """Seals a new record and takes it in. It raises `BadInput` if no reader could."""
        try:
            sealed, line = seal(record, self.last_hash, record_decoder(type(self.game)))
        except BadInput:
            if isinstance(record, Played):
                _require_listed(self.game, record.events)
            raise
        if (
            isinstance(sealed, Played)
            and isinstance(record, Played)
            and sealed.events != record.events
        ):
            state = self._fold_as_read(sealed.events)
        self.add(sealed, state, line)
        return sealed

    def _fold_as_read(self, events: Sequence[Event]) -> Any:
        """Events may read back changed, as a tuple does in a list's field. Readers fold those."""
        try:
            return self.game.fold(self.state, events)
        except Exception as error:
            reason = _(
                "as they are read back, its events do not fit the position ({error!r})",
                error=error,
            )
            raise BadInput(_("a log cannot hold this move: {reason}", reason=reason)) from error

    def lines(self, start: int = 0) -> list[bytes]:
        """The header and each record as a log holds them, from the line at `start`."""
        records = self.records[start - 1 :] if start else [self.header, *self.records]
        return [
            line or encode(each) for line, each in zip(self._lines[start:], records, strict=False)
        ]

    def add(self, record: Record, state: Any = None, line: bytes = b"") -> None:
        """Takes in a sealed record. A caller that has folded a move may pass the new `state`."""
        if type(record) is Played:
            if record.n != len(self.moves) + 1:
                reason = _("move {n} cannot follow move {last}", n=record.n, last=len(self.moves))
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
                raise Inconsistent(_("this redo does not name the last undo"), record)
            self.moves += self._undone.pop()[1]
        elif isinstance(record, Return):
            self._return(record)
        else:
            self._remark(record)
        self.records.append(record)
        self._lines.append(line)

    def extend(self, records: Sequence[Any], lines: Sequence[bytes]) -> None:
        """`add` for each record with its line. Nearly always, they are just the next moves."""
        numbers = [record.n for record in records if type(record) is Played]
        first = len(self.moves) + 1
        if self._undone or numbers != [*range(first, first + len(records))]:
            for record, line in zip(records, lines, strict=False):
                self.add(record, None, line)
        else:
            self.moves += records
            self.records += records
            self._lines += lines[: len(records)]

    def _undo(self, record: Undo) -> None:
        kept = next(
            (n for n in reversed(range(len(self.moves))) if self.hash_at(n) == record.to), None
        )
        if kept is None:
            raise Inconsistent(_("this undo goes back to a move that is not in the game"), record)
        self._undone.append((record, self._take_back(kept)))
        if record.follows:
            self._amendment = range(len(self.records), len(self.records) + 1 + record.follows)

    def _return(self, record: Return) -> None:
        if record.to not in self.left or self.number_of(record.to) is not None:
            raise Inconsistent(_("this returns to a line that was never abandoned"), record)
        line = self.line_to(record.to)
        self._take_back(line[0].n - 1)
        self.moves += line
        self._undone.clear()

    def _take_back(self, kept: int) -> list[MoveRecord]:
        moves = self.moves[kept:]
        self.left |= {move.hash: (self.hash_at(move.n - 1), move) for move in moves}
        self._draws.subtract(move.source for move in self.moves[kept : self._counted])
        self._counted = min(self._counted, kept)
        del self.moves[kept:]
        del self._states[kept + 1 :]
        return moves

    def draws_from(self, source: str) -> int:
        """How many of the moves that stand were drawn from a source of chance."""
        for move in self.moves[self._counted :]:
            self._draws[move.source] += 1
        self._counted = len(self.moves)
        return self._draws[source]

    def stands(self, move: MoveRecord) -> bool:
        return move.n <= len(self.moves) and self.moves[move.n - 1].hash == move.hash

    def line_to(self, position: str) -> list[MoveRecord]:
        """The moves that lead to an abandoned position, from where they leave those that stand."""
        line = []
        while (found := self.left.get(position)) and not self.stands(found[1]):
            position = found[0]
            line.append(found[1])
        return line[::-1]

    @property
    def half_amended_from(self) -> int | None:
        """The place among the records of an amendment whose end is missing."""
        return self._amendment.start if len(self.records) < self._amendment.stop else None

    def _remark(self, record: Any) -> None:
        if self.number_of(record.at) is None:
            raise Inconsistent(_("this record is about a move that is not in the game"), record)
        if isinstance(record, RulesChanged):
            self.rules = record.rules
        elif isinstance(record, Reopened):
            self.declared = None
        elif isinstance(record, DeclaredResult):
            if not {*record.winners, record.seat or 1} <= set(self.game.seats):
                raise Inconsistent(_("this result names a seat that nobody has"), record)
            if len(record.scores) not in (0, len(self.game.seats)):
                raise Inconsistent(_("this result has no score for each seat"), record)
            self.declared = record
        elif isinstance(record, Handover):
            self._hand_over(record)

    def _hand_over(self, record: Handover) -> None:
        players = dict(enumerate(self.players, 1))
        if record.seat not in players or players[record.seat].kind != "person":
            raise Inconsistent(_("this hands over a seat in which no person sits"), record)
        players[record.seat] = Player(players[record.seat].name, "bot", record.bot)
        self.players = (*players.values(),)
        self._handovers += (record,)

    @property
    def handovers(self) -> list[tuple[int, Handover]]:
        """Each with the standing move after which it holds, even if its own was taken back."""
        return [(self._leaves_at(record.at), record) for record in self._handovers]

    def _leaves_at(self, position: str) -> int:
        left = self.line_to(position)
        return left[0].n - 1 if left else self.number_of(position) or 0

    @property
    def counted_last(self) -> list[int]:
        """Whoever resigned comes last, however well their bot does. Partners share one result."""
        if not self._handovers or self.game.cooperative or self.game.teams:
            return []
        return sorted(record.seat for record in self._handovers)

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
        try:
            return read_events(
                self.game, self.header.setup, self.header.rules, self.game.empty_table
            )
        except Unreadable as error:
            raise Inconsistent(
                _("the set-up cannot be read: {error}", error=error), self.header
            ) from None

    def require_position(self, n: int) -> None:
        """Refuses a number that is neither a standing move's nor 0."""
        if not 0 <= n <= len(self.moves):
            raise BadInput(
                _("there is no move {n}: the last is move {last}", n=n, last=len(self.moves))
            )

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
            reason = _(
                "its events do not fit the position ({kind}: {error})",
                kind=type(error).__name__,
                error=error,
            )
            raise Inconsistent(reason, line) from error

    @property
    def state(self) -> Any:
        states, n = self._states, len(self.moves)
        return states[n] if n < len(states) else self.state_at(n)

    @property
    def result(self) -> Result | None:
        """The verdict: how the game ended, by the rules or by a declaration from outside them."""
        return (result := self._ending) and self.as_counted(result)

    @property
    def places(self) -> tuple[int, ...]:
        """The finishing order, such as 1, 2, 2, 4, if more of it is known than who won."""
        return self.places_in(result) if (result := self._ending) else ()

    @property
    def _ending(self) -> Result | None:
        return self.declared.result if self.declared else self.result_by_rules

    def as_counted(self, result: Result) -> Result:
        """An ending in which those who had resigned do not win."""
        if not self.counted_last or result.kind == "nobody":
            return result
        first = (seat for seat, place in enumerate(self.places_in(result), 1) if place == 1)
        return Result("win", tuple(first), result.scores)

    def places_in(self, result: Result) -> tuple[int, ...]:
        if not (last := self.counted_last) or result.kind == "nobody":
            return result.places
        before = result.places or [1 + (seat not in result.winners) for seat in self.game.seats]
        ranks = [(True, 0) if n in last else (False, place) for n, place in enumerate(before, 1)]
        return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)

    @property
    def result_by_rules(self) -> Result | None:
        events = self.moves[-1].events if self.moves else ()
        return events[-1] if events and isinstance(events[-1], Result) else None

    @property
    def teams(self) -> Teams:
        """The game's teams. A result from before it had any may part them, and then has none."""
        teams, result = self.game.teams, self.result
        return () if result and parts_partners(teams, result.winners, result.scores) else teams

    @property
    def names(self) -> Names:
        return {**_shown(*[player.name for player in self.header.players])}


@remembered
def _shown(*names: str) -> Names:
    return {
        seat: _("Player {seat}", seat=seat) if name == unnamed(seat) else printable(name)
        for seat, name in enumerate(names, 1)
    }


def _require_listed(game: AnyGame, events: Sequence[Event]) -> None:
    for event in events:
        if type(event) not in (*game.event_types, Result):
            raise BadInput(
                _(
                    "a log cannot hold this move: {kind} is missing from the `event_types` "
                    "of {name}",
                    kind=type(event).__name__,
                    name=game.name,
                )
            )


def unnamed(seat: int) -> str:
    """What a log calls a person who gave no name, in every language."""
    return f"Player {seat}"
