"""Correcting an earlier move, and playing what followed it again."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from eventcore.errors import AmbiguousMove, Refusal, UnknownMove
from eventcore.log.crash import Crashed
from eventcore.log.history import History
from eventcore.log.records import Header, How, MoveRecord, Note
from eventcore.log.remarks import MAX_NOTE
from eventcore.log.sides import Numbering, is_still_secret, side_of
from eventcore.log.undo import (
    check_own,
    is_revealing,
    moves_kept,
    require_no_declared_result,
    take_back,
)
from eventcore.play.endless import MAX_MOVES, endless
from eventcore.play.match import Match
from eventcore.play.verify import judged_otherwise
from eventcore.rules.game import AnyGame
from eventcore.rules.notation import local_text, not_a_move
from eventcore.rules.values import CHANCE
from eventcore.safe_text import storable
from eventcore.translation import _


class Obstacle(Struct, frozen=True):
    """The first move that cannot be played again."""

    move: MoveRecord
    refusal: Refusal

    def explain(self, history: History) -> str:
        # Whoever corrects one move may not have seen those that followed.
        numbering = Numbering.shown(history, None)
        if not numbering.is_seen(self.move.n):
            return _("a hidden move could no longer be played")
        seen = side_of(history, None).moves[numbering.on_side(self.move.n) - 1]
        why = _(
            "move {n}, '{move}', could no longer be played: {reason}",
            n=seen.n,
            move=local_text(history.game, seen.move),
            reason=self.refusal,
        )
        if self.move.n in judged_otherwise(history):
            return _("{why} (the rules have changed since it was played)", why=why)
        return why


class Amendment(Struct, frozen=True):
    """The moves numbered `old` gave way to `new`. From an `obstacle` on, the rest was dropped."""

    old: range
    new: range
    before: History
    after: History
    obstacle: Obstacle | None

    @property
    def repeated(self) -> range:
        """The moves that were played again, by their old numbers."""
        end = self.obstacle.move.n if self.obstacle else len(self.before.moves) + 1
        return range(self.old.stop, end)


def numbers_in(text: str) -> range | None:
    """The moves that `12` or `29-30` names."""
    if found := re.fullmatch(r"([0-9]{1,9})(?:[-\u2013]([0-9]{1,9}))?", text.strip()):
        return range(int(found[1]), int(found[2] or found[1]) + 1) or None
    return None


def may_amend(history: History, by: int | str, seat: int | None) -> bool:
    """Whether the secrets let `seat`, or for None the host, try other moves for the mover `by`.

    Whether another move or draw could have been made tells what is in a hand.
    """
    return seat in (None, by) or not is_still_secret(history)


def require_may_amend(history: History, by: int | str, seat: int | None) -> None:
    if not may_amend(history, by, seat):
        reason = _.later(
            "while the game has secrets, you can amend only your own moves; "
            "the host can amend a draw with `eventcore amend`"
        )
        raise Refusal("not-your-move", reason)


def amend(
    match: Match,
    numbers: range,
    moves: Sequence[str],
    *,
    seat: int | None = None,
    reason: str = "",
    drop_rest: bool = False,
) -> Amendment:
    """Puts `moves`, which commas may part, in place of those with these `numbers`, as one commit.

    An organiser's `reason` is the one way past the undo policy. A `seat` may neither change, make
    nor drop another person's move.
    """
    history, reason = (
        match.history.copy(),
        storable(reason.strip(), _.later("the reason"), MAX_NOTE),
    )
    n, last = numbers.start, len(history.moves)
    if n < 1 or numbers[-1] > last:
        raise Refusal("no-such-move", _.later("the moves go from 1 to {last}", last=last))
    require_no_declared_result(history)
    replaced, shown = history.moves[n - 1 : numbers[-1]], Numbering.shown(history, seat).on_side
    for move in replaced:
        # A seeded draw may go with the move that called for it.
        if move.how == "bot" or (move.how == "seeded" and move.n == n):
            raise Refusal("not-typed", _.later("nobody typed move {n}", n=shown(move.n)))
    check_own(history, replaced, seat)
    if any(move.by == "chance" and move.how != "seeded" for move in replaced):
        require_may_amend(history, "chance", seat)
    if not reason:
        moves_kept(history, n - 1)
    # The undo says how many records follow it, so they are counted on a draft first.
    draft, correction = (
        match.draft(),
        _Correction(numbers, _parted(match.game, moves), seat, reason),
    )
    try:
        new, obstacle = correction.make(draft, follows=0)
    except Crashed as crashed:
        # The log cannot hold a crash in a position that it never reached.
        why = _.later(
            "the corrected game meets a bug ({error}); to record it, "
            "use `fork --at {at}` and play the moves there",
            error=crashed.for_players_of(history),
            at=n - 1,
        )
        raise Refusal("amendment-crashes", why) from crashed
    if obstacle and not drop_rest:
        raise Refusal("amendment-illegal", obstacle.explain(history))
    if obstacle:
        check_own(history, history.moves[obstacle.move.n - 1 :], seat)
    is_same = [each.move for each in draft.history.moves] == [each.move for each in history.moves]
    # To refuse it would confirm a guess at a hidden move, and leave no trace.
    if is_same and not history.game.has_secrets:
        raise Refusal("no-change", _.later("that is what move {n} already is", n=n))
    correction.make(match, follows=len(draft.history.records) - len(history.records) - 1)
    return Amendment(numbers, new, history, match.history, obstacle)


def _parted(game: AnyGame, texts: Sequence[str]) -> list[str]:
    parts = (
        part
        for text in texts
        for part in ([text] if text in game.moves_by_text else text.split(","))
    )
    return [part.strip() for part in parts if part.strip()] or [""]


class _Correction(Struct, frozen=True):
    numbers: range
    moves: Sequence[str]
    seat: int | None
    reason: str

    def make(self, match: Match, follows: int) -> tuple[range, Obstacle | None]:
        """Returns the new moves' numbers, and what stopped those after them."""
        notes, n = notes_by_position(match.history), self.numbers.start
        taken_back = take_back(match.history, n - 1, follows, self.reason)
        old = taken_back[0]
        with _showing_no_hand(match, self.moves[0], is_own=old.by == self.seat):
            match.play_as("typed", self.moves[0], old.mover)
        for move in self.moves[1:]:
            self._insert(match, move)
        new = range(n, len(match.history.moves) + 1)
        for record in taken_back[: len(self.numbers)]:
            copy_notes(match, notes, record)
        for record in taken_back[len(self.numbers) :]:
            if obstacle := self._repeat(match, record):
                return new, obstacle
            copy_notes(match, notes, record)
        _draw(match)
        return new, None

    def _insert(self, match: Match, move: str) -> None:
        _draw(match)
        if refusal := self._against_peeking(match.history):
            raise refusal
        waiting = match.waiting
        if self.seat and waiting and not {self.seat, CHANCE} & {*waiting}:
            raise _to_move_instead(match.history, waiting[0])
        if CHANCE in waiting:
            require_may_amend(match.history, "chance", self.seat)
        with _showing_no_hand(match, move, is_own=self.seat in waiting):
            match.play(move, seat=self.seat if self.seat in waiting else None)

    def _repeat(self, match: Match, record: MoveRecord) -> Obstacle | None:
        header, played = match.history.header, len(match.history.moves)
        if record.by != "chance" or header.chance == "manual":
            _draw(match)
        # A fork holds the draws that it inherited as typed ones. Any other is the seed's.
        elif not (record.how == "typed" and header.origin and played < header.origin.moves):
            if match.to_move == CHANCE:
                match.step()
            return None
        if refusal := self._against_peeking(match.history):
            return Obstacle(record, refusal)
        return play_again(match, record, record.how)

    def _against_peeking(self, history: History) -> Refusal | None:
        """Whether one more move is legal would tell what came up, and a refusal leaves no trace."""
        if self.reason or history.header.undo != "safe":
            return None
        new = history.moves[self.numbers.start - 1 :]
        if any(move.how == "seeded" or is_revealing(history.game, move) for move in new):
            reason = _.later("with safe undo, a correction cannot go on past a new draw or reveal")
            return Refusal("undo-past-reveal", reason)
        return None


