"""What `play` and the step-at-a-time commands both say."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from cli.catalogue import _
from eventcore import SPECTATOR, Crashed, History, Move
from eventcore.log.fields import differences
from eventcore.log.records import MoveRecord
from eventcore.log.sides import seen_move, side_of
from eventcore.present import narration
from eventcore.rules.notation import local_text
from replays.live import Amendment


def undone(history: History, moves: Sequence[MoveRecord], seat: int | None) -> str:
    text = _("Took back {moves}.", moves=_span(history, moves, seat))
    if any(move.how == "seeded" for move in moves):
        return text + " " + _("A draw has been seen, and the same one will come again.")
    if any(move.by == "chance" for move in moves[1:]):
        return text + " " + _("A draw has been seen.")
    return text


def redone(history: History, moves: Sequence[MoveRecord], seat: int | None) -> str:
    return _("Restored {moves}.", moves=_span(history, moves, seat))


def amended(done: Amendment, seat: int | None) -> Iterator[str]:
    """What was corrected, and what that changed in the position."""
    before, after, n = side_of(done.before, seat), side_of(done.after, seat), done.n
    yield _(
        "Move {n} is now '{new}' in place of '{old}', and what followed was played again.",
        n=n,
        new=narration.move_text(after, after.moves[n - 1]),
        old=narration.move_text(before, before.moves[n - 1]),
    )
    if done.obstacle:
        yield _("The rest was dropped, because {why}.", why=done.obstacle.explain(before))
    changes = differences(before.game.view(before.state), after.game.view(after.state))
    yield _("What changed:") if changes else _("The position is the same.")
    yield from (f"  {each.field}: {each.first} -> {each.second}" for each in changes)


def _span(history: History, moves: Sequence[MoveRecord], seat: int | None) -> str:
    game, before = history.game, history.state_at(moves[0].n - 1)
    first = _(
        "'{move}' ({name})",
        move=narration.move_text(history, seen_move(game, before, moves[0], seat or SPECTATOR)),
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


def hinted(history: History, best: Sequence[tuple[Move, float]]) -> str:
    moves = ", ".join(f"{local_text(history.game, move)} {score:.0%}" for move, score in best)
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
