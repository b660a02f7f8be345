import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Option

from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import stored_game
from cli.terminal.board import record_line
from cli.terminal.findings import case_in, say_what_was_cut, would_tell_secrets
from cli.terminal.output import progress, say
from eventcore import BadInput, History
from eventcore.log.records import Crash, Note
from eventcore.play.verify import first_divergence, kept_as_played
from replays import write_log
from replays.debug.causes import describe
from replays.debug.repro import Case, whole_case
from replays.debug.shrink import shrink_case, shrink_while
from replays.debug.shrinking.check import Check


def shrink(
    log: flags.Log,
    new: flags.New,
    check: Annotated[
        str | None,
        Option(
            "--check",
            metavar="COMMAND",
            help="A command that must still fail on the shorter game. It is given the log in "
            "place of {}, or else as its last argument.",
        ),
    ] = None,
    seconds: flags.Seconds = 25,
    line: flags.Line = None,
    keep_set_up: Annotated[
        bool, Option("--keep-set-up", help="Never try a smaller box or fewer players.")
    ] = False,
    everything: flags.All = False,
) -> None:
    """Find a shorter game with the same crash, divergence or note.

    The shorter game shows what `repro` finds in the original: the same error from the same line,
    the same broken invariant, the same difference from today's rules, or the noted move in the very
    same position. The new log has manual chance and no bots.

    \b
    Example:
      eventcore shrink crash.jsonl small.jsonl
      eventcore shrink noted.jsonl small.jsonl --line 40
      eventcore shrink odd.jsonl small.jsonl --check "python looks_right.py {}"
    """
    if os.path.lexists(new):
        raise BadInput(_("{new} already exists, and is left as it is", new=new))
    stored = stored_game(log, fold=False)
    is_secret = would_tell_secrets(stored) and not everything
    with _withholding_reasons(is_secret and bool(check)):
        case = whole_case(stored.history) if check else case_in(stored, line)
    if not case:
        raise BadInput(
            _(
                "{log} has no crash, divergence or note; mark a move with `eventcore "
                "note`, or give --check COMMAND to say what fails",
                log=log,
            )
        )
    with _withholding_reasons(is_secret), _showing_progress(seconds) as update:
        if check:
            small = shrink_while(case, Check(check, seconds).fails, seconds, update)
        else:
            small = shrink_case(case, seconds, update, keep_set_up=keep_set_up)
    write_log(new, small)
    last = small.records[-1] if small.records else None
    before = len(case.line.moves) + (0 if isinstance(last, Crash) else len(case.marked))
    say(
        _(
            "Shrunk from {before} moves to {moves}, in {new}.",
            before=before,
            moves=len(small.moves),
            new=new,
        )
    )
    _say_opening(case.line, small)
    if is_secret:
        say(_("It may hold this unfinished game's secrets, which `eventcore repro --all` shows."))
        return
    if isinstance(last, Crash) and last.move:
        say(_("Then {move!r} fails: {crash}", move=last.move, crash=describe(last)))
    elif isinstance(last, Crash):
        say(_("Then it fails: {crash}", crash=describe(last)))
    elif isinstance(last, Note):
        _say_note(case, small, last)
    elif case.divergence:
        _say_divergence(case, small, new)


def _say_opening(original: History, small: History) -> None:
    say_what_was_cut(original, small, _("add --keep-set-up to keep the full box"))
    if (kept := kept_as_played(small)) and (moves := len(small.first(kept).moves)):
        say(
            _(
                "Moves 1 to {moves} were played under other rules, so they cannot be shrunk "
                "and stay as they were.",
                moves=moves,
            )
        )


def _say_note(case: Case, small: History, note: Note) -> None:
    if not case.marked:
        say(_("The note is on the set-up, which is the same: {text}", text=note.text))
        return
    for move in small.moves[-len(case.marked) :]:
        say(record_line(small, move))
    say(_("The position and the events are the same, and so is the note: {text}", text=note.text))


def _say_divergence(case: Case, small: History, new: Path) -> None:
    say(_("Today's rules still disagree with the log: {why}", why=first_divergence(small)))
    if case.marked:
        say(_("That move's events are copied from the original. The rules that gave them were not"))
        say(
            _(
                "run on this game; to ask them, run `eventcore verify {new}` where they "
                "are installed.",
                new=new,
            )
        )


@contextmanager
def _withholding_reasons(is_secret: bool) -> Iterator[None]:
    try:
        yield
    except BadInput:
        if not is_secret:
            raise
        raise BadInput(
            _(
                "it cannot be shrunk, and the reason may show an unfinished game's "
                "secrets; add --all"
            )
        ) from None


@contextmanager
def _showing_progress(seconds: float) -> Iterator[Callable[[int], None]]:
    began = time.monotonic()
    with progress(_("Shrinking"), seconds) as update:
        yield lambda moves: update(
            completed=time.monotonic() - began, description=_("{moves} moves; seconds", moves=moves)
        )
