"""Refusals as whole sentences, which say what could be done instead."""

from collections.abc import Iterator
from contextlib import contextmanager

from eventcore import Match, Move, Refusal
from eventcore.errors import AmbiguousMove, UnknownMove
from eventcore.log.records import MoveRecord
from eventcore.present.narration import choices
from eventcore.rules.notation import parse_move
from replays.catalogue import _


class Explained(Refusal):
    """A refusal whose reason is already a whole sentence."""


def play_typed(match: Match, typed: Move | str) -> MoveRecord:
    """Plays a person's move. A refusal names the rule, and what could be done instead."""
    move = None
    try:
        move = parse_move(match.game, match.legal, typed) if isinstance(typed, str) else typed
        return match.play(move)
    except Refusal as refusal:
        raise Explained(refusal.rule, _explain(match, str(typed), move, refusal)) from None


def _explain(match: Match, typed: str, move: Move | None, refusal: Refusal) -> str:
    if move is None:
        reason = str(refusal)
        text = reason if reason.endswith("?") else reason + "."
    elif len(typed.split()) < len(str(move).split()):
        # The rest of the move was a guess, and is not put in the player's mouth.
        text = _cannot(_("play '{move}'", move=typed.strip()), refusal)
    else:
        text = _cannot(match.game.attempt(move), refusal)
    has_said_enough = isinstance(refusal, AmbiguousMove) or (
        isinstance(refusal, UnknownMove) and text.endswith("?")
    )
    if has_said_enough or not match.waits_for_person:
        return text
    return f"{text} {choices(match.history, match.legal)}"


@contextmanager
def attempting(what: str) -> Iterator[None]:
    """Turns a refusal's reason into a whole sentence."""
    try:
        yield
    except Explained:
        raise
    except Refusal as refusal:
        raise Explained(refusal.rule, _cannot(what, refusal)) from None


def _cannot(what: str, refusal: Refusal) -> str:
    return _("You can't {attempt}: {reason}.", attempt=what, reason=refusal)
