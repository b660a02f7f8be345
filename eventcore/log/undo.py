"""Taking moves back and restoring them, and the policies that say how far a player may go."""

from collections.abc import Sequence

from eventcore.errors import Refusal
from eventcore.log.abandoned import abandoned_line
from eventcore.log.header import now
from eventcore.log.history import History
from eventcore.log.records import MoveRecord, Redo, Return, Undo
from eventcore.log.remarks import MAX_NOTE
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Result
from eventcore.safe_text import storable
from eventcore.translation import _


def take_back(
    history: History, kept: int, follows: int = 0, reason: str = ""
) -> Sequence[MoveRecord]:
    """Undoes and returns all but the first `kept` moves. The caller has checked the policy."""
    moves = history.moves[kept:]
    draws = sum(move.by == "chance" for move in moves)
    history.append(Undo(history.hash_at(kept), draws, follows, reason, time=now()))
    return moves


def next_redo(history: History) -> tuple[Undo, Sequence[MoveRecord]]:
    """The undo that a redo would reverse, and its moves. It refuses if there can be no redo."""
    require_no_declared_result(history)
    if not history.redoable:
        raise Refusal("nothing-to-redo", _.later("there is nothing to redo"))
    return history.redoable


def redo(history: History, seat: int | None = None) -> Sequence[MoveRecord]:
    undo, moves = next_redo(history)
    check_own(history, moves, seat)
    history.append(Redo(undo.hash, time=now()))
    return moves


def return_to(
    history: History, number: int, seat: int | None = None, reason: str = ""
) -> Sequence[MoveRecord]:
    """Makes an abandoned line stand again, and returns its moves.

    An organiser who gives a `reason` is not bound by the undo policy.
    """
    line = abandoned_line(history, number)
    reason, kept = storable(reason.strip(), _.later("the reason"), MAX_NOTE), line[0].n - 1
    require_no_declared_result(history)
    leaving = history.moves[kept:]
    if leaving and not reason:
        moves_kept(history, kept, seat)
    check_own(history, [*leaving, *line], seat)
    if leaving and reason:
        take_back(history, kept, follows=1, reason=reason)
    history.append(Return(line[-1].hash, time=now()))
    return line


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
            name = history.names[move.by]
            reason = _.later("move {n} is {name}'s", n=move.n, name=name)
            if history.game.has_secrets:  # Its number would count the moves that were not seen.
                reason = _.later("one of those moves is {name}'s", name=name)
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
    telling: tuple[type, ...] = (*game.reveals, Result) if game.has_secrets else ()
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
