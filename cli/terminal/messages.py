"""What `play` and the step-at-a-time commands both say."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final

from cli.catalogue import _
from eventcore import SPECTATOR, Crashed, History, Refusal, shell
from eventcore.log.abandoned import abandoned_lines
from eventcore.log.fields import differences
from eventcore.log.records import MoveRecord
from eventcore.log.sides import seen_move, side_of
from eventcore.log.undo import moves_kept
from eventcore.play.verify import judged_otherwise
from eventcore.present import narration
from replays.live import Amendment

MOST_NAMED: Final = 10


def undone(history: History, moves: Sequence[MoveRecord], seat: int | None) -> str:
    text = _("Took back {moves}.", moves=_span(history, moves, seat))
    if any(move.how == "seeded" for move in moves):
        return text + " " + _("A draw has been seen, and the same one will come again.")
    if any(move.by == "chance" for move in moves[1:]):
        return text + " " + _("A draw has been seen.")
    return text


def redone(history: History, moves: Sequence[MoveRecord], seat: int | None) -> str:
    return _("Restored {moves}.", moves=_span(history, moves, seat))


def trying(original: History, fork: History, n: int) -> str:
    return _(
        "In this copy of the game, move {n} ({name}) is {new} in place of {old}.",
        n=n,
        name=narration.mover(fork, fork.moves[n - 1]),
        new=_quoted(fork, n),
        old=_quoted(original, n),
    )


def amended(done: Amendment, seat: int | None, log: Path) -> Iterator[str]:
    """What was corrected, what that changed in the position, and how to go back."""
    before, after = side_of(done.before, seat), side_of(done.after, seat)
    span = f"{done.old[0]}-{done.old[-1]}"
    yield _.plural(
        "Move {numbers} is now {new} in place of {old}.",
        "Moves {numbers} are now {new} in place of {old}.",
        len(done.old),
        numbers=span if len(done.old) > 1 else done.old[0],
        new=", ".join(_quoted(after, n) for n in done.new),
        old=", ".join(_quoted(before, n) for n in done.old),
    )
    if done.repeated:
        yield _.plural(
            "The next move was played again.",
            "The next {n} moves were played again.",
            len(done.repeated),
        )
    if done.obstacle:
        yield _.plural(
            "The last move was dropped, because {why}.",
            "The last {n} moves were dropped, because {why}.",
            len(before.moves) - done.obstacle.move.n + 1,
            why=done.obstacle.explain(done.before),
        )
    yield from rejudged(done.before, done.repeated, seat)
    changes = changed(before, after, len(before.moves))
    yield _("What changed:") if changes else _("The position is the same.")
    yield from changes
    yield _("To go back: {command}", command=_way_back(done, log))


def rejudged(history: History, repeated: range, seat: int | None = None) -> Iterator[str]:
    """Which of the moves that were played again had been played by other rules, to another end."""
    if numbers := [n for n in judged_otherwise(history) if n in repeated]:
        seen = side_of(history, seat)
        named = [f"{n} {_quoted(seen, n)}" for n in numbers[:MOST_NAMED]]
        yield _.plural(
            "The rules have changed, so move {moves} came out otherwise than it was played.",
            "The rules have changed, so {n} moves came out otherwise "
            "than they were played: {moves}.",
            len(numbers),
            moves=", ".join([*named, *["…"] * (len(numbers) > MOST_NAMED)]),
        )


def changed(before: History, after: History, n: int) -> list[str]:
    """How the position that `after` has reached differs from the one after move `n` of `before`."""

    def name(found: re.Match[str]) -> str:
        return after.names.get(int(found[1]) + 1, found[0])

    return [
        "  " + re.sub(r"^players\[(\d+)\]", name, each.field) + f": {each.first} -> {each.second}"
        for each in differences(before.game.view(before.state_at(n)), after.game.view(after.state))
    ]


def _quoted(history: History, n: int) -> str:
    return f"'{narration.move_text(history, history.moves[n - 1])}'"


def _way_back(done: Amendment, log: Path) -> str:
    last, path = done.before.moves[-1], shell.quote(log)
    number, line = next(
        (number, line) for number, line in enumerate(abandoned_lines(done.after), 1) if last in line
    )
    command = f"eventcore redo {path} --line {number}"
    try:
        moves_kept(done.after, done.old.start - 1)
    except Refusal:
        command += " --reason " + _("TEXT")
    # The line also holds whatever had been undone before the amendment.
    return command if line[-1] == last else f"{command} && eventcore undo {path} --to {last.n}"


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


def crash(crashed: Crashed, log: Path) -> str:
    return _(
        "This is a bug, not your fault ({error}). No move is lost. "
        "Please send {log} to the game's maintainers. To go on: {command}",
        error=crashed,
        log=log,
        command=resume_command(log),
    )


def resume_command(log: Path) -> str:
    return f"eventcore play {shell.quote(log)}"
