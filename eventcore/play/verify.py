"""Plays a log again by today's rules, and finds the first record that they would not produce."""

from collections.abc import Sequence
from typing import Any, Final, Literal

from eventcore.errors import Refusal
from eventcore.log.crash import Crashed
from eventcore.log.fields import Difference, differences
from eventcore.log.history import History, Inconsistent
from eventcore.log.records import (
    Header,
    Hint,
    MoveRecord,
    Played,
    Record,
    Redo,
    Return,
    RulesChanged,
    Undo,
)
from eventcore.log.renamed import is_next_draw, next_draw
from eventcore.log.sides import holds_secrets
from eventcore.log.undo import check_policy
from eventcore.play.step import checked_step
from eventcore.rules.values import CHANCE, Event, Move
from eventcore.translation import Phrase, _

Kind = Literal[
    "illegal move",
    "different events",
    "wrong draw",
    "broken invariant",
    "crash",
    "broken policy",
    "newer rules",
]


_KINDS: Final[dict[Kind, Phrase]] = {
    "illegal move": _.later("illegal move"),
    "different events": _.later("different events"),
    "wrong draw": _.later("wrong draw"),
    "broken invariant": _.later("broken invariant"),
    "crash": _.later("crash"),
    "broken policy": _.later("broken policy"),
    "newer rules": _.later("newer rules"),
}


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
            return _("move {n} '{move}'", n=self.record.n, move=self.record.move)
        if isinstance(self.record, Header):
            return _("the set-up")
        return _(
            "the {tag} after move {n}",
            tag=self.record.__struct_config__.tag,
            n=len(self.before.moves),
        )

    def __str__(self) -> str:
        return _(
            "{kind} at {where}: {why}", kind=_KINDS[self.kind], where=self.where, why=self.reason
        )

    def is_secret_in(self, history: History) -> bool:
        """The move, the reason and the differences may each name a hidden card."""
        return holds_secrets(history) and self.kind not in ("broken policy", "newer rules")

    def for_players_of(self, history: History) -> str:
        if not self.is_secret_in(history):
            return str(self)
        where = _("move {n}", n=self.record.n) if isinstance(self.record, Played) else self.where
        return _(
            "{kind} at {where}; `eventcore verify --all` says more, and shows secrets",
            kind=_KINDS[self.kind],
            where=where,
        )


def first_divergence(
    history: History, excused: list[Divergence] | None = None
) -> Divergence | None:
    """Checks every record in the order written, undone moves too.

    Moves that were kept as played may differ from today's rules, and are only added to `excused`.
    """
    referee = _Referee(History(history.game, history.header))
    kept = kept_as_played(history)
    for place, record in enumerate([history.header, *history.records]):
        try:
            referee.check(record, is_todays=place >= kept)
        except Divergence as divergence:
            divergence.record, divergence.before = record, referee.history
            if place >= kept or divergence.kind in ("broken policy", "newer rules"):
                return divergence
            if excused is not None:
                excused.append(divergence)
            if not isinstance(record, Header):
                referee.history.add(record)
    return None


def kept_as_played(history: History) -> int:
    """How many lines, with the header, came before the game last went on as it was played."""
    places = enumerate(history.records, 1)
    return max(
        (n for n, each in places if isinstance(each, RulesChanged) and each.as_played), default=0
    )


def judged_otherwise(history: History) -> list[int]:
    """The standing moves to which today's rules, in the stored position, give another outcome."""
    referee, found = _Referee(History(history.game, history.header)), []
    for move in history.moves:
        try:
            referee.check(move, is_todays=False)
        except Divergence as divergence:
            if divergence.kind in ("illegal move", "different events", "wrong draw"):
                found.append(move.n)
            referee.history.add(move)
    return found


def why_it_cannot_go_on(history: History) -> str | None:
    """What is wrong with the stored position by today's rules."""
    game = history.game
    try:
        for name in game.broken_invariants(history.state):
            return _("the position breaks the invariant '{name}'", name=name)
        if not history.result and not game.legal(history.state):
            return _("the game is not over, and no move is legal")
    except Exception as error:
        crashed = Crashed("rules", error).for_players_of(history)
        return _("the rules fail on the position ({crashed})", crashed=crashed)
    return None


