"""Reading and appending, beside `eventsourcing` on SQLite, and long logs beside short ones."""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.timing import Measure, compare, rate, seconds
from eventcore import History, Match, load_game
from replays import LogFile, read_log, write_log

GARDENS = load_game("gardens")
EVENTS = {each.__struct_config__.tag: each for each in GARDENS.event_types}


class Table(Aggregate):
    """The peer's side: the same events, folded by the same reducers."""

    def __init__(self) -> None:
        self.state = GARDENS.start()

    @event
    def happen(self, fields: dict[str, Any]) -> None:
        self.state = GARDENS.evolve(self.state, msgspec.convert(fields, EVENTS[fields["_type"]]))


def long_game(moves: int) -> History:
    """Random moves, but for those that would end it."""
    match, random = Match.start("gardens", ["Ana", "Leo"], chance="manual"), Random(0)
    while len(match.history.moves) < moves:
        move = random.choice(match.legal)
        if str(move) != "arrow cloud" and not GARDENS.after(match.state, move).result:
            match.play(move)
    return match.history


def peer(path: Path) -> tuple[Application, Table]:
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    app, table = Application(settings), Table()
    with app.recorder.datastore.transaction(commit=False) as cursor:
        cursor.execute("PRAGMA synchronous")
        assert cursor.fetchone()[0] == 2, "the peer must sync in full"
    app.save(table)
    return app, table


def reading(folder: Path) -> None:
    history, (app, table) = long_game(2_000), peer(folder / "read.db")
    events = [event for move in history.moves for event in move.events]
    for each in events:
        table.happen(msgspec.to_builtins(each))
    app.save(table)
    write_log(path := folder / "read.jsonl", history)
    assert read_log(path).state == app.repository.get(table.id).state
    compare(
        "Read, check and fold / eventsourcing",
        rate(lambda: read_log(path).state and len(events)),
        rate(lambda: app.repository.get(table.id).state and len(events)),
        "events/s",
        rounds=31,
    )


def appending(folder: Path) -> None:
    """The peer is handed each move's events. Our side also applies the rules to get them."""
    moves, numbers = long_game(500).moves, count()

    def ours() -> float:
        match = Match.start("gardens", ["Ana", "Leo"], chance="manual")
        file = LogFile.create(folder / f"{next(numbers)}.jsonl", match)
        began = time.perf_counter()
        for move in moves:
            file.match.play(move.move)
            file.save()
        return len(moves) / (time.perf_counter() - began)

    def theirs() -> float:
        app, table = peer(folder / f"{next(numbers)}.db")
        began = time.perf_counter()
        for move in moves:
            for each in move.events:
                table.happen(msgspec.to_builtins(each))
            app.save(table)
        return len(moves) / (time.perf_counter() - began)

    compare("Durable appends / eventsourcing", ours, theirs, "appends/s")


def peak(work: Callable[[], object]) -> Measure:
    def measure() -> float:
        tracemalloc.start()
        work()
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most / 1e6

    return measure


def undo_and_redo(file: LogFile) -> None:
    for action in (file.match.undo, file.match.redo):
        action()
        file.save()
        file.match.legal  # noqa: B018 - the next prompt needs it.


def growing(folder: Path) -> None:
    paths = [folder / "long.jsonl", folder / "short.jsonl"]
    for path, moves in zip(paths, (100_000, 10_000), strict=True):
        write_log(path, long_game(moves))
    works: dict[str, Callable[[Path], object]] = {
        "Open": read_log,
        "Open and seek": lambda path: read_log(path).state_at(5_000),
        "Open, undo and redo": lambda path: undo_and_redo(LogFile(path)),
    }
    for title, work in works.items():
        long, short = (partial(work, path) for path in paths)
        compare(f"{title}, 100,000 records / 10,000", seconds(long), seconds(short), "s")
        compare("  its memory", peak(long), peak(short), "MB", rounds=1)
    long, short = (partial(undo_and_redo, LogFile(path)) for path in paths)
    compare("Undo and redo in an open log, the same", seconds(long), seconds(short), "s", rounds=51)


def run(folder: Path) -> None:
    reading(folder)
    appending(folder)
    growing(folder)
