from collections import Counter

import typer

from cli.commands import flags
from cli.commands.logs import resolve_all, stored_game
from cli.terminal.findings import say_divergence, say_kept_as_played
from cli.terminal.output import say, warn
from eventcore import BadInput
from eventcore.log.records import Crash, Note
from eventcore.play.verify import Divergence, first_divergence, kept_as_played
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
        raise BadInput(f"there are no logs in {', '.join(paths)}")
    is_alone = len(addresses) + len(lines) == 1
    tally = Counter(_check(stored_game(line, fold=False), is_alone, everything) for line in lines)
    for address in addresses:
        tally.update(_check_file(address, is_alone, everything))
    if tally.total() > 1:
        say(f"{tally[True]:,} of {tally.total():,} games are sound.", "bold")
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
        kind = "unreadable" if stored.damage.foreign else "damaged file"
        say(f"{stored.address}: line {stored.damage.line}: {kind}: {stored.damage.reason}", "red")
    if not history or divergence or stored.damage:
        return False
    if stored.torn:
        what = "amendment" if stored.is_amendment_torn else "line"
        warn(f"{stored.address}: its last {what} was cut short while being written")
    if history.header.side is not None:
        unchecked = "moves" if history.game.has_secrets else "draws"
        say(
            f"{stored.address}: a shared log cannot be fully verified; its {unchecked} are trusted."
        )
    if kept_as_played(history):
        say_kept_as_played(stored, excused, in_detail=is_alone, everything=everything)
    marks = [each for each in history.records if isinstance(each, Crash | Note)]
    if is_alone or any(isinstance(mark, Crash) for mark in marks):
        ending = "finished" if history.result else "unfinished"
        kinds = " and ".join(sorted({f"a {mark.__struct_config__.tag}" for mark in marks}))
        advice = f" It records {kinds}; see `eventcore repro`." if marks else ""
        say(f"{stored.address}: ok, {len(history.moves)} moves, {ending}.{advice}")
    return True
