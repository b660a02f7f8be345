"""What every front end says after an undo, a redo, an amendment or a crash."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final

from cli.catalogue import _
from eventcore import SPECTATOR, Crashed, History, Refusal, shell
from eventcore.log.abandoned import abandoned_lines
from eventcore.log.fields import differences
from eventcore.log.records import MoveRecord
from eventcore.log.sides import Numbering, seen_line, side_of
from eventcore.log.undo import moves_kept
from eventcore.play.verify import judged_otherwise
from eventcore.present import narration
from replays.live import Amendment

MOST_NAMED: Final = 10


def undone(history: History, moves: Sequence[MoveRecord], seat: int | None, by: str = "") -> str:
    moves = seen_line(history, moves, seat or SPECTATOR)
    span = _span(history, moves)
    text = (
        _("{name} took back {moves}.", name=by, moves=span)
        if by
        else _("Took back {moves}.", moves=span)
    )
    if any(move.how == "seeded" for move in moves):
        return (
            text + " " + _("That included a random draw, which will come out the same next time.")
        )
    if any(move.by == "chance" for move in moves[1:]):
        return text + " " + _("That included a random draw, which the players have already seen.")
    return text


def redone(history: History, moves: Sequence[MoveRecord], seat: int | None) -> str:
    seen = seen_line(history, moves, seat or SPECTATOR)
    return _("Restored {moves}.", moves=_span(history, seen))


def trying(original: History, fork: History, n: int) -> str:
    return _(
        "In this copy of the game, move {n} ({name}) is {new} in place of {old}.",
        n=n,
        name=narration.mover(fork, fork.moves[n - 1]),
        new=_quoted(fork, n),
        old=_quoted(original, n),
    )


def amended(done: Amendment, seat: int | None) -> Iterator[str]:
    """For players: what was corrected, and which later moves were kept or lost."""
    before, after = side_of(done.before, seat), side_of(done.after, seat)
    was, now = Numbering.shown(done.before, seat), Numbering.shown(done.after, seat)
    old, new, repeated = was.span(done.old), now.span(done.new), was.span(done.repeated)
    yield _.plural(
        "Move {numbers} is now {new} in place of {old}.",
        "Moves {numbers} are now {new} in place of {old}.",
        len(old),
        numbers=f"{old[0]}-{old[-1]}" if len(old) > 1 else old[0],
        new=", ".join(_quoted(after, n) for n in new) or _("something hidden"),
        old=", ".join(_quoted(before, n) for n in old),
    )
    if repeated:
        yield _.plural(
            "The next move was played again.",
            "The next {n} moves were played again.",
            len(repeated),
        )
    if done.obstacle:
        yield _.plural(
            "The last move was dropped, because {why}.",
            "The last {n} moves were dropped, because {why}.",
            max(1, len(before.moves) - was.on_side(done.obstacle.move.n - 1)),
            why=done.obstacle.explain(done.before),
        )
    yield from rejudged(done.before, done.repeated, seat)


def amended_in_full(done: Amendment, seat: int | None, log: Path) -> Iterator[str]:
    """The same with each field of the position that changed, and the command to go back."""
    yield from amended(done, seat)
    before, after = side_of(done.before, seat), side_of(done.after, seat)
    changes = changed(before, after, len(before.moves))
    yield _("What changed:") if changes else _("The position is the same.")
    yield from changes
    yield _(
        "To go back: {command}",
        command=_way_back(done, log, Numbering.shown(done.before, None).last),
    )


def rejudged(history: History, repeated: range, seat: int | None = None) -> Iterator[str]:
    """Names the replayed moves that came out differently, because the rules have changed."""
    shown = Numbering.shown(history, seat)
    differing = (n for n in judged_otherwise(history) if n in repeated and shown.is_seen(n))
    if numbers := [*map(shown.on_side, differing)]:
        seen = side_of(history, seat)
        named = [f"{n} {_quoted(seen, n)}" for n in numbers[:MOST_NAMED]]
        yield _.plural(
            "The rules have changed, so move {moves} came out differently this time.",
            "The rules have changed, so {n} moves came out differently this time: {moves}.",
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
    return f"'{narration.in_words(history.game, history.moves[n - 1].move)}'"


def _way_back(done: Amendment, log: Path, last_shown: int) -> str:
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
    undo = f"eventcore undo {path} --to {last_shown}"
    return command if line[-1] == last else f"{command} && {undo}"


def _span(history: History, moves: Sequence[MoveRecord]) -> str:
    if not moves:
        return _("something hidden")
    first = _(
        "'{move}' ({name})",
        move=narration.in_words(history.game, moves[0].move),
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
