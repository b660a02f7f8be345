import re
from itertools import count
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from cli.catalogue import _
from cli.commands import flags, setup
from cli.terminal.findings import say_what_was_cut
from cli.terminal.output import progress, say, warn
from eventcore import Endless, History
from eventcore.log.history import unnamed
from eventcore.log.records import Crash
from eventcore.play.naming import game_called
from replays import write_log
from replays.debug.causes import describe, of_crash
from replays.debug.fuzz import MAX_MOVES, play_one, shrunk

MOST_GIVEN_UP = 3


def fuzz(
    game: setup.GameName,
    games: flags.Games = 500,
    out: Annotated[Path, Option("--out", metavar="DIR", help="Where to save failures.")] = Path(
        "failures"
    ),
    seconds: flags.Seconds = 10,
    players: setup.Players = None,
    seed: setup.Seed = None,
    *,
    settings: setup.GameSettings,
) -> None:
    """Search for crashes and broken invariants.

    Any seat that is not a bot's plays at random. Without -p, every number of players is tried in
    turn. Each distinct failure is shrunk and saved as a log. The exit status is 1 if there was any.

    \b
    Example:
      eventcore fuzz ed-and-wolf --games 2000 --out failures
    """
    people = [[*map(unnamed, range(1, n + 1))] for n in game_called(game).seat_counts]
    tables = [
        settings.game_and_players(game, seats) for seats in ([players] if players else people)
    ]
    failures, moves, given_up = set(), 0, 0
    with progress(_("Fuzzing"), games) as update:
        for n in range(games):
            history = play_one(*tables[n % len(tables)], f"{seed or 'fuzz'}-{n + 1}")
            moves += len(history.moves)
            last = history.records[-1]
            if isinstance(last, Crash) and of_crash(last) not in failures:
                failures.add(of_crash(last))
                small = shrunk(history, seconds)
                log = _save(small, last, out)
                say(
                    _(
                        "{log}: {moves} moves: {crash}",
                        log=log,
                        moves=len(small.moves),
                        crash=describe(last),
                    )
                )
                whole = _(
                    "with the full box, the failure took {moves} moves", moves=len(history.moves)
                )
                say_what_was_cut(history, small, whole)
            is_endless = len(history.moves) == MAX_MOVES and not history.result
            given_up = given_up + 1 if is_endless else 0
            if is_endless:
                warn(
                    _(
                        "the game with seed {seed} was given up at move {limit:,}",
                        seed=history.header.seed,
                        limit=MAX_MOVES,
                    )
                )
            if given_up == MOST_GIVEN_UP:
                raise Endless(
                    _(
                        "{given_up} games in a row did not end, so the search was stopped; "
                        "the rules may need a limit on turns",
                        given_up=given_up,
                    )
                )
            update(advance=1)
    say(
        _.plural(
            "{games:,} games, {moves:,} moves, {n} distinct failure.",
            "{games:,} games, {moves:,} moves, {n} distinct failures.",
            len(failures),
            games=games,
            moves=moves,
        ),
        "bold",
    )
    raise typer.Exit(1 if failures else 0)


def _save(history: History, crash: Crash, folder: Path) -> Path:
    stem = re.sub(r"[^a-z0-9]+", "-", " ".join(of_crash(crash).words).lower())[:80].strip("-")
    names = (f"{stem}.jsonl" if n == 1 else f"{stem}-{n}.jsonl" for n in count(1))
    path = next(folder / name for name in names if not (folder / name).exists())
    write_log(path, history)
    return path
