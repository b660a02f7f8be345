"""The undo policies: how far back a player may go."""

from collections.abc import Sequence

from eventcore.errors import Refusal
from eventcore.language import _
from eventcore.log.history import History
from eventcore.log.records import MoveRecord


def moves_kept(history: History, to: int | None) -> int:
    """How many moves stand after an undo to move `to`, or to before the last typed move."""
    moves = history.moves
    if history.header.undo == "off":
        raise Refusal("undo-off", _.later("undo is off in this game"))
    if to is None:
        to = next((move.n - 1 for move in reversed(moves) if move.how == "typed"), None)
        if to is None:
            raise Refusal("nothing-to-undo", _.later("nobody has typed a move to take back"))
    elif not 0 <= to < len(moves):
        reason = _.later("move {to} is not before the last one, move {n}", to=to, n=len(moves))
        raise Refusal("nothing-to-undo", reason)
    if history.header.undo == "safe":
        check_safe(moves[to:])
    return to


def check_safe(taken_back: Sequence[MoveRecord]) -> None:
    """Safe undo reveals nothing and costs nobody else a move."""
    first, *rest = taken_back
    is_manual_draw = first.by == "chance" and first.how == "typed"
    if is_manual_draw and all(move.how == "automatic" for move in rest):
        return
    if any(move.by == "chance" for move in taken_back):
        raise Refusal("undo-past-draw", _.later("safe undo stops at a draw that has been seen"))
    if any(move.by != first.by or move.how == "bot" for move in taken_back):
        raise Refusal("undo-past-player", _.later("safe undo stops at another player's move"))
