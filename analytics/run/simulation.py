"""Plays many games between bots into files of many games."""

import glob
import gzip
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from analytics.catalogue import _
from analytics.run.fixtures import Fixture, digest, play_out, stopped, was_stopped
from analytics.run.folder import claimed, draft_in, publish
from analytics.run.workers import Workers
from eventcore import BadInput, History
from eventcore.translation import all_of
from replays.files.address import Address
from replays.files.disk import naming
from replays.files.reader import read_games
from replays.files.writer import as_bytes

GAMES_PER_FILE: Final = 500
GAMES_PER_TASK: Final = 20

UNFINISHED: Final = _.later("unfinished, after a crash in the rules")
STOPPED: Final = _.later("stopped")


class Task(Struct, frozen=True):
    fixture: Fixture
    run: str
    numbers: range
    is_packed: bool


class Simulation(Struct):
    """Counts the games that one call played, by how they ended.

    `skipped` games were in the folder already. `scores` has the score of each game that was
    played by one player, or by all of them together.
    """

    endings: Counter[str]
    files: int = 0
    skipped: int = 0
    scores: list[int] = []


def simulate(
    fixture: Fixture,
    games: int,
    folder: Path,
    workers: Workers,
    *,
    is_packed: bool = False,
    progress: Callable[[int], object] = lambda _games: None,
) -> Simulation:
    """Game N depends only on the fixture and N. A file's name says which games it holds."""
    for entrant in fixture.entrants:
        if entrant.player.kind == "person":
            raise BadInput(
                _(
                    "{name} is a person, but only bots play in a simulation; give one such as "
                    "bot:greedy",
                    name=entrant.player.name,
                )
            )
    size = max(1, min(GAMES_PER_TASK, games // (8 * workers.count)))
    with claimed(folder):
        run = _begun_as(fixture, folder) or fixture.fingerprint()
        stem, suffix = f"{fixture.game}-{run[:8]}", ".jsonl.gz" if is_packed else ".jsonl"
        files = list(_still_to_play(folder, stem, games))
        done = Simulation(Counter(), len(files), games - sum(map(len, files)))
        progress(done.skipped)
        parts = (
            file[start : start + size] for file in files for start in range(0, len(file), size)
        )
        results = workers.map(_play, (Task(fixture, run, part, is_packed) for part in parts))
        for numbers in files:
            written = end = 0
            try:
                with naming(folder), draft_in(folder).open("wb") as draft:
                    while written < len(numbers):
                        data, endings, scores = next(results)
                        draft.write(data)
                        draft.flush()
                        written, end = written + len(endings), draft.tell()
                        done.endings.update(endings)
                        done.scores += scores
                        progress(len(endings))
                        if str(STOPPED) in endings:
                            raise stopped(_("game {number}", number=numbers[written - 1]), folder)
            finally:
                # Even an interrupted run keeps the games that it finished.
                if written:
                    os.truncate(draft_in(folder), end)
                    name = f"{stem}-{numbers[0]:06}-{numbers[written - 1]:06}{suffix}"
                    publish(draft_in(folder), folder / name)
    return done


def _begun_as(fixture: Fixture, folder: Path) -> str | None:
    """The name of this run in the folder, from before the game gained an option or a component."""
    game = fixture.rules()
    for path in sorted(folder.glob(f"{glob.escape(fixture.game)}-????????-000001-*.jsonl*")):
        with suppress(BadInput):
            stored = next(read_games(Address(path), fold=False)).history
            if (stored.game.options, stored.game.components) == (game.options, game.components):
                then = stored.header
                run = fixture.fingerprint(
                    set_up=(then.options, then.components), engine=then.engine
                )
                if f"-{run[:8]}-" in path.name:
                    return run
    return None


def _still_to_play(folder: Path, stem: str, games: int) -> Iterator[range]:
    pattern = re.compile(rf"{re.escape(stem)}-(\d+)-(\d+)\.jsonl(\.gz)?")
    found = filter(None, (pattern.fullmatch(path.name) for path in folder.iterdir()))
    first = 1
    for start, last in [
        *sorted((int(name[1]), int(name[2])) for name in found),
        (games + 1, games),
    ]:
        gap = range(first, min(start, games + 1))
        yield from (gap[n : n + GAMES_PER_FILE] for n in range(0, len(gap), GAMES_PER_FILE))
        first = max(first, last + 1)


def _play(task: Task) -> tuple[bytes, list[str], list[int]]:
    header, games, endings, scores = task.fixture.header, [], [], list[int]()
    for n in task.numbers:
        own = {"id": digest(task.run, n), "seed": digest(header["seed"], "game", n)[:16]}
        history = play_out(replace(task.fixture, header=header | own))
        games.append(as_bytes(history))
        endings.append(_ending(history))
        if history.result and (history.game.cooperative or len(history.names) == 1):
            scores += history.result.scores[:1]
        if was_stopped(history):
            break
    data = b"".join(games)
    return gzip.compress(data, 3, mtime=0) if task.is_packed else data, endings, scores


def _ending(history: History) -> str:
    result, declared, names = history.result, history.declared, history.names
    if not result:
        return str(STOPPED if was_stopped(history) else UNFINISHED)
    if declared and declared.seat:
        return _("forfeited by {name}", name=names[declared.seat])
    if result.winners:
        who = all_of(names[seat] for seat in result.winners)
        return _.plural("won by {who}", "won by {who}", len(result.winners), who=who)
    return _("drawn") if result.kind == "draw" else _("won by nobody")
