from collections import Counter

import typer

from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import resolve_all, stored_game
from cli.terminal.findings import say_divergence, say_kept_as_played
from cli.terminal.output import say, warn
from eventcore import BadInput
from eventcore.language import all_of
from eventcore.log.records import Crash, Note
from eventcore.play.verify import Divergence, first_divergence, kept_as_played
from eventcore.rules.rules import has_secrets
from replays.files.address import Address, abandoned_line_in, find_logs
from replays.files.reader import StoredGame, read_games


def verify(paths: flags.Paths, everything: flags.All = False) -> None:
    """Check logs' hashes, moves, events, draws and invariants.

    It exits 1 if any game fails. Only a single game is mentioned when it is sound.

    \b
    Example:
      eventcore verify game.jsonl tournament/
    """
    lines = [path for path in paths if abandoned_line_in(path)]
    addresses = list(find_logs(resolve_all([path for path in paths if path not in lines])))
    if not addresses and not lines:
        raise BadInput(_("there are no logs in {paths}", paths=", ".join(paths)))
    is_alone = len(addresses) + len(lines) == 1
    tally = Counter(_check(stored_game(line, fold=False), is_alone, everything) for line in lines)
    for address in addresses:
        tally.update(_check_file(address, is_alone, everything))
    if tally.total() > 1:
        say(
            _("{sound:,} of {total:,} games are sound.", sound=tally[True], total=tally.total()),
            "bold",
        )
    raise typer.Exit(1 if tally[False] else 0)


def _check_file(address: Address, is_alone: bool, everything: bool) -> Counter[bool]:
    tally: Counter[bool] = Counter()
    try:
        for stored in read_games(address, fold=False):
            tally[_check(stored, is_alone and stored.address == address, everything)] += 1
    except BadInput as error:
        if is_alone:
            raise
        say(str(error), "red")
        tally[False] += 1
    return tally


def _check(stored: StoredGame, is_alone: bool, everything: bool) -> bool:
    history = stored.sound
    excused: list[Divergence] = []
    if divergence := history and first_divergence(history, excused):
        say_divergence(stored, divergence, everything=everything)
    if stored.damage:
        kind = _("unreadable") if stored.damage.foreign else _("damaged file")
        say(
            _(
                "{log}: line {line}: {kind}: {reason}",
                log=stored.address,
                line=stored.damage.line,
                kind=kind,
                reason=stored.damage.reason,
            ),
            "red",
        )
    if not history or divergence or stored.damage:
        return False
    if stored.torn:
        warn(
            _("{log}: its last amendment was cut short while being written", log=stored.address)
            if stored.is_amendment_torn
            else _("{log}: its last line was cut short while being written", log=stored.address)
        )
    if history.header.side is not None:
        say(
            _(
                "{log}: a shared log cannot be fully verified; its moves are trusted.",
                log=stored.address,
            )
            if has_secrets(history.game)
            else _(
                "{log}: a shared log cannot be fully verified; its draws are trusted.",
                log=stored.address,
            )
        )
    if kept_as_played(history):
        say_kept_as_played(stored, excused, in_detail=is_alone, everything=everything)
    marks = [each for each in history.records if isinstance(each, Crash | Note)]
    if is_alone or any(isinstance(mark, Crash) for mark in marks):
        _say_sound(stored, marks)
    return True


def _say_sound(stored: StoredGame, marks: list[Crash | Note]) -> None:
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
    say(text)
