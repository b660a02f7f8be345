"""A run on several processes ends, whatever becomes of them, and leaves nothing running."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import wraps
from itertools import count, islice
from multiprocessing import active_children
from multiprocessing.connection import Connection
from pathlib import Path

import psutil
import pytest

from analytics.run.workers import workers
from analytics.tournament.folder import dealing
from eventcore import BadInput
from eventcore.bots.process import BotProcess
from tests.conftest import ROOT
from tests.eventcore.bots.test_external_bots import program, running, survivors
from tests.waiting import wait_until


@contextmanager
def started(*command):
    """In a group of its own, as at a terminal, so that a hang fails one test and no more."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*map(str, command)], cwd=ROOT, stdout=pipe, stderr=pipe, text=True, process_group=0
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def write_half(then):
    """A large result, of which the worker sends the start before it does `then`."""

    def send(connection, data):
        os.write(connection.fileno(), data[:1000])
        if len(data) > 1000:
            then()

    Connection._send = send
    return bytes(5_000_000)


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def die_and_leave_a_fork():
    if os.fork() == 0:
        os.closerange(1, 3)
        signal.pause()
    die()


def interrupt():
    os.killpg(0, signal.SIGINT)
    signal.pause()


def run_into(fault):
    try:
        with workers(2) as pool:
            list(pool.map(write_half, [fault]))
    except (BadInput, KeyboardInterrupt) as error:
        print(repr(error), active_children())


KILLED = "BadInput('a worker process died (signal 9); run the same command again to go on')"


@pytest.mark.parametrize(
    ("fault", "error"),
    [("die", KILLED), ("die_and_leave_a_fork", KILLED), ("interrupt", "KeyboardInterrupt()")],
    ids=["killed", "killed after a fork", "Ctrl-C"],
)
@pytest.mark.posix
def test_it_ends_in_the_middle_of_a_large_result(fault, error):
    code = f"from {__name__} import *; run_into({fault})"
    with started(sys.executable, "-c", code) as process:
        assert process.communicate(timeout=20) == (f"{error} []\n", "")


def test_a_worker_that_died_while_idle_is_reported():
    with workers(2) as pool:
        active_children()[0].kill()
        with pytest.raises(BadInput, match="a worker process died"):
            list(pool.map(time.sleep, [0.01] * 100))


def test_results_come_in_order_and_few_tasks_are_taken_ahead():
    tasks = count(1_000_000)
    with workers(2) as pool:
        sizes = [len(result) for result in islice(pool.map(bytes, tasks), 20)]
    assert sizes == [*range(1_000_000, 1_000_020)]
    assert next(tasks) <= 1_000_020 + 8
    assert not active_children()


def test_an_error_in_a_task_is_raised_as_it_is(tmp_path):
    with workers(2) as pool:
        with pytest.raises(FileNotFoundError):
            list(pool.map(os.stat, [tmp_path / "missing"]))
        with pytest.raises(TypeError, match="pickle"):
            list(pool.map(memoryview, [b"a result that cannot be sent"]))
        assert list(pool.map(abs, [-1, -2, -3])) == [1, 2, 3]


STALLS = """
import os, subprocess, sys, time
sleep = [sys.executable, "-c", "import time; time.sleep(99)", sys.argv[1]]
subprocess.Popen(sleep, start_new_session=True)
open(os.path.join(sys.argv[1], str(os.getppid())), "w").close()
time.sleep(99)
"""


@pytest.mark.parametrize(
    ("jobs", "ending", "status"),
    [(1, "Ctrl-C", 130), (2, "Ctrl-C", 130), (2, "workers killed", 2), (2, "killed", -9)],
)
@pytest.mark.posix
def test_no_child_of_a_bot_outlives_the_run(eventcore, tmp_path, jobs, ending, status):
    (mark := tmp_path / "mark").mkdir()
    bots = ["-p", f"exec:seconds=99,{program(STALLS, mark)}", "-p", "bot:random"]
    command = ["simulate", "gardens", tmp_path / "logs", "--games", 9, "--jobs", jobs, *bots]
    with started(*eventcore, *command) as process:
        wait_until(lambda: len([*mark.iterdir()]) >= jobs or process.poll() is not None)
        assert process.poll() is None
        owners = [int(path.name) for path in mark.iterdir()]
        if ending == "Ctrl-C":
            os.killpg(process.pid, signal.SIGINT)
        else:
            for pid in owners if ending == "workers killed" else [process.pid]:
                psutil.Process(pid).kill()
        # The workers share these pipes, so they have ended too.
        _out, err = process.communicate(timeout=20)
    assert process.returncode == status
    assert ("a worker process died" in err) == (ending == "workers killed")
    assert ("run it again with --seed" in err) == (ending == "Ctrl-C")
    assert "Traceback" not in err
    assert not (survivors(mark) if ending == "killed" else running(mark))


def stall_after(last_round, mark):
    """Later games never end, and the deciding one waits until one of them has begun."""
    begin = dealing.begin

    @wraps(begin)
    def play(game):
        pairing = game.fixture.header["tournament"]
        if pairing.round > last_round:
            BotProcess([sys.executable, "-c", STALLS, mark]).ask(b"\n", 99)
        if (pairing.round, pairing.rotation) == (last_round, 1):
            wait_until(lambda: any(Path(mark).iterdir()))
        return begin(game)

    dealing.begin = play


def test_sprt_stops_without_waiting_for_games_in_progress(run, tmp_path):
    (mark := tmp_path / "mark").mkdir()
    plan = ROOT / "examples" / "tournaments" / "sprt.toml"
    alone = json.loads(run("tournament", plan, "alone", "--jobs", 1, "--json").out)["duel"]
    code = (
        f"from {__name__} import *; from cli.main import main\n"
        f"stall_after({sum(alone['pairs'])}, {str(mark)!r}); main()"
    )
    command = ["tournament", plan, tmp_path / "logs", "--jobs", 2, "--json"]
    with started(sys.executable, "-c", code, *command) as process:
        out, err = process.communicate(timeout=60)
    assert (json.loads(out)["duel"], err) == (alone, "")
    assert not running(mark)
