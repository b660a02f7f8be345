import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Option

from cli.commands import flags
from cli.commands.logs import stored_game
from cli.terminal.findings import case_in
from cli.terminal.output import progress, say
from eventcore import BadInput
from eventcore.log.records import Crash
from replays import write_log
from replays.debug.check import Check
from replays.debug.repro import describe, whole_case
from replays.debug.shrink import shrink_failure, shrink_while


def shrink(
    log: flags.Log,
    new: flags.New,
    check: Annotated[
        str | None,
        Option(
            "--check", metavar="COMMAND", help="Keep this failing. It gets a log at {} or last."
        ),
    ] = None,
    seconds: flags.Seconds = 25,
    line: flags.Line = None,
) -> None:
    """Find a shorter game with the same failure.

    The same failure is the same error type in the same function, or the same invariant. The new
    log has manual chance and no bots.

    \b
    Example:
      eventcore shrink crash.jsonl small.jsonl
      eventcore shrink odd.jsonl small.jsonl --check "python looks_right.py {}"
    """
    if os.path.lexists(new):
        raise BadInput(f"{new} already exists, and is left as it is")
    stored = stored_game(log, fold=False)
    case = whole_case(stored.history) if check else case_in(stored, line)
    if not case:
        raise BadInput(f"{log} has no crash; give --check COMMAND to say what fails")
    with _showing_progress(seconds) as update:
        if check:
            small = shrink_while(case, Check(check, seconds).fails, seconds, update)
        else:
            small = shrink_failure(case, seconds, update)
    write_log(new, small)
    say(f"Shrunk from {len(case.line.moves)} moves to {len(small.moves)}, in {new}.")
    if small.records and isinstance(crash := small.records[-1], Crash):
        say(f"Then {repr(crash.move) if crash.move else 'it'} fails: {describe(crash)}")


@contextmanager
def _showing_progress(seconds: float) -> Iterator[Callable[[int], None]]:
    began = time.monotonic()
    with progress("Shrinking", seconds) as update:
        yield lambda moves: update(
            completed=time.monotonic() - began, description=f"{moves} moves; seconds"
        )
