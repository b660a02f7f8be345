"""The undo policies: how far back a player may go."""

from collections.abc import Sequence

from eventcore.errors import Refusal
from eventcore.language import _
from eventcore.log.history import History
from eventcore.log.records import MoveRecord
from eventcore.rules.game import AnyGame
from eventcore.rules.rules import has_secrets
from eventcore.rules.values import Result


def moves_kept(history: History, to: int | None = None, seat: int | None = None) -> int:
    """How many moves stand after an undo to move `to`, or to before the last typed move."""
    moves = history.moves
    require_no_declared_result(history)
    if history.header.undo == "off":
        raise _undo_is_off()
    if to is None:
        to = next((move.n - 1 for move in reversed(moves) if move.how == "typed"), None)
        if to is None:
            raise Refusal("nothing-to-undo", _.later("nobody has typed a move to take back"))
    elif not 0 <= to < len(moves):
        reason = _.later("move {to} is not before the last one, move {n}", to=to, n=len(moves))
        raise Refusal("nothing-to-undo", reason)
    check_own(history, moves[to:], seat)
    # Judged together with the undos just before it, or small steps would go anywhere.
    check_policy(history, [*moves[to:], *history.taken_back])
    return to


def require_no_declared_result(history: History) -> None:
    if history.declared:
        raise Refusal("result-declared", _.later("a declared result is final"))


def check_own(history: History, moves: Sequence[MoveRecord], seat: int | None) -> None:
    """A seat may take back, or restore, no other person's move. Manual draws are everybody's."""
    for move in moves:
        if seat and move.how == "typed" and move.by != "chance" and move.by != seat:
            reason = _.later("move {n} is {name}'s", n=move.n, name=history.names[move.by])
            raise Refusal("not-your-move", reason)


def can_undo(history: History) -> bool:
    try:
        moves_kept(history)
    except Refusal:
        return False
    return True


def check_policy(history: History, taken_back: Sequence[MoveRecord]) -> None:
    policy, game = history.header.undo, history.game
    if policy == "off":
        raise _undo_is_off()
    if policy == "safe" and taken_back:
        _check_safe(taken_back)
        if any(is_revealing(game, move) for move in taken_back):
            raise Refusal("undo-past-reveal", _.later("safe undo stops at what has been revealed"))


def is_revealing(game: AnyGame, move: MoveRecord) -> bool:
    # Once a game is over, anybody may look at all of it.
    telling: tuple[type, ...] = (*game.reveals, Result) if has_secrets(game) else ()
    return any(isinstance(event, telling) for event in move.events)


def _undo_is_off() -> Refusal:
    return Refusal("undo-off", _.later("undo is off in this game"))


def _check_safe(taken_back: Sequence[MoveRecord]) -> None:
    """Safe undo reveals nothing and costs nobody else a move."""
    first, *rest = taken_back
    is_manual_draw = first.by == "chance" and first.how == "typed"
    if is_manual_draw and all(move.how == "automatic" for move in rest):
        return
    if any(move.by == "chance" for move in taken_back):
        raise Refusal("undo-past-draw", _.later("safe undo stops at a draw that has been seen"))
    if any(move.by != first.by or move.how == "bot" for move in taken_back):
        raise Refusal("undo-past-player", _.later("safe undo stops at another player's move"))
