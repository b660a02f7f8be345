"""Refusals as whole sentences, which say what could be done instead."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from eventcore import History, Match, Move, Refusal, shell
from eventcore.errors import AmbiguousMove, UnknownMove
from eventcore.log.sides import is_still_secret
from eventcore.present.narration import choices
from replays.catalogue import _


class Explained(Refusal):
    """A refusal whose reason is already a whole sentence."""


def explain_move(
    match: Match, typed: str, move: Move | None, refusal: Refusal, legal: Sequence[Move]
) -> str:
    """Says why what was typed is refused, and offers the `legal` moves."""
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
    """Advice for each rule that can refuse a correction. It names whole commands, with flags."""
    organiser = _("An organiser can, with `eventcore {command} --reason TEXT`.", command=command)
    policies = ("undo-off", "undo-past-draw", "undo-past-player", "undo-past-reveal")
    return dict.fromkeys(policies, organiser) | {
        "amendment-illegal": _(
            "To make the rest fit, give several moves, or replace several with a range such as "
            "12-13."
        ),
        "result-declared": _(
            "An organiser can take it back first, with `{command}`.",
            command=shell.join(["eventcore", "result", str(log), "none"]),
        ),
    }


def why_not_fork(whole: History) -> Refusal | None:
    """A copy has the same luck and the same deal, so it could be used to look ahead."""
    is_open = whole.result or (whole.header.undo == "free" and not whole.header.tournament)
    if is_open and not is_still_secret(whole):
        return None
    return Refusal("unfinished", _.later("a copy would show what is still hidden or to come"))


def _cannot(what: str, refusal: Refusal) -> str:
    text = _("You can't {attempt}: {reason}.", attempt=what, reason=refusal)
    return text.removesuffix(".") if text.endswith("?.") else text
