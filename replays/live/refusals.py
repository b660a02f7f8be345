"""Refusals as whole sentences, which say what could be done instead."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from eventcore import AtOnce, Match, Move, Refusal, shell
from eventcore.errors import AmbiguousMove, UnknownMove
from eventcore.log.records import MoveRecord
from eventcore.present.narration import choices
from eventcore.rules.notation import not_a_move, parse_move, seat_and_move
from eventcore.rules.rules import has_secrets
from replays.catalogue import _


class Explained(Refusal):
    """A refusal whose reason is already a whole sentence."""


def play_typed(match: Match, typed: Move | str, seat: int | None = None) -> MoveRecord:
    """Plays a person's move. A refusal names the rule, and what could be done instead."""
    is_named = seat is not None
    if isinstance(typed, str) and not is_named and isinstance(match.game, AtOnce):
        seat, typed = seat_and_move(typed)
    mover = match.person_to_move if seat is None else seat
    legal, move = () if mover is None else match.legal_for(mover), None
    try:
        move = parse_move(match.game, legal, typed) if isinstance(typed, str) else typed
        return match.play(move, seat=mover)
    except Refusal as refusal:
        # Whoever names no seat may be anybody, and a list of moves may show a hand.
        offered = legal if is_named or not has_secrets(match.game) else ()
        # So may a guess at what was meant.
        may_guess = offered or move or not (mover and has_secrets(match.game))
        told = refusal if may_guess else not_a_move(str(typed))
        raise Explained(told.rule, _explain(match, str(typed), move, told, offered)) from None


def _explain(
    match: Match, typed: str, move: Move | None, refusal: Refusal, legal: Sequence[Move]
) -> str:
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
    if has_said_enough or not legal:
        return text
    return f"{text} {choices(match.history, legal)}"


@contextmanager
def attempting(what: str, ways_out: Mapping[str, str] | None = None) -> Iterator[None]:
    """Turns a refusal's reason into a whole sentence, and adds the way out for its rule."""
    try:
        yield
    except Explained:
        raise
    except Refusal as refusal:
        way_out = (ways_out or {}).get(refusal.rule, "")
        raise Explained(refusal.rule, f"{_cannot(what, refusal)} {way_out}".rstrip()) from None


def ways_to_correct(command: str, log: Path) -> dict[str, str]:
    """They name whole commands, because the prompt has no flags."""
    organiser = _("An organiser can, with `eventcore {command} --reason TEXT`.", command=command)
    policies = ("undo-off", "undo-past-draw", "undo-past-player", "undo-past-reveal")
    return dict.fromkeys(policies, organiser) | {
        "amendment-illegal": _(
            "To make the rest fit, give several moves, or replace several with a range such as "
            "12-13. To keep only the moves up to there, use `eventcore amend --drop-rest`."
        ),
        "result-declared": _(
            "An organiser can take it back first, with `{command}`.",
            command=shell.join(["eventcore", "result", str(log), "none"]),
        ),
    }


def _cannot(what: str, refusal: Refusal) -> str:
    text = _("You can't {attempt}: {reason}.", attempt=what, reason=refusal)
    return text.removesuffix(".") if text.endswith("?.") else text
