"""Plays a log again by today's rules, and finds the first record that they would not produce."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal

from eventcore.errors import Refusal
from eventcore.log.crash import Crashed, checked_step
from eventcore.log.fields import Difference, differences
from eventcore.log.history import History
from eventcore.log.records import Header, Hint, MoveRecord, Played, Record, Redo, Undo
from eventcore.log.undo import check_policy
from eventcore.rules import chance
from eventcore.rules.values import CHANCE, Event, Move

Kind = Literal[
    "illegal move", "different events", "wrong draw", "broken invariant", "crash", "broken policy"
]


class Divergence(Exception):
    """Where a log and today's rules part. `differences` run from recorded to expected."""

    record: Header | Record
    before: History
    """The log up to, and without, `record`."""

    def __init__(
        self,
        kind: Kind,
        reason: str,
        differences: Sequence[Difference] = (),
        crashed: Crashed | None = None,
    ) -> None:
        super().__init__(kind, reason)
        self.kind = kind
        self.reason = reason
        self.differences = differences
        self.crashed = crashed

    @property
    def where(self) -> str:
        if isinstance(self.record, Played):
            return f"move {self.record.n} '{self.record.move}'"
        if isinstance(self.record, Header):
            return "the set-up"
        return f"the {self.record.__struct_config__.tag} after move {len(self.before.moves)}"

    def __str__(self) -> str:
        return f"{self.kind} at {self.where}: {self.reason}"


def first_divergence(history: History) -> Divergence | None:
    """Checks every record in the order written, undone moves too."""
    referee = _Referee(History(history.game, history.header))
    record: Header | Record = history.header
    try:
        referee.check_set_up()
        for record in history.records:
            referee.check(record)
    except Divergence as divergence:
        divergence.record, divergence.before = record, referee.history
        return divergence
    return None


class _Referee:
    def __init__(self, history: History) -> None:
        self.history = history
        self.game = history.game
        self.header = history.header
        self.draws: Counter[str | None] = Counter()

    def check_set_up(self) -> None:
        try:
            found = differences(self.header.setup, self.game.set_up(), "setup")
            broken = None if found else next(self.game.broken_invariants(self.history.state), None)
        except Exception as error:
            crashed = Crashed("rules", error.__cause__ or error)  # type: ignore[arg-type]
            raise Divergence("crash", str(crashed), crashed=crashed) from None
        if found:
            raise Divergence("different events", "today's rules lay another table", found)
        if broken:
            raise Divergence("broken invariant", broken)

    def check(self, record: Record) -> None:
        history, state = self.history, None
        if isinstance(record, Played | Undo | Redo) and history.declared:
            raise Divergence("illegal move", "a result had been declared")
        if isinstance(record, Played):
            state = self._check_move(record)
            self.draws[record.source] += 1
        elif isinstance(record, Undo):
            self.draws.subtract(move.source for move in self._check_undo(record))
        elif isinstance(record, Redo) and history.redoable:
            self.draws.update(move.source for move in history.redoable[1])
        elif isinstance(record, Hint) and not self.header.hints:
            raise Divergence("broken policy", "hints are off in this game")
        history.add(record, state)

    def _check_move(self, record: MoveRecord) -> Any:
        state = self.history.state
        move = self.game.moves_by_text.get(record.move)
        if move is None:
            raise Divergence("illegal move", "this game has no such move")
        if state.result:
            raise Divergence("illegal move", "the game was over")
        try:
            events, after = checked_step(self.game, state, move)
        except Refusal as refusal:
            raise Divergence("illegal move", f"{refusal} ({refusal.rule})") from None
        except Crashed as crashed:
            if crashed.stage == "invariant":
                raise Divergence("broken invariant", str(crashed.error), crashed=crashed) from None
            raise Divergence("crash", str(crashed), crashed=crashed) from None
        mover = self.game.to_move(state)
        if record.by != (mover or "chance"):
            found = differences(record.by, mover or "chance", "by")
            raise Divergence("illegal move", "it was somebody else's move", found)
        if mover == CHANCE or record.source is not None:
            self._check_draw(record, move, state)
        if events != record.events:
            reason = "today's rules give other events" + self._harm(state, record.events)
            raise Divergence(
                "different events", reason, differences(record.events, events, "events")
            )
        return after

    def _check_draw(self, record: MoveRecord, move: Move, state: Any) -> None:
        odds = self.game.odds(state) if record.by == "chance" else None
        if not odds or odds.source != record.source:
            found = differences(record.source, odds and odds.source, "source")
            raise Divergence("wrong draw", "it names another source", found)
        # A fork may change the seed, and then holds the draws that it inherited as typed ones.
        is_inherited = self.header.origin is not None and record.n <= self.header.origin.moves
        if record.how == "seeded" or (self.header.chance == "seeded" and not is_inherited):
            drawn = chance.draw(odds, self.header.seed, self.draws[odds.source])
            if drawn != move:
                found = differences(record.move, str(drawn), "move")
                raise Divergence("wrong draw", "the seed gives another outcome", found)

    def _check_undo(self, record: Undo) -> Sequence[MoveRecord]:
        taken_back = self.history.moves[self.history.number_of(record.to) :]
        try:
            # Each undo is judged alone, because logs exist in which that was all that was asked.
            check_policy(self.header.undo, taken_back)
        except Refusal as refusal:
            raise Divergence("broken policy", str(refusal)) from None
        draws = sum(move.by == "chance" for move in taken_back)
        if found := differences(record.draws, draws, "draws"):
            raise Divergence("broken policy", "it miscounts the draws that had been seen", found)
        return taken_back

    def _harm(self, state: Any, events: Sequence[Event]) -> str:
        """What is wrong with recorded events in themselves, as the end of a sentence."""
        try:
            broken = next(self.game.broken_invariants(self.game.fold(state, events)), None)
        except Exception:
            return ", and the recorded ones do not fit the position"
        return f", and the recorded ones break the invariant '{broken}'" if broken else ""
