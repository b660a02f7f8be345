"""The words for a change to the game: before it is asked for, while it is asked, and afterwards.

`seat` is whose side the reader has seen.
"""

from collections.abc import Sequence
from itertools import takewhile

from cli.catalogue import _
from cli.shared import messages
from cli.shared.protocol import OpenQuestion
from cli.web.questions import Question, new_moves
from cli.web.rights import is_asked
from cli.web.table import Viewer
from eventcore import SPECTATOR, History
from eventcore.log.records import MoveRecord, Undo
from eventcore.log.sides import holds_secrets, seen_line
from eventcore.play.amending import Obstacle
from eventcore.present import narration, story
from eventcore.translation import all_of
from replays.live.correction import Correction


def forecast(question: Question, whole: History, seat: int) -> str:
    assert question.correction
    said = [_amendment(question, whole, seat), _later_moves(question.correction, seat)]
    if question.correction.choices:
        said[1] = _("To keep the later turns, choose how that turn went on.")
    elif question.asked:
        names = _names(whole, question)
        said.append(
            _.plural("{names} must agree.", "{names} must agree.", len(question.asked), names=names)
        )
    return " ".join(filter(None, said))


def open_question(question: Question, whole: History, viewer: Viewer) -> OpenQuestion:
    assert question.asker
    seat, first = viewer.seat or SPECTATOR, question.moves[0]
    moves, new = _seen(whole, question.moves, seat), _proposed(question, whole, seat)
    people = {"asker": whole.names[question.asker], "others": _names(whole, question)}
    warning = _warning(question, whole)
    listed = [narration.who_did(whole, move) for move in moves]
    lost, gained = _seen(whole, [first], seat), new[:1]
    if question.correction:
        text = _("{asker} asks {others} to amend a move:", **people)
        listed = [f"{_when(whole, first, viewer)} {_amendment(question, whole, seat)}".strip()]
        warning = f"{_later_moves(question.correction, seat)} {warning}".strip()
    elif question.do == "redo":
        text, lost, gained = _("{asker} asks {others} to restore:", **people), [], lost
    else:
        text = _("{asker} asks {others} to take back:", **people)
    return OpenQuestion(
        question.id,
        question.do,
        question.asker,
        text,
        listed or [_("something hidden")],
        warning,
        is_for_you=is_asked(viewer, question),
        n=viewer.numbering(whole).on_side(first.n - 1),
        old=lost[0].move if lost else None,
        new=gained[0].move if gained else None,
    )


def changed(before: History | None, whole: History, seat: int, by: str) -> str:
    """What was undone or amended since `before`. It reads the log, so it covers other programs."""
    lost: Sequence[MoveRecord] = ()
    if before and before.header.hash == whole.header.hash:
        lost = [*takewhile(lambda move: not whole.stands(move), reversed(before.moves))][::-1]
        news = whole.records[len(before.records) :]
        is_amended = any(isinstance(record, Undo) and record.follows for record in news)
        if lost and is_amended and (new := whole.moves[lost[0].n - 1 :]):
            return _amended(whole, _seen(whole, lost, seat), _seen(whole, new, seat), by)
    if not lost and whole.redoable and whole.redoable[0] is whole.records[-1]:
        lost = whole.redoable[1]  # This viewer was not yet here, or was never sent the moves.
    is_news = lost and seen_line(whole, lost, seat)
    return messages.undone(whole, lost, seat, by) if is_news else ""


def _amended(whole: History, old: Sequence[MoveRecord], new: Sequence[MoveRecord], by: str) -> str:
    if not (old and new):
        return _("A hidden move was amended.") if old or new else ""
    moves = {"new": _said(whole, new[:1]), "old": _said(whole, old[:1])}
    if by:
        told = _("{name} amended a move: {new} in place of {old}.", name=by, **moves)
    else:
        told = _("Amended: {new} in place of {old}.", **moves)
    if (fewer := len(old) - len(new)) <= 0:
        return told
    return f"{told} " + _.plural(
        "The game is a move shorter.", "The game is {n} moves shorter.", fewer
    )