class _Referee:
    def __init__(self, history: History) -> None:
        self.history = history
        self.game = history.game
        self.header = history.header

    def _check_set_up(self) -> None:
        try:
            found = differences(self.history.setup_events, self.game.set_up(), "setup")
            broken = None if found else next(self.game.broken_invariants(self.history.state), None)
        except Exception as error:
            crashed = Crashed("rules", error.__cause__ or error)  # type: ignore[arg-type]
            raise Divergence("crash", str(crashed), crashed=crashed) from None
        if found:
            raise Divergence("different events", _("today's rules lay another table"), found)
        if broken:
            raise Divergence("broken invariant", broken)

    def check(self, record: Header | Record, *, is_todays: bool) -> None:
        history, state = self.history, None
        if isinstance(record, Header | RulesChanged) and record.rules > self.game.rules_version:
            reason = _(
                "it needs version {needed} of the rules of {game}, and this is {today}; upgrade",
                needed=record.rules,
                game=self.game.name,
                today=self.game.rules_version,
            )
            raise Divergence("newer rules", reason)
        if self.header.side is not None and self.game.has_secrets:
            return None if isinstance(record, Header) else history.add(record)
        if isinstance(record, Header):
            return self._check_set_up()
        if isinstance(record, Played | Undo | Redo | Return) and history.declared:
            raise Divergence("illegal move", _("a result had been declared"))
        if isinstance(record, Played):
            state = self._check_move(record)
        elif isinstance(record, Undo):
            self._check_undo(record)
        elif isinstance(record, Return):
            self._check_policy(history.moves[history.line_to(record.to)[0].n - 1 :])
        elif isinstance(record, Hint) and not self.header.hints:
            raise Divergence("broken policy", _("hints are off in this game"))
        elif isinstance(record, RulesChanged) and record.as_played and is_todays:
            self._check_position()
        return history.add(record, state)

    def _check_move(self, record: MoveRecord) -> Any:
        try:
            state = self.history.state
        except Inconsistent as error:
            raise Divergence("different events", _("before it, {error}", error=error)) from None
        move = self.game.moves_by_text.get(record.move)
        if move is None:
            why = _("this game has no such move; if it was renamed, the game needs `older_text`")
            raise Divergence("illegal move", why)
        if state.result:
            raise Divergence("illegal move", _("the game was over"))
        mover = self.game.to_move(state)
        if record.by != "chance" and record.by in self.game.waiting(state):
            mover = record.by
        try:
            step = checked_step(self.game, state, move, mover)
        except Refusal as refusal:
            raise Divergence("illegal move", f"{refusal} ({refusal.rule})") from None
        except Crashed as crashed:
            if crashed.stage == "invariant":
                raise Divergence("broken invariant", str(crashed.error), crashed=crashed) from None
            raise Divergence("crash", str(crashed), crashed=crashed) from None
        if record.by != (mover or "chance"):
            found = differences(record.by, mover or "chance", "by")
            raise Divergence("illegal move", _("it was somebody else's move"), found)
        if mover == CHANCE or record.source is not None:
            self._check_draw(record, move, state)
        if step.events != record.events:
            reason = _("today's rules give other events") + self._harm(state, record.events)
            raise Divergence(
                "different events", reason, differences(record.events, step.events, "events")
            )
        return step.state

    def _check_draw(self, record: MoveRecord, move: Move, state: Any) -> None:
        odds = self.game.odds(state) if record.by == "chance" else None
        if not odds or odds.source != record.source:
            found = differences(record.source, odds and odds.source, "source")
            raise Divergence("wrong draw", _("it names another source"), found)
        if self.header.side is not None:
            return
        # A fork may change the seed, and then holds the draws that it inherited as typed ones.
        is_inherited = self.header.origin is not None and record.n <= self.header.origin.moves
        is_seeded = record.how == "seeded" or (self.header.chance == "seeded" and not is_inherited)
        if is_seeded and not is_next_draw(self.history, odds, move):
            found = differences(record.move, str(next_draw(self.history, odds)), "move")
            raise Divergence("wrong draw", _("the seed gives another outcome"), found)

    def _check_position(self) -> None:
        if fault := why_it_cannot_go_on(self.history):
            raise Divergence("broken invariant", fault)

    def _check_policy(self, taken_back: Sequence[MoveRecord]) -> None:
        try:
            # Each undo is judged alone, because logs exist in which that was all that was asked.
            if taken_back:
                check_policy(self.history, taken_back)
        except Refusal as refusal:
            raise Divergence("broken policy", str(refusal)) from None

    def _check_undo(self, record: Undo) -> None:
        taken_back = self.history.moves[self.history.number_of(record.to) :]
        if not record.reason:
            self._check_policy(taken_back)
        draws = sum(move.by == "chance" for move in taken_back)
        if found := differences(record.draws, draws, "draws"):
            raise Divergence("broken policy", _("it miscounts the draws that had been seen"), found)

    def _harm(self, state: Any, events: Sequence[Event]) -> str:
        """What is wrong with recorded events in themselves, as the end of a sentence."""
        try:
            broken = next(self.game.broken_invariants(self.game.fold(state, events)), None)
        except Exception:
            return _(", and the recorded ones do not fit the position")
        return (
            _(", and the recorded ones break the invariant '{broken}'", broken=broken)
            if broken
            else ""
        )
