"""The orders that mean the same for a log whether it is being played or replayed."""

from collections.abc import Callable
from functools import reduce
from typing import Final

from cli import saved
from cli.catalogue import _
from cli.shared import messages
from cli.shared.reporting import what_to_send
from cli.terminal.output import warn
from cli.terminal.playing.tables.table import Order, Outcome, Table
from eventcore import History, Refusal
from eventcore.log.sides import holds_secrets
from eventcore.log.undo import can_undo
from replays.live import LiveGame, Request
from replays.live.correction import Correction
from replays.live.refusals import attempting, why_not_fork

DROP_THE_REST: Final = _.later("Type yes to drop the moves from there on: ")


def offered(whole: History) -> frozenset[str]:
    may_undo = can_undo(whole)
    works = {
        "hint": whole.header.hints and not whole.result,
        "undo": may_undo,
        "amend": may_undo,
        "redo": bool(whole.redoable),
        "return": bool(whole.left and not whole.declared),
        "note": True,
        "fork": not why_not_fork(whole),
        "rematch": bool(whole.result),
    }
    return frozenset(word for word in works if works[word])


def carry_out(
    live: LiveGame,
    order: Order,
    request: Request,
    sit_at: Callable[[LiveGame], Table],
    *,
    may_ask: bool,
) -> Outcome:
    """`sit_at` makes the table for a new game."""
    seat = request.seat
    match order.word:
        case "hint":
            from eventcore.coach.commentary import hinted

            best = live.hint(request)
            return Outcome(hinted(live.history, best), advised=best[0].move)
        case "undo":
            moves = live.undo(request, order.n)
            return Outcome([messages.undone(live.history, moves, seat)])
        case "redo":
            moves = live.redo(request, order.n)
            return Outcome([messages.redone(live.history, moves, seat)])
        case "amend":
            return _amend(live, order, request, may_ask)
        case "correct":
            return _correct(live, order, request)
        case "note":
            live.note(request, order.text, order.n)
            n = request.numbering(live.history).last if order.n is None else order.n
            advice = what_to_send(live.history, live.path, seat)
            return Outcome([_("Noted at move {n}.", n=n), advice])
        case "fork":
            n = len(live.history.moves) if order.n is None else order.n
            fork = live.fork(n, saved.new_log(live.history.game.name), warn)
            said = _(
                "This is a copy up to move {n}. The original stays in {log}", n=n, log=live.path
            )
            return Outcome([said], table=sit_at(fork))
        case "rematch":
            return Outcome(table=sit_at(live.rematch(saved.new_log(live.history.game.name), warn)))
    raise ValueError(order.word)


def _amend(live: LiveGame, order: Order, request: Request, may_ask: bool) -> Outcome:
    try:
        done = live.amend(request, order.moves, order.text.split("\n"), drop_rest=order.is_sure)
    except Refusal as refusal:
        if may_ask and refusal.rule == "amendment-illegal":
            return Outcome([str(refusal)], str(DROP_THE_REST))
        raise
    return Outcome(live.render(lambda: [" ".join(messages.amended(done, request.seat))]))


def _correct(live: LiveGame, order: Order, request: Request) -> Outcome:
    whole, n = live.history, order.moves[0]
    picked = [whole.game.moves_by_text.get(text) for text in order.text.splitlines()]
    if holds_secrets(whole) or not all(picked):
        return _amend(live, order, request, may_ask=True)
    first, *rest = filter(None, picked)
    with attempting(_("amend move {n}", n=n)):
        request.check(whole)
        correction = reduce(Correction.then, rest, Correction.of(whole, n, first))
    draft = correction.draft
    if draft.obstacle and not order.is_sure:
        why = _("After that, {why}.", why=draft.obstacle.explain(whole))
        return Outcome([why], str(DROP_THE_REST), choices=correction.choices)
    done = live.amend(request, draft.old, correction.moves, drop_rest=True)
    return Outcome(live.render(lambda: [" ".join(messages.amended(done, request.seat))]))
