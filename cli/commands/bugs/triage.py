"""What `repro` does with many logs: it lists their causes, and writes a test for each."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Final

from msgspec import Struct

from cli.catalogue import _
from cli.commands.bugs.many_logs import Question, ask_each, why_lost
from cli.terminal.output import progress, say, say_json, warn
from eventcore import BadInput
from eventcore.log.records import Crash, Note
from eventcore.translation import speaking
from replays import write_log
from replays.debug.regression import as_pytest
from replays.debug.repro import find_case, find_divergence, reproduce
from replays.debug.shrink import shrink_case
from replays.debug.triage import Group, Sighting, Triage, damaged, examine, lost
from replays.files.address import Address, passed_over
from replays.files.disk import write_new
from replays.files.reader import read_game

KINDS: Final = {
    "crash": _.later("Crash"),
    "divergence": _.later("Divergence"),
    "note": _.later("Note"),
    "damaged": _.later("Damaged"),
}
STATUSES: Final = {
    "recurs": (_.later("It still happens."), "red"),
    "gone": (_.later("It no longer happens."), "green"),
    "unknown": (_.later("It cannot be tried with this version."), "yellow"),
}

Written = tuple[Path | None, str]
"""A test's file, or why there is none."""


class Limits(Struct, frozen=True):
    jobs: int | None
    timeout: float
    """The seconds for playing a log."""
    shrinking: float
    """The seconds for shrinking one."""


def triage(
    paths: Sequence[str], tests: Path | None, limits: Limits, *, as_json: bool, everything: bool
) -> int:
    """Returns the exit status."""
    if tests and tests.exists() and not tests.is_dir():
        raise BadInput(_("{tests} is a file, and many logs need a folder for tests", tests=tests))
    _warn_of_other_files(paths, tests)
    found = Triage(keep_paths=as_json)
    question = Question(partial(examine, everything=everything), _unreadable, _lost)
    for sightings in ask_each(paths, question, limits.jobs, limits.timeout):
        found.add(sightings)
    groups = found.groups()
    examples = [group.example for group in groups]
    written = _write_tests(examples, tests, limits) if tests else [(None, "")] * len(groups)
    if as_json:
        findings = [*map(_as_json, groups, written)]
        say_json({"logs": found.logs, "clean": found.clean, "findings": findings})
    else:
        _say_all(found, groups, written)
    if any(each.status == "recurs" for each in examples):
        return 1
    is_untried = any((each.cause.kind, each.status) == ("crash", "unknown") for each in examples)
    is_untried |= any(each.is_foreign for each in examples)
    is_all_damage = not found.clean and all(each.cause.kind == "damaged" for each in examples)
    return 125 if is_untried or is_all_damage else 0


def _warn_of_other_files(paths: Sequence[str], tests: Path | None) -> None:
    """A report may have arrived as a saved mail, or with another ending."""
    others = (file for file in passed_over(paths) if not (tests and file.is_relative_to(tests)))
    if first := next(others, None):
        warn(
            _.plural(
                "{file} is not named as a log, and is not read. `eventcore repair` takes a log "
                "out of such a file",
                "{n:,} files are not named as logs, and are not read, such as {file}. "
                "`eventcore repair` takes a log out of such a file",
                1 + sum(1 for _file in others),
                file=first,
            )
        )


def _unreadable(log: Address, reason: str) -> list[Sighting]:
    return [damaged(log, reason)]


def _lost(log: Address, reason: str) -> list[Sighting]:
    return [lost(log, reason)]


def _as_json(group: Group, written: Written) -> dict[str, object]:
    example = group.example
    return {
        "kind": example.cause.kind,
        "game": example.game or None,
        "summary": example.summary,
        "status": example.status,
        "logs": group.paths,
        "reports": group.reports,
        "versions": {"engine": _in_order(group.engines), "rules": _in_order(group.rules)},
        "shortest": str(example.log),
        "line": example.line,
        "moves": example.moves,
        "notes": group.notes,
        "test": written[0] and str(written[0]),
    }


def _in_order(versions: set[str]) -> list[str]:
    return sorted(versions, key=lambda text: re.sub(r"\d+", lambda n: n[0].zfill(9), text))


