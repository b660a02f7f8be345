"""Helps a board show a move before it is played."""

from eventcore.rules.rules import Rules
from eventcore.rules.values import Move, S


def foreseen(rules: Rules[S], state: S, move: Move | None) -> S:
    """The position as a legal move would leave it, before any draw. With no move, it is `state`."""
    try:
        return rules.fold(state, rules.decide(state, move)) if move else state
    except Exception:  # A fault in the rules is recorded, as theirs, when the move is played.
        return state
