"""Correcting an earlier move, and playing what followed it again."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from eventcore.errors import Refusal
from eventcore.language import _
from eventcore.log.history import History
from eventcore.log.records import Header, How, MoveRecord, Note
from eventcore.log.sides import side_of
from eventcore.log.undo import moves_kept, require_no_declared_result
from eventcore.play.endless import MAX_MOVES, endless
from eventcore.play.match import MAX_NOTE, Match
from eventcore.rules.notation import local_text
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
    match: Match, n: int, moves: Sequence[str], *, reason: str = "", drop_rest: bool = False
) -> Obstacle | None:
    """Puts `moves` in place of move `n`, as one commit. With `drop_rest`, returns where it ends.

    An organiser's `reason` is the one way past the undo policy.
    """
    history, reason = match.history, storable(reason.strip(), "the reason", MAX_NOTE)
    if not 1 <= n <= len(history.moves):
        last = len(history.moves)
        raise Refusal("no-such-move", _.later("the moves go from 1 to {last}", last=last))
    require_no_declared_result(history)
    if history.moves[n - 1].how in ("seeded", "bot"):
        raise Refusal("not-typed", _.later("nobody typed move {n}", n=n))
    if not reason:
        moves_kept(history, n - 1)
    # The undo says how many records follow it, so they are counted on a draft first.
    draft = match.draft()
    obstacle = _replace(draft, n, moves, 0, reason)
    if obstacle and not drop_rest:
        raise Refusal("amendment-illegal", obstacle.explain(history))
    is_same = [each.move for each in draft.history.moves] == [each.move for each in history.moves]
    # To refuse it would confirm a guess at a hidden move, and leave no trace.
    if is_same and not history.game.has_secrets:
        raise Refusal("no-change", _.later("that is what move {n} already is", n=n))
    _replace(match, n, moves, len(draft.history.records) - len(history.records) - 1, reason)
    return obstacle


def _replace(
    match: Match, n: int, moves: Sequence[str], follows: int, reason: str
) -> Obstacle | None:
    notes = notes_by_position(match.history)
    old, *later = match.take_back(n - 1, follows, reason)
    match.play_as("typed", moves[0], CHANCE if old.by == "chance" else old.by)
    for move in moves[1:]:
        _draw(match)
        match.play(move)
    copy_notes(match, notes, old)
    origin = match.history.header.origin
    for record in later:
        # A fork holds the draws that it inherited as typed ones, and only there may it.
        is_inherited = record.how == "typed" and origin and len(match.history.moves) < origin.moves
        is_the_seeds = record.by == "chance" and match.history.header.chance == "seeded"
        if is_the_seeds and not is_inherited:
            if match.to_move == CHANCE:
                match.step()
        else:
            if not is_the_seeds:
                _draw(match)
            if obstacle := play_again(match, record, record.how):
                return obstacle
        copy_notes(match, notes, record)
    _draw(match)
    return None


def _draw(match: Match) -> None:
    for _move in range(MAX_MOVES):
        if match.to_move != CHANCE or match.waits_for_person:
            return
        match.step()
    raise endless(MAX_MOVES)


def play_again(match: Match, record: MoveRecord, how: How) -> Obstacle | None:
    """The same move by the same mover, with whatever follows from it now."""
    mover, names = match.to_move, match.history.names
    try:
        seat = CHANCE if record.by == "chance" else record.by
        if mover is not None and seat not in match.waiting:
            now = names[mover] if mover else _("chance")
            raise Refusal("not-your-move", _.later("{name} would be to move", name=now))
        if record.move not in match.game.moves_by_text:
            raise Refusal("unknown-move", _.later("there is no such move"))
        match.play_as(how, record.move, seat)
    except Refusal as refusal:
        return Obstacle(record, refusal)
    return None


def notes_by_position(history: History) -> dict[str, list[Note]]:
    notes: dict[str, list[Note]] = {}
    for record in history.records:
        if isinstance(record, Note):
            notes.setdefault(record.at, []).append(record)
    return notes


def copy_notes(match: Match, notes: dict[str, list[Note]], old: MoveRecord | Header) -> None:
    for note in notes.get(old.hash, ()):
        match.history.append(replace(note, at=match.history.position))