def _amendment(question: Question, whole: History, seat: int) -> str:
    assert question.correction
    replaced = question.moves[: len(question.correction.draft.old)]
    old = [move for move in _seen(whole, replaced, seat) if move.how != "seeded"]
    new = [*_proposed(question, whole, seat)]
    while len(old) > 1 and len(new) > 1 and old[-1].move == new[-1].move:
        del old[-1], new[-1]  # Both turns end in the same way.
    return _(
        "{new} in place of {old}.",
        new=_said(whole, new) if new else _("Another move"),
        old=_said(whole, old),
    )


def _when(whole: History, move: MoveRecord, viewer: Viewer) -> str:
    """Whose turn a move was in and how long ago, counted on the viewer's own side."""
    if not _seen(whole, [move], viewer.seat or SPECTATOR):
        return ""
    seen, n = viewer.side_of(whole), viewer.numbering(whole).on_side(move.n)
    turns = [*takewhile(lambda turn: turn.last >= n, story.backwards(seen))]
    # A turn that has only just begun has no move yet, and so is not in the story.
    has_new_turn = any(type(event) is seen.game.turn_event for event in seen.moves[-1].events)
    if not (ago := len(turns) - 1 + has_new_turn):
        return _("In this turn ({who}):", who=turns[-1].who)
    return _.plural("One turn ago ({who}):", "{n} turns ago ({who}):", ago, who=turns[-1].who)


def _proposed(question: Question, whole: History, seat: int) -> Sequence[MoveRecord]:
    """A move that may never be played could tell the others what is in a hand."""
    is_secret = holds_secrets(whole) and question.asker not in (None, seat)
    return () if is_secret else new_moves(question.correction)


def _later_moves(correction: Correction, seat: int) -> str:
    draft = correction.draft
    later = len(draft.before.moves) + 1 - draft.old.stop
    if not later and not holds_secrets(draft.before):
        return ""
    if not correction.is_foreseeable:
        return _("Any later moves are played again as far as they fit, and the rest are dropped.")
    if not draft.obstacle:
        return _.plural("The later move is kept.", "All {n} later moves are kept.", later)
    return _.plural(
        "The last move is dropped, because {why}.",
        "The last {n} moves are dropped, because {why}.",
        later - len(draft.repeated),
        why=_why_not(draft.obstacle, draft.before, seat),
    )


def _why_not(obstacle: Obstacle, whole: History, seat: int) -> str:
    """The rules' reason speaks to that move's player as "you", so it would mislead another."""
    move = obstacle.move
    said = _(
        "move {n} ({move}) could no longer be played", n=move.n, move=narration.who_did(whole, move)
    )
    return f"{said}: {obstacle.refusal}" if seat in (SPECTATOR, move.by) else said


def _warning(question: Question, whole: History) -> str:
    if whole.result:
        return _("The game is over, so a player may have saved its log, and know every draw.")
    if not question.has_shown:
        return ""
    if whole.game.has_secrets:
        return _("A draw or a secret has been seen since then, and cannot be hidden again.")
    if any(move.by == "chance" for move in [*question.moves, *whole.taken_back]):
        return _("Everybody has seen what chance brought since then.")
    return _("Everybody has seen how the game would end.")


def _seen(whole: History, moves: Sequence[MoveRecord], seat: int) -> Sequence[MoveRecord]:
    return seen_line(whole, moves, seat) if moves and holds_secrets(whole) else moves


def _said(whole: History, moves: Sequence[MoveRecord]) -> str:
    words = ", ".join(narration.in_words(whole.game, move.move) for move in moves)
    return _("\u201c{words}\u201d", words=words) if words else _("something hidden")


def _names(whole: History, question: Question) -> str:
    return all_of([whole.names[seat] for seat in sorted(question.asked)])
