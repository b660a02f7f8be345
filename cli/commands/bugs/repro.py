import traceback
from pathlib import Path
from typing import Annotated, Final

import typer
from typer import Option

from cli.commands import flags
from cli.commands.logs import stored_game
from cli.terminal.board import board, record_line
from cli.terminal.findings import case_in, say_divergence, would_tell_secrets
from cli.terminal.output import say, warn
from eventcore import BadInput, Crashed, History
from eventcore.log.records import Crash, Note
from eventcore.present import narration
from replays.debug.regression import as_pytest
from replays.debug.repro import Case, Finding, describe, reproduce, signature
from replays.files.disk import write_new
from replays.files.reader import StoredGame

STATUS: Final = {"recurs": 1, "gone": 0, "noted": 0, "unreachable": 125}
VERDICTS: Final = {
    "recurs": "It still fails.",
    "gone": "It no longer happens.",
    "noted": "It has a note.",
    "unreachable": "This version cannot reach that position.",
}


def repro(
    log: flags.Log,
    line: flags.Line = None,
    pytest: Annotated[
        Path | None, Option("--pytest", metavar="FILE", help="Write a regression test.")
    ] = None,
    everything: flags.All = False,
) -> None:
    """Run a log up to its crash, divergence or note.

    For `git bisect run`, it exits 1 while the failure recurs, 0 once it is gone, and 125 when this
    version cannot reach the position.

    \b
    Example:
      eventcore repro crash.jsonl --pytest test_crash.py
    """
    stored = stored_game(log, fold=False)
    case = case_in(stored, line) if stored.sound else None
    if stored.damage and (not case or stored.damage.foreign):
        if not stored.damage.foreign:
            raise stored.error()
        say(f"This version cannot read all of {stored.address}: {stored.damage}")
        raise typer.Exit(STATUS["unreachable"])
    if stored.damage:
        warn(f"{stored.address}: {stored.damage}; what follows it is left out")
    if not case:
        say("There is nothing to reproduce: no crash, no divergence and no note.")
        return
    finding = reproduce(case)
    if would_tell_secrets(stored) and not everything:
        if pytest:
            raise BadInput(
                "a test holds the secrets of this unfinished game; add --all to write it"
            )
        say(f"{VERDICTS[finding.status]} The rest shows an unfinished game's secrets; add --all.")
        raise typer.Exit(STATUS[finding.status])
    if finding.status != "unreachable":
        _say_position(case.line)
    _say_subject(stored, case)
    _say_finding(case, finding)
    if pytest and finding.status != "unreachable":
        write_new(pytest, as_pytest(case).encode())
        say(f"Wrote a test to {pytest}.")
    raise typer.Exit(STATUS[finding.status])


def _say_position(history: History) -> None:
    try:
        for move in history.moves[-4:]:
            say(record_line(history, move))
        say(board(history))
        say(f"After move {len(history.moves)}: {narration.standing(history, len(history.moves))}")
    except Exception as error:
        say(f"The position cannot be drawn ({type(error).__name__}): {history.state}")
    say()


def _say_subject(stored: StoredGame, case: Case) -> None:
    subject, n = case.subject, len(case.line.moves) + 1
    if case.divergence:
        say_divergence(stored, case.divergence, everything=True)
    elif isinstance(subject, Crash):
        doing = (
            f"move {n} '{case.move}'" if case.move else f"the {subject.stage} after move {n - 1}"
        )
        say(
            f"Line {stored.line_of(subject)} records a crash in {doing}: {describe(subject)}",
            "bold",
        )
        say(
            "  with " + ", ".join(f"{name} {version}" for name, version in subject.versions.items())
        )
    elif isinstance(subject, Note):
        where = f"move {case.marked[-1].n}" if case.marked else "the set-up"
        say(f"Line {stored.line_of(subject)} has a note on {where}: {subject.text}", "bold")
        for move in case.marked:
            say(record_line(case.line, move))
    assert stored.sound
    marks = [each for each in stored.sound.records if isinstance(each, Crash | Note)]
    if others := [str(stored.line_of(each)) for each in marks[-20:] if each is not subject]:
        say(f"  Other crashes and notes, for --line: {', '.join(others)}")


def _say_finding(case: Case, finding: Finding) -> None:
    crash = case.subject if isinstance(case.subject, Crash) else None
    if finding.crashed:
        _say_traceback(finding.crashed)
    elif crash:
        say("Recorded traceback (most recent call last):")
        for frame in crash.frames:
            say(f"  {frame.file}, line {frame.line}, in {frame.function}")
    if finding.status == "unreachable":
        say(f"This version cannot reach that position: {finding.obstacle}", "bold yellow")
    elif finding.status == "gone":
        say("It no longer happens.", "bold green")
    elif crash and finding.crashed:
        today = finding.crashed.record(case.line.game, "")
        is_same = signature(today) == signature(crash)
        say("It still happens." if is_same else "It still fails, in another way.", "bold red")


def _say_traceback(crashed: Crashed) -> None:
    for line in "".join(traceback.format_exception(crashed.error)).splitlines():
        say(line)
