import traceback
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Final

import typer
from typer import Option

from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import stored_game
from cli.terminal.board import board, record_line
from cli.terminal.findings import case_in, say_divergence, would_tell_secrets
from cli.terminal.output import say, warn
from eventcore import BadInput, Crashed, History
from eventcore.log.records import Crash, Note
from eventcore.present import narration
from eventcore.wording import speaking
from replays.debug.regression import as_pytest
from replays.debug.repro import Case, Finding, describe, reproduce, signature
from replays.files.disk import write_new
from replays.files.reader import StoredGame

STATUS: Final = {"recurs": 1, "gone": 0, "noted": 0, "unreachable": 125}
VERDICTS: Final = {
    "recurs": _.later("It still fails."),
    "gone": _.later("It no longer happens."),
    "noted": _.later("It has a note."),
    "unreachable": _.later("This version cannot reach that position."),
}
STAGES: Final = {
    "rules": _.later("the rules"),
    "reducer": _.later("the reducer"),
    "invariant": _.later("the invariant"),
    "bot": _.later("the bot"),
    "drawing": _.later("the drawing"),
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
        say(
            _(
                "This version cannot read all of {log}: {damage}",
                log=stored.address,
                damage=stored.damage,
            )
        )
        raise typer.Exit(STATUS["unreachable"])
    if stored.damage:
        warn(
            _(
                "{log}: {damage}; what follows it is left out",
                log=stored.address,
                damage=stored.damage,
            )
        )
    if not case:
        say(_("There is nothing to reproduce: no crash, no divergence and no note."))
        return
    finding = reproduce(case)
    if would_tell_secrets(stored) and not everything:
        if pytest:
            raise BadInput(
                _("a test holds the secrets of this unfinished game; add --all to write it")
            )
        say(
            _(
                "{verdict} The rest shows an unfinished game's secrets; add --all.",
                verdict=VERDICTS[finding.status],
            )
        )
        raise typer.Exit(STATUS[finding.status])
    if finding.status != "unreachable":
        _say_position(case.line)
    _say_subject(stored, case)
    _say_finding(case, finding)
    if pytest and finding.status != "unreachable":
        write_new(pytest, _test_of(case, stored, line).encode())
        say(_("Wrote a test to {file}.", file=pytest))
    raise typer.Exit(STATUS[finding.status])


def _test_of(case: Case, stored: StoredGame, line: int | None) -> str:
    """A test is the same in every language, but the reason why there can be none is not."""
    with suppress(BadInput), speaking("en"):
        return as_pytest(case_in(stored, line) or case)
    return as_pytest(case)


def _say_position(history: History) -> None:
    try:
        for move in history.moves[-4:]:
            say(record_line(history, move))
        say(board(history))
        n = len(history.moves)
        say(_("After move {n}: {standing}", n=n, standing=narration.standing(history, n)))
    except Exception as error:
        say(
            _(
                "The position cannot be drawn ({kind}): {state}",
                kind=type(error).__name__,
                state=history.state,
            )
        )
    say()


def _say_subject(stored: StoredGame, case: Case) -> None:
    subject, n = case.subject, len(case.line.moves) + 1
    if case.divergence:
        say_divergence(stored, case.divergence, everything=True)
    elif isinstance(subject, Crash):
        doing = (
            _("move {n} '{move}'", n=n, move=case.move)
            if case.move
            else _("{stage} after move {n}", stage=STAGES[subject.stage], n=n - 1)
        )
        say(
            _(
                "Line {line} records a crash in {doing}: {crash}",
                line=stored.line_of(subject),
                doing=doing,
                crash=describe(subject),
            ),
            "bold",
        )
        versions = ", ".join(f"{name} {version}" for name, version in subject.versions.items())
        say("  " + _("with {versions}", versions=versions))
    elif isinstance(subject, Note):
        line, text = stored.line_of(subject), subject.text
        if case.marked:
            told = _(
                "Line {line} has a note on move {n}: {text}",
                line=line,
                n=case.marked[-1].n,
                text=text,
            )
        else:
            told = _("Line {line} has a note on the set-up: {text}", line=line, text=text)
        say(told, "bold")
        for move in case.marked:
            say(record_line(case.line, move))
    assert stored.sound
    marks = [each for each in stored.sound.records if isinstance(each, Crash | Note)]
    if others := [str(stored.line_of(each)) for each in marks[-20:] if each is not subject]:
        say("  " + _("Other crashes and notes, for --line: {others}", others=", ".join(others)))


def _say_finding(case: Case, finding: Finding) -> None:
    crash = case.subject if isinstance(case.subject, Crash) else None
    if finding.crashed:
        _say_traceback(finding.crashed)
    elif crash:
        say(_("Recorded traceback (most recent call last):"))
        for frame in crash.frames:
            say(
                "  "
                + _(
                    "{file}, line {line}, in {function}",
                    file=frame.file,
                    line=frame.line,
                    function=frame.function,
                )
            )
    if finding.status == "unreachable":
        say(
            _("This version cannot reach that position: {obstacle}", obstacle=finding.obstacle),
            "bold yellow",
        )
    elif finding.status == "gone":
        say(_("It no longer happens."), "bold green")
    elif crash and finding.crashed:
        today = finding.crashed.record(case.line.game, "")
        is_same = signature(today) == signature(crash)
        say(_("It still happens.") if is_same else _("It still fails, in another way."), "bold red")


def _say_traceback(crashed: Crashed) -> None:
    for line in "".join(traceback.format_exception(crashed.error)).splitlines():
        say(line)