def _say_all(found: Triage, groups: Sequence[Group], written: Sequence[Written]) -> None:
    is_gone = [group.example.status == "gone" for group in groups]
    listed = sorted(zip(is_gone, groups, written, strict=True), key=lambda row: row[0])
    for _is_gone, group, (test, why_not) in listed:
        _say_group(group)
        if test:
            say("  " + _("Test: {file}", file=test))
        elif why_not:
            say("  " + _("No test: {why}", why=why_not))
        say()
    say(
        _(
            "Logs: {logs:,}, of which {clean:,} show nothing. Causes: {open} open, {gone} gone.",
            logs=found.logs,
            clean=found.clean,
            open=is_gone.count(False),
            gone=is_gone.count(True),
        ),
        "bold",
    )
    if found.paired:
        say(
            _.plural(
                "{n:,} seat's report is counted with its host's log.",
                "{n:,} seats' reports are counted with their hosts' logs.",
                found.paired,
            )
        )
    if any(group.example.cause.kind == "damaged" for group in groups):
        say(_("If a log was pasted into a mail or a chat, `eventcore repair` takes it out."))
    if any(group.example.is_withheld for group in groups):
        say(_("Some details could show the secrets of unfinished games; add --all to see them."))


def _say_group(group: Group) -> None:
    example, kind = group.example, group.example.cause.kind
    heading = _("Unreadable") if example.is_foreign else KINDS[kind]
    title = f"{heading}: {example.summary}"
    logs = _.plural("{n:,} log", "{n:,} logs", group.logs)
    if group.engines:
        engines, rules = (", ".join(_in_order(each)) for each in (group.engines, group.rules))
        versions = _("eventcore {engines}; rules {rules}", engines=engines, rules=rules)
        logs += f" ({example.game}; {versions})" if example.game else f" ({versions})"
    if example.status == "gone":
        say(title, "dim")
        say(f"  {logs}. {STATUSES['gone'][0]}", "green")
        return
    say(title, "bold")
    if kind in ("note", "damaged"):
        say(f"  {logs}.")
    else:
        status, colour = STATUSES[example.status]
        say(f"  {logs}. {status}", colour)
    for text in group.notes:
        if text != example.note:
            say("  " + _("Also noted: {text}", text=text))
    where = str(example.log)
    if example.line:
        where = _("{log}, line {line}", log=where, line=example.line)
    say("  " + _("Shortest: {where}", where=where))


def _write_tests(examples: Sequence[Sighting], folder: Path, limits: Limits) -> list[Written]:
    """Shrinking tries moves that no log has, so it may hang. Then the whole log is the test."""
    from analytics.run.isolation import Lost, isolated
    from analytics.run.workers import cores

    def seconds_for(example: Sighting) -> float:
        return limits.shrinking + limits.timeout * (3 + example.moves / 100)

    def write_all(some: Sequence[Sighting], seconds: float | None) -> Iterator[Written | Lost]:
        write, jobs = partial(_write_test, folder, seconds), limits.jobs or cores()
        return (each for _task, each in isolated(write, zip(some), jobs, seconds_for))

    written = list[Written]()
    with progress(_("Shrinking"), len(examples), has_thread=False) as update:
        for example, shrunk in zip(examples, write_all(examples, limits.shrinking), strict=True):
            [each] = write_all([example], None) if isinstance(shrunk, Lost) else [shrunk]
            written.append((None, why_lost(each.death)) if isinstance(each, Lost) else each)
            update(advance=1, refresh=True)
    return written


def _write_test(folder: Path, seconds: float | None, example: Sighting) -> Written:
    if example.cause.kind == "damaged" or example.status == "gone":
        return None, ""
    if example.line is None:
        return None, _("it would hang or kill pytest too")
    if example.is_withheld:
        return None, _("it would show the secrets of an unfinished game")
    try:
        return _shrink_and_write(folder, seconds, example), ""
    except BadInput as error:
        return None, str(error)
    except Exception as error:  # The other causes still get their tests.
        return None, f"{type(error).__name__}: {error}"


def _shrink_and_write(folder: Path, seconds: float | None, example: Sighting) -> Path:
    stored = read_game(example.log, fold=False)
    history = stored.sound or stored.history
    record = [history.header, *history.records][stored.line_numbers().index(example.line or 0)]
    words = re.sub(r"[^a-z0-9]+", "_", " ".join(example.cause.words).lower())[:50].strip("_")
    test = folder / f"test_{words}_{record.hash[:6]}.py"
    if test.exists():  # An earlier run wrote it, and it may have been edited since.
        return test
    mark = record if isinstance(record, Crash | Note) else None
    case = find_case(history, mark) if mark else find_divergence(history)
    assert case
    if (finding := reproduce(case)).status == "unreachable":
        raise BadInput(finding.obstacle)
    try:
        small = None if seconds is None else shrink_case(case, seconds)
    except BadInput:  # Such as a wrong draw, which belongs to this log's seed.
        small = None
    with speaking("en"):
        text = as_pytest((small and find_case(small)) or case)
    log = test.with_name(test.stem.removeprefix("test_") + ".jsonl")
    if small and not log.exists():
        write_log(log, small)
    folder.mkdir(parents=True, exist_ok=True)
    write_new(test, text.encode())
    return test
