"""An undo, a redo or an amendment is a `Question`, and is made once nobody is left to ask."""

from functools import partial
from typing import Final

from msgspec.structs import replace

from cli.catalogue import _
from cli.shared import messages
from cli.shared.protocol import Done, ViewerRequest
from cli.web.frames import asking
from cli.web.frames.past import alternatives
from cli.web.frames.steps import offer
from cli.web.questions import Question
from cli.web.rights import has_left, is_asked, is_only_the_organisers
from cli.web.table import ServedTable, Viewer, in_thread
from eventcore import SPECTATOR, History, Refusal
from eventcore.log.undo import moves_kept, next_redo
from eventcore.rules.notation import parse_move
from replays.live import Request
from replays.live.correction import Correction
from replays.live.refusals import attempting

MOST_CHOICES: Final = 12
"""In one correction, each of which is worked out afresh."""


async def propose(
    asked: ViewerRequest, request: Request, viewer: Viewer, table: ServedTable
) -> str:
    """Makes the change at once, unless others must agree first."""
    whole = table.live.history
    question = await in_thread(partial(_question, asked, request, viewer, whole))
    if not question.asked:
        return await _make(question, whole, viewer, table)
    if not question.is_open(table.live.history):
        raise Refusal("stale-position", _("The game has moved on since you saw it."))
    if not (table.question and table.question.is_open(table.live.history)):
        table.question = question
        table.announce()
    elif table.question.wish != question.wish:
        # It would take the other's place under the finger of somebody who is about to agree.
        raise Refusal("not-now", _("Another question must first be answered or withdrawn."))
    return ""


def forecast(asked: ViewerRequest, request: Request, viewer: Viewer, whole: History) -> Done:
    """What an amendment would do, and how its turn could go on if it has to."""
    question = _question(asked, request, viewer, whole)
    assert question.correction
    choices, after = question.correction.choices, question.correction.draft.after
    text = asking.forecast(question, whole, viewer.seat or SPECTATOR)
    return Done(text, offer(after, len(after.moves), choices) if choices else None)


async def answer(asked: ViewerRequest, viewer: Viewer, table: ServedTable) -> str:
    """Everybody who is asked must agree, and any of them may refuse. The asker may withdraw."""
    whole, question, agrees = table.live.history, table.question, asked.do == "agree"
    withdraws = question and viewer.seat == question.asker and not agrees
    if not (question and question.is_open(whole) and (withdraws or is_asked(viewer, question))):
        raise Refusal("not-asked", _("Nobody is waiting for your answer."))
    if asked.text not in ("", question.id):
        raise Refusal("stale-position", _("The question has changed since you saw it."))
    if agrees and not viewer.is_host and (left := question.asked - {viewer.seat}):
        table.question = replace(question, asked=left)
        table.announce()
        return ""
    try:
        return await _make(question, whole, viewer, table) if agrees else ""
    finally:
        # Only now: a question that goes while its position stays tells the asker "no".
        if table.question is question:
            table.question = None
        table.announce()


def _question(asked: ViewerRequest, request: Request, viewer: Viewer, whole: History) -> Question:
    """It refuses whatever the game's undo policy would, so that nobody is asked in vain."""
    if is_only_the_organisers(viewer, whole):
        raise Refusal("not-allowed", _("Only the organiser can reopen a tournament's game."))
    if has_left(viewer, whole):
        raise Refusal("not-allowed", _("You have resigned, so you cannot change the game."))
    asker, shown = None if viewer.is_host else viewer.seat, viewer.numbering(whole)
    what = {"undo": _("undo"), "redo": _("redo")}.get(asked.do, _("amend that move"))
    with attempting(what):
        request.check(whole)
        if asked.do == "redo":
            return Question.of(whole, "redo", asker, next_redo(whole)[1])
        if asked.do == "undo":
            if asked.n is not None and not 0 <= asked.n < shown.last:
                raise Refusal("nothing-to-undo", _("there is no such earlier position"))
            to = None if asked.n is None else shown.in_whole(asked.n + 1) - 1
            return Question.of(whole, "undo", asker, whole.moves[moves_kept(whole, to) :])
        correction = _correction(viewer, whole, asked.n or 0, asked.text)
        moves = whole.moves[correction.draft.old.start - 1 :]
        return Question.of(whole, "amend", asker, moves, correction)


def _correction(viewer: Viewer, whole: History, n: int, text: str) -> Correction:
    """`text` is a move in place of move `n`, and on further lines the rest of its turn.

    Each must be among those that the viewer was offered, so that trying one finds nothing out.
    """
    game, seen = whole.game, viewer.side_of(whole)
    if not (choices := alternatives(viewer, seen, n)):
        raise Refusal("not-typed", _("there is no other move that you could choose there"))
    correction = None
    for typed in text.split("\n", MOST_CHOICES):
        if (move := parse_move(game, choices, typed)) not in choices:
            raise Refusal("not-legal", _("that could not be played there"))
        if correction:
            correction = correction.then(move)
        else:
            correction = Correction.of(whole, viewer.numbering(whole).in_whole(n), move)
        choices = correction.choices
    assert correction
    return correction


async def _make(question: Question, whole: History, viewer: Viewer, table: ServedTable) -> str:
    """Changes anybody's moves, but only in the position that was judged."""
    live, request = table.live, Request(position=whole.position, counts_unseen=True)
    if question.do == "redo":
        return messages.redone(whole, await in_thread(partial(live.redo, request)), viewer.seat)
    async with table.changing(question.asker):
        if correction := question.correction:
            table.has_moved_last = True
            numbers = correction.draft.old
            done = await in_thread(
                lambda: live.amend(request, numbers, correction.moves, drop_rest=True)
            )
            by = table.changer(done.after, viewer)
            return asking.changed(whole, done.after, viewer.seat or SPECTATOR, by)
        moves = await in_thread(partial(live.undo, request, question.moves[0].n - 1))
        return messages.undone(whole, moves, viewer.seat, table.changer(live.history, viewer))
