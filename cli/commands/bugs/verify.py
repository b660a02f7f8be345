from collections.abc import Iterator
from functools import partial

import typer
from msgspec import Struct

from cli.catalogue import _
from cli.commands import flags
from cli.commands.bugs.many_logs import TIMEOUT, Question, ask_each, is_one_game
from cli.terminal.findings import about_divergence, about_kept_as_played
from cli.terminal.output import say, say_json, warn
from eventcore.log.records import Crash, Note
from eventcore.play.verify import Divergence, first_divergence, kept_as_played
from eventcore.translation import all_of
from replays.files.address import Address
from replays.files.reader import StoredGame


class Failure(Struct, frozen=True):
    log: str
    line: int | None
    kind: str
    reason: str


class Verdict(Struct):
    """What there is to say of one game. It is sound if it has no `failures`."""

    failures: list[Failure] = []
    lines: list[str] = []
    warning: str = ""


def verify(
    paths: flags.Paths,
    jobs: flags.Jobs = None,
    timeout: flags.Timeout = TIMEOUT,
    as_json: flags.Json = False,
    everything: flags.All = False,
) -> None:
    """Check logs' hashes, moves, events, draws and invariants.

    The exit status is 1 if any game fails. If you give several games, those that pass are only
    counted.

    \b
    Example:
      eventcore verify game.jsonl tournament/
    """
    is_alone = is_one_game(paths)
    check = partial(_check, is_alone=is_alone, everything=everything)
    question = Question(check, partial(_unchecked, "unreadable"), partial(_unchecked, "crash"))
    games, sound, failures = 0, 0, []
    for verdict in ask_each(paths, question, jobs, None if is_alone else timeout):
        games, sound = games + 1, sound + (not verdict.failures)
        if verdict.warning:
            warn(verdict.warning)
        if as_json:
            failures += verdict.failures
        for line in () if as_json else verdict.lines:
            say(line, "red" if verdict.failures and not line.startswith(" ") else "")
    if as_json:
        say_json({"games": games, "sound": sound, "failures": failures})
    elif games > 1:
        say(_("{sound:,} of {total:,} games are sound.", sound=sound, total=games), "bold")
    raise typer.Exit(0 if sound == games else 1)


def _unchecked(kind: str, log: Address, reason: str) -> Verdict:
    return Verdict([Failure(str(log), None, kind, reason)], [f"{log}: {reason}"])


def _check(stored: StoredGame, *, is_alone: bool, everything: bool) -> Verdict:
    history, log, verdict = stored.sound, str(stored.address), Verdict()
    excused: list[Divergence] = []
    if history and (divergence := first_divergence(history, excused)):
        why = str(divergence) if everything else divergence.for_players_of(history)
        line = stored.line_of(divergence.record)
        verdict.failures.append(Failure(log, line, divergence.kind, why))
        verdict.lines += about_divergence(stored, divergence, everything=everything)
    if damage := stored.damage:
        kind = "unreadable" if damage.foreign else "damaged file"
        reason = damage.why(everything=everything)
        verdict.failures.append(Failure(log, damage.line, kind, reason))
        verdict.lines.append(
            _(
                "{log}: line {line}: {kind}: {reason}",
                log=log,
                line=damage.line,
                kind=_("unreadable") if damage.foreign else _("damaged file"),
                reason=reason,
            )
        )
    if verdict.failures:
        return verdict
    if stored.torn:
        verdict.warning = (
            _("{log}: its last amendment was cut short while being written", log=log)
            if stored.is_amendment_torn
            else _("{log}: its last line was cut short while being written", log=log)
        )
    verdict.lines += _remarks(stored, excused, is_alone=is_alone, everything=everything)
    return verdict


def _remarks(
    stored: StoredGame, excused: list[Divergence], *, is_alone: bool, everything: bool
) -> Iterator[str]:
    """What is worth knowing about a sound game."""
    history, log = stored.history, stored.address
    if history.header.side is not None:
        yield (
            _("{log}: a shared log cannot be fully verified; its moves are trusted.", log=log)
            if history.game.has_secrets
            else _("{log}: a shared log cannot be fully verified; its draws are trusted.", log=log)
        )
    if kept_as_played(history):
        yield from about_kept_as_played(stored, excused, in_detail=is_alone, everything=everything)
    marks = [each for each in history.records if isinstance(each, Crash | Note)]
    if is_alone or any(isinstance(mark, Crash) for mark in marks):
        yield _about_sound(stored, marks)


def _about_sound(stored: StoredGame, marks: list[Crash | Note]) -> str:
    history = stored.history
    ending = _("finished") if history.result else _("unfinished")
    text = _(
        "{log}: ok, {moves} moves, {ending}.",
        log=stored.address,
        moves=len(history.moves),
        ending=ending,
    )
    if kinds := {_("a crash") if isinstance(mark, Crash) else _("a note") for mark in marks}:
        text += " " + _("It records {kinds}; see `eventcore repro`.", kinds=all_of(sorted(kinds)))
    return text
