"""What `play` and the step-at-a-time commands both say."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cli.catalogue import _
from cli.terminal.board import choices
from eventcore import Crashed, History, Match, Move, Refusal
from eventcore.errors import AmbiguousMove, UnknownMove
from eventcore.log.records import MoveRecord
from eventcore.present import narration
from eventcore.rules.notation import local_text, parse_move


def play_typed(match: Match, typed: Move | str) -> MoveRecord:
    """Plays a person's move. A refusal names the rule, and what could be done instead."""
    move = None
    try:
        move = parse_move(match.game, match.legal, typed) if isinstance(typed, str) else typed
        return match.play(move)
    except Refusal as refusal:
        raise Refusal(refusal.rule, _explain(match, str(typed), move, refusal)) from None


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
    except Refusal as refusal:
        raise Refusal(refusal.rule, _cannot(what, refusal)) from None


def _cannot(what: str, refusal: Refusal) -> str:
    return _("You can't {attempt}: {reason}.", attempt=what, reason=refusal)


def undo(match: Match, to: int | None = None) -> str:
    with attempting(_("undo")):
        moves = match.undo(to)
    text = _("Took back {moves}.", moves=_span(match.history, moves))
    if any(move.how == "seeded" for move in moves):
        return text + " " + _("A draw has been seen, and the same one will come again.")
    if any(move.by == "chance" for move in moves[1:]):
        return text + " " + _("A draw has been seen.")
    return text


def redo(match: Match) -> str:
    with attempting(_("redo")):
        moves = match.redo()
    return _("Restored {moves}.", moves=_span(match.history, moves))


def _span(history: History, moves: Sequence[MoveRecord]) -> str:
    first = _(
        "'{move}' ({name})",
        move=narration.move_text(history, moves[0]),
        name=narration.mover(history, moves[0]),
    )
    if len(moves) == 1:
        return first
    return _.plural(
        "{first} and the move after it",
        "{first} and the {n} moves after it",
        len(moves) - 1,
        first=first,
    )


def hint(match: Match) -> str:
    from eventcore.coach import hints

    with attempting(_("have a hint")):
        best = hints.hint(match)
    moves = ", ".join(f"{local_text(match.game, move)} {score:.0%}" for move, score in best)
    return _("Estimated chances of winning, with draws shared: {moves}.", moves=moves)


def crash(crashed: Crashed, log: Path) -> str:
    return _(
        "This is a bug, not your fault ({error}). No move is lost. "
        "Please send {log} to the game's maintainers. To go on: {command}",
        error=crashed,
        log=log,
        command=resume_command(log),
    )


def resume_command(log: Path) -> str:
    return f"eventcore play {shlex.quote(str(log))}"
