"""Correcting an earlier move, and playing what followed it again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from eventcore.errors import AmbiguousMove, Refusal, UnknownMove
from eventcore.language import _
from eventcore.log.crash import Crashed
from eventcore.log.history import History
from eventcore.log.records import Header, How, MoveRecord, Note
from eventcore.log.sides import side_of
from eventcore.log.undo import check_own, is_revealing, moves_kept, require_no_declared_result
from eventcore.play.endless import MAX_MOVES, endless
from eventcore.play.match import MAX_NOTE, Match
from eventcore.rules.notation import local_text, not_a_move
from eventcore.rules.values import CHANCE
from eventcore.text import storable


class Obstacle(Struct, frozen=True):
    """The first move that cannot be played again."""

    move: MoveRecord
    refusal: Refusal

    def explain(self, history: History) -> str:
        # Whoever corrects one move may not have seen those that followed.
        seen = side_of(history, None).moves[self.move.n - 1]
        return _(
            "move {n}, '{move}', could no longer be played: {reason}",
            n=self.move.n,
            move=local_text(history.game, seen.move),
            reason=self.refusal,
        )


def amend(
    match: Match,
    n: int,
    moves: Sequence[str],
    *,
    seat: int | None = None,
    reason: str = "",
    drop_rest: bool = False,
) -> Obstacle | None:
    """Puts `moves` in place of move `n`, as one commit. With `drop_rest`, returns where it ends.

    An organiser's `reason` is the one way past the undo policy. A `seat` may neither change, make
    nor drop another person's move.
    """
    history, reason = match.history, storable(reason.strip(), "the reason", MAX_NOTE)
    if not 1 <= n <= len(history.moves):
        last = len(history.moves)
        raise Refusal("no-such-move", _.later("the moves go from 1 to {last}", last=last))
    require_no_declared_result(history)
    if history.moves[n - 1].how in ("seeded", "bot"):
        raise Refusal("not-typed", _.later("nobody typed move {n}", n=n))
    check_own(history, [history.moves[n - 1]], seat)
    if not reason:
        moves_kept(history, n - 1)
    # The undo says how many records follow it, so they are counted on a draft first.
    draft, correction = match.draft(), _Correction(n, moves, seat, reason)
    try:
        obstacle = correction.make(draft, follows=0)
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
    return obstacle


class _Correction(Struct, frozen=True):
    n: int
    moves: Sequence[str]
    seat: int | None
    reason: str

    def make(self, match: Match, follows: int) -> Obstacle | None:
        notes = notes_by_position(match.history)
        old, *later = match.take_back(self.n - 1, follows, self.reason)
        with _showing_no_hand(match, self.moves[0], is_own=old.by == self.seat):
            match.play_as("typed", self.moves[0], CHANCE if old.by == "chance" else old.by)
        for move in self.moves[1:]:
            self._insert(match, move)
        copy_notes(match, notes, old)
        for record in later:
            if obstacle := self._repeat(match, record):
                return obstacle
            copy_notes(match, notes, record)
        _draw(match)
        return None

    def _insert(self, match: Match, move: str) -> None:
        _draw(match)
        if refusal := self._against_peeking(match.history):
            raise refusal
        waiting = match.waiting
        if self.seat and waiting and not {self.seat, CHANCE} & {*waiting}:
            raise _to_move_instead(match.history, waiting[0])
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
        new = history.moves[self.n - 1 :]
        if any(move.how == "seeded" or is_revealing(history.game, move) for move in new):
            reason = _.later("safe undo lets nothing follow a new draw or reveal")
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
    game, seat = match.game, CHANCE if record.by == "chance" else record.by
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