@contextmanager
def _showing_no_hand(match: Match, typed: str, *, is_own: bool) -> Iterator[None]:
    """A guess at what was meant is made from the mover's legal moves."""
    try:
        yield
    except (AmbiguousMove, UnknownMove):
        if is_own or not match.game.has_secrets:
            raise
        raise not_a_move(typed) from None


def _draw(match: Match) -> None:
    for _move in range(MAX_MOVES):
        if match.to_move != CHANCE or match.waits_for_person:
            return
        match.step()
    raise endless(MAX_MOVES)


def play_again(match: Match, record: MoveRecord, how: How) -> Obstacle | None:
    """The same move by the same mover, with whatever follows from it now."""
    game, seat = match.game, record.mover
    if (mover := match.to_move) is not None and seat not in match.waiting:
        return Obstacle(record, _to_move_instead(match.history, mover))
    if record.move not in game.moves_by_text:
        return Obstacle(record, Refusal("unknown-move", _.later("there is no such move")))
    try:
        match.play_as(how, record.move, seat)
    except Refusal as refusal:
        if game.has_secrets and not match.result:
            # The rules speak to the mover, perhaps of a hand, and somebody else is listening.
            return Obstacle(record, Refusal("not-legal", _.later("that cannot be played now")))
        return Obstacle(record, refusal)
    return None


def _to_move_instead(history: History, mover: int) -> Refusal:
    name = history.names[mover] if mover else _("chance")
    return Refusal("not-your-move", _.later("{name} would be to move", name=name))


def notes_by_position(history: History) -> dict[str, list[Note]]:
    notes: dict[str, list[Note]] = {}
    for record in history.records:
        if isinstance(record, Note):
            notes.setdefault(record.at, []).append(record)
    return notes


def copy_notes(match: Match, notes: dict[str, list[Note]], old: MoveRecord | Header) -> None:
    for note in notes.get(old.hash, ()):
        match.history.append(replace(note, at=match.history.position))
