import traceback
from contextlib import suppress
from functools import partial
from itertools import permutations
from pathlib import Path
from typing import Annotated, Final

import typer
from typer import Option

from cli.catalogue import _
from cli.commands import flags
from cli.commands.bugs.many_logs import TIMEOUT, is_one_game
from cli.commands.bugs.triage import Limits, triage
from cli.commands.logs import stored_game
from cli.terminal.board import board, record_line
from cli.terminal.findings import case_in, say_divergence, would_tell_secrets
from cli.terminal.output import say, warn
from eventcore import BadInput, Crashed, History
from eventcore.log.records import Crash, Note
from eventcore.log.reports import notes_in_whole
from eventcore.present import narration
from eventcore.translation import speaking
from replays.debug import debugger
from replays.debug.causes import describe, of_crash
from replays.debug.missing import what_was_lost, why_it_seems_cut
from replays.debug.regression import as_pytest
from replays.debug.repro import Case, Finding, reproduce
from replays.files.disk import write_new
from replays.files.reader import StoredGame

STATUS: Final = {"recurs": 1, "gone": 0, "noted": 0, "unreachable": 125}
VERDICTS: Final = {
    "recurs": _.later("It still fails."),
    "gone": _.later("It no longer happens."),
    "noted": _.later("It has a note."),
    "unreachable": _.later("That position cannot be reached."),
}
STAGES: Final = {
    "rules": _.later("the rules"),
    "reducer": _.later("the reducer"),
    "invariant": _.later("the invariant"),
    "bot": _.later("the bot"),
    "drawing": _.later("the drawing"),
}


def repro(
    paths: flags.Paths,
    line: flags.Line = None,
    pytest: Annotated[
        Path | None,
        Option(
            "--pytest",
            metavar="PATH",
            help="Write a regression test to this file. For many logs, shrink each cause and write "
            "its test in this folder.",
        ),
    ] = None,
    debug: Annotated[bool, Option("--debug", help="Open pdb at the move that fails.")] = False,
    seconds: flags.Seconds = 10,
    jobs: flags.Jobs = None,
    timeout: flags.Timeout = TIMEOUT,
    as_json: flags.Json = False,
    everything: flags.All = False,
) -> None:
    """Run a log up to its crash, divergence or note.

    If you give many logs or a folder, it groups their problems by cause, and says which of them
    still happen.

    For `git bisect run`, it exits 1 while the failure recurs, 0 once it is gone, and 125 when this
    version cannot reach the position or the log lacks it.

    \b
    Example:
      eventcore repro crash.jsonl --pytest test_crash.py
      eventcore repro crash.jsonl --debug
      eventcore repro inbox/ --pytest tests/reported/
    """
    one = partial(_repro_one, pytest=pytest, debug=debug, everything=everything)
    is_folder = pytest and (pytest.is_dir() or (len(paths) > 1 and pytest.suffix != ".py"))
    is_a_list = as_json or (is_folder and not debug and line is None)
    if not is_a_list and is_one_game(paths):
        raise typer.Exit(one(stored_game(paths[0], fold=False), line))
    if not is_a_list and (found := _report_and_host(paths)):
        host, note = found
        raise typer.Exit(one(host, line or host.line_of(note)))
    if debug or line is not None:
        raise BadInput(_("--debug and --line take one log, and cannot be used with --json"))
    limits = Limits(jobs, timeout, seconds)
    raise typer.Exit(triage(paths, pytest, limits, as_json=as_json, everything=everything))


def _report_and_host(paths: list[str]) -> tuple[StoredGame, Note] | None:
    """If two logs are a seat's report and the whole game: that game, and the report's last note."""
    if len(paths) != 2:
        return None
    try:
        games = [stored_game(path, fold=False) for path in paths if is_one_game([path])]
    except BadInput:  # Triage says what is wrong with the file.
        return None
    for report, host in permutations(games, 2):
        if not (report.sound and host.sound and report.sound.header.side is not None):
            continue
        if notes := notes_in_whole(report.sound, host.sound):
            return host, notes[-1]
    return None


def _repro_one(
    stored: StoredGame, line: int | None, pytest: Path | None, *, debug: bool, everything: bool
) -> int:
    """Returns the exit status."""
    case = case_in(stored, line) if stored.sound else None
    if lack := _what_it_lacks(stored, case, is_chosen=line is not None):
        say(lack)
        return STATUS["unreachable"]
    if stored.damage and not case:
        raise stored.error()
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
        return 0
    finding = reproduce(case)
    if would_tell_secrets(stored) and not everything:
        if pytest:
            raise BadInput(
                _(
                    "a test would show the secrets of this unfinished game; add --all to write it "
                    "anyway"
                )
            )
        say(
            _(
                "{verdict} The rest shows an unfinished game's secrets; add --all.",
                verdict=VERDICTS[finding.status],
            )
        )
        return STATUS[finding.status]
    is_reached = finding.status != "unreachable"
    if is_reached:
        _say_position(case.line)
    _say_subject(stored, case)
    _say_finding(case, finding)
    if pytest and is_reached:
        write_new(pytest, _test_of(case, stored, line).encode())
        say(_("Wrote a test to {file}.", file=pytest))
    if debug and is_reached:
        say(_("You have `game`, `history`, `move`, and in `state` the position before the move."))
        say(_("`step` goes into the move, and `continue` runs it and stops where it fails."))
        debugger.debug(case)
    return STATUS[finding.status]


def _what_it_lacks(stored: StoredGame, case: Case | None, *, is_chosen: bool) -> str | None:
    log, damage = stored.address, stored.damage
    if damage and damage.foreign:
        return _("This version cannot read all of {log}: {damage}", log=log, damage=damage)
    if case and (is_chosen or not isinstance(case.subject, Note)):
        return None
    lost = what_was_lost(stored, has_case=bool(case))
    if not (lost or case or damage):
        lost = why_it_seems_cut(stored.history)
    return lost and _("{log} lacks what went wrong: {why}.", log=log, why=lost)


def _test_of(case: Case, stored: StoredGame, line: int | None) -> str:
    """Writes the test in English. If there can be no test, the reason is in the user's language."""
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
            _("That position cannot be reached: {obstacle}", obstacle=finding.obstacle),
            "bold yellow",
        )
    elif finding.status == "gone":
        say(_("It no longer happens."), "bold green")
    elif crash and finding.crashed:
        today = finding.crashed.record(case.line.game, "")
        is_same = of_crash(today).in_any_version() == of_crash(crash).in_any_version()
        say(_("It still happens.") if is_same else _("It still fails, in another way."), "bold red")


def _say_traceback(crashed: Crashed) -> None:
    for line in "".join(traceback.format_exception(crashed.error)).splitlines():
        say(line)
