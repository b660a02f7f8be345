"""Plays what a person typed, and the moves that follow it without being asked for."""

from collections.abc import Sequence
from typing import Final

from eventcore import CHANCE, AtOnce, BadInput, Crashed, Match, Move, Refusal
from eventcore.log.records import MoveRecord
from eventcore.play import turns
from eventcore.rules.notation import not_a_move, parse_move, seat_and_move
from replays.catalogue import _
from replays.live.refusals import Explained, explain_move
from replays.live.request import Request

MOST_FOLLOWING: Final = 20
"""The most draws and formalities that are saved together with the move before them."""


def play_typed(match: Match, request: Request, typed: Move | str) -> MoveRecord:
    """Plays a person's move. A refusal names the rule, and what could be done instead."""
    seat = request.mover_in(match)
    is_named = seat is not None
    if isinstance(typed, str) and not is_named and isinstance(match.game, AtOnce):
        seat, typed = seat_and_move(typed)
    mover = move = None
    legal: Sequence[Move] = ()
    try:
        mover = turns.person_for(match.history, seat)
        legal = match.legal_for(mover)
        move = parse_move(match.game, legal, typed) if isinstance(typed, str) else typed
        return match.play_as("typed", move, mover)
    except Refusal as refusal:
        # Whoever names no seat could be anybody, and a list of moves could show them a hand.
        offered = legal if is_named or not match.game.has_secrets else ()
        # So could a guess at what was meant.
        may_guess = offered or move or not (mover and match.game.has_secrets)
        told = refusal if may_guess else not_a_move(str(typed))
        raise Explained(told.rule, explain_move(match, str(typed), move, told, offered)) from None


def play_each(match: Match, request: Request, moves: Sequence[str]) -> Refusal | None:
    """Plays the moves, each with the draws and bots' moves after it.

    A refusal is raised, so that none of them is saved. But it tells something of the draws, bots'
    moves and secrets that came before it, so trying moves would be a way to look ahead. After any
    of those, unless undo is free, the refusal is returned instead, and the earlier moves stand.
    """
    history, before = match.history, len(match.history.moves)
    match.advance()
    for n, move in enumerate(moves, 1):
        try:
            play_typed(match, request, move)
        except Refusal as refusal:
            if history.header.undo != "free" and any(
                history.game.has_secrets or each.how in ("seeded", "bot")
                for each in history.moves[before:]
            ):
                which = _(
                    "That was move {n} of {all}; what was played before it stands.",
                    n=n,
                    all=len(moves),
                )
                return Explained(refusal.rule, f"{refusal} {which}")
            if len(moves) == 1:
                raise
            which = _("That was move {n} of {all}; none was played.", n=n, all=len(moves))
            raise Explained(refusal.rule, f"{refusal} {which}") from None
        match.advance()
    return None


def play_what_follows(match: Match) -> None:
    """Makes the seeded draws and the formalities that are due.

    It leaves bots alone, since they may be slow. If anything fails it plays nothing, so that the
    person's move still stands and the failure is met later, by itself.
    """
    played = match.history.copy()
    try:
        for _step in range(MOST_FOLLOWING):
            if turns.program_to_move(match.history) == CHANCE:
                match.step()
            elif not play_formality(match):
                return
    except (Crashed, BadInput, Refusal):
        match.go_on_from(played)


def play_formality(match: Match) -> MoveRecord | None:
    with match.watching("rules"):
        move = turns.formality_due(match.history)
    return None if move is None else match.play(move, "automatic")
