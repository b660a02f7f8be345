"""Many tables at once, over WebSockets, beside boardgame.io. It needs Node.js and npm."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.serving.seats import OurSeat, Seat, TheirSeat
from benchmarks.timing import Measure, compare
from replays import read_log

HERE = Path(__file__).parent
TABLES, SECONDS, ROUNDS = 200, 10, 3
A_DRAW = [f"mark {square}" for square in ["a1", "b1", "c1", "b2", "a2", "c2", "b3", "a3", "c3"]]

Table = dict[str, Any]


def run(folder: Path) -> None:
    plug_in_tic_tac_toe(folder)
    for game in ("tic-tac-toe", "gardens", "ed-and-wolf"):
        once_a_second(folder / game, game)
    with TemporaryDirectory() as peer:
        shutil.copy(HERE / "package.json", peer)
        subprocess.run(["npm", "install", "--ignore-scripts", "--silent"], cwd=peer, check=True)
        flat_out(folder, Path(peer))


def once_a_second(folder: Path, game: str) -> None:
    async def play(tables: list[Table], server: psutil.Process) -> str:
        async with seated(OurSeat, tables) as seats:
            began, before, peak = time.perf_counter(), sum(server.cpu_times()[:2]), 0
            games = asyncio.gather(*map(play_at_leisure, tables, seats, count()))
            while not (await asyncio.wait([games], timeout=0.1))[0]:
                peak = max(peak, server.memory_info().rss)
            spent, busy = time.perf_counter() - began, sum(server.cpu_times()[:2]) - before
        waits = [1000 * wait for each in games.result() for wait in each]
        percentiles = quantiles(waits, n=100)
        return (
            f"{len(waits):,} moves in {spent:.1f} s, seen after {percentiles[49]:.1f} ms, and "
            f"{percentiles[94]:.1f} at the 95th percentile; {peak / 1e6:.0f} MB, and "
            f"{1000 * busy / len(waits):.1f} ms of processor a move"
        )

    with running(*our_server(folder, game, TABLES)) as (server, tables):
        figures = asyncio.run(play(tables, server))
    require_no_loss(tables)
    load = os.getloadavg()[0]
    print(f"{TABLES} tables of {game}: {figures}; none lost; load average {load:.1f}", flush=True)


async def play_at_leisure(table: Table, seats: list[OurSeat], number: int) -> list[float]:
    """Random moves, and how long each took to reach the other seat."""
    random, waits, table["played"] = Random(number), [], []
    due = time.perf_counter() + number / TABLES
    while len(waits) < SECONDS:
        await asyncio.sleep(max(due - time.perf_counter(), 0.002))
        mover, other = seats if seats[0].frame["legal"] else seats[::-1]
        if "rematch" in mover.frame["can"]:
            break
        if not mover.frame["legal"]:  # A draw is on its way.
            continue
        move, n = random.choice(mover.frame["legal"])["move"], mover.moves + 1
        sent = time.perf_counter()
        await mover.play(move)
        await other.sees(n)
        wait = time.perf_counter() - sent
        await mover.until(lambda mover=mover: mover.answer)
        if mover.answer["type"] == "done":  # Or else the server had played a formality first.
            table["played"].append(move)
            waits.append(wait)
            due += 1
    return waits


def flat_out(folder: Path, peer: Path) -> None:
    games, os.environ["NODE_PATH"] = TABLES * (ROUNDS + 1), str(peer / "node_modules")
    os.environ["NODE_ENV"] = "production"
    with (
        running("node", HERE / "peer.js", folder / "theirs", games) as (_peer, their_tables),
        running(*our_server(folder / "flat-out", "tic-tac-toe", games)) as (_server, our_tables),
    ):
        ours, theirs = moves_a_second(OurSeat, our_tables), moves_a_second(TheirSeat, their_tables)
        ours(), theirs()  # Node.js compiles as it goes.
        compare("Tic-tac-toe / boardgame.io", ours, theirs, "moves/s", ROUNDS)
    require_no_loss([table | {"played": A_DRAW} for table in our_tables])
    print(f"None lost; load average {os.getloadavg()[0]:.1f}")


def moves_a_second(kind: type[Seat], tables: list[Table]) -> Measure:
    """Each round is at new tables, where a seat moves as soon as it has seen the other's move."""

    async def play(seats: list[Seat]) -> None:
        for n, move in enumerate(A_DRAW):
            await seats[n % 2].play(move)
            await seats[1 - n % 2].sees(n + 1)

    async def measure(first: int) -> float:
        async with seated(kind, tables[first : first + TABLES]) as seats:
            await asyncio.sleep(1)  # For either server to finish writing who came and went.
            began = time.perf_counter()
            await asyncio.gather(*map(play, seats))
            return TABLES * len(A_DRAW) / (time.perf_counter() - began)

    firsts = count(0, TABLES)
    return lambda: asyncio.run(measure(next(firsts)))


@asynccontextmanager
async def seated(kind: Any, tables: list[Table]) -> AsyncIterator[list[list[Any]]]:
    async with asyncio.timeout(300):
        seats = [[await kind.take(seat) for seat in table["seats"]] for table in tables]
        yield seats
        await asyncio.gather(*(seat.socket.close() for table in seats for seat in table))


def require_no_loss(tables: list[Table]) -> None:
    """Reads the logs of a server that was killed."""
    for table in tables:
        typed = [move.move for move in read_log(table["log"]).moves if move.how == "typed"]
        if typed != table["played"]:
            sys.exit(f"{table['log']} holds {typed}, not {table['played']}")


def our_server(folder: Path, game: str, tables: int) -> list[object]:
    return [sys.executable, HERE / "ours.py", folder, game, tables]


@contextmanager
def running(*command: object) -> Iterator[tuple[psutil.Process, list[Table]]]:
    with psutil.Popen([*map(str, command)], stdout=subprocess.PIPE) as server:
        try:
            yield server, json.loads(next(line for line in server.stdout if line[:1] == b"["))
        finally:
            server.kill()


def plug_in_tic_tac_toe(folder: Path) -> None:
    """As pip would, for this process and those that it starts."""
    (info := folder / "site" / "tic_tac_toe-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: tic-tac-toe\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[eventcore.games]\ntic-tac-toe = tic_tac_toe:TicTacToe")
    sys.path.append(str(info.parent))
    os.environ["PYTHONPATH"] += f"{os.pathsep}{info.parent}"
