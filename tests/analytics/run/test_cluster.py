"""A real scheduler and workers on loopback, each a process, and some of them broken."""

import json
import os
import subprocess
import sys
import time
from operator import call
from pathlib import Path

import pytest
from distributed import Client

from analytics.run import cluster
from analytics.run.workers import workers
from eventcore import BadInput
from tests.analytics.run.test_simulation import simulate
from tests.conftest import ROOT
from tests.logs import games_in
from tests.waiting import wait_until

EAGER = (ROOT / "examples" / "bots" / "eager.py").read_text()
PYTHON = f"{sys.executable} -S"
NO_EVENTCORE = "sys.modules.update(eventcore=None, analytics=None)"
PLUG_INS = """
from eventcore.bots.builtin.random import BOT
from eventcore.games.gardens import GAME

class Lucky(BOT):
    name = "lucky"

class Yards(GAME):
    name = "yards"
    rules_version = {}
"""


class Machines:
    def __init__(self, folder, scheduler_first="pass"):
        self.folder, self.processes = folder, []
        card = folder / "scheduler.json"
        flags = ["--port", "0", "--scheduler-file", card]
        self.scheduler = self._start("scheduler", folder, scheduler_first, *flags)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        self.address = json.loads(card.read_text())["address"]

    def _start(self, role, home, first, *flags):
        code = f"import sys; {first}; from distributed.cli.dask_{role} import main; main()"
        command = [sys.executable, "-c", code, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", *flags]
        self.processes.append(subprocess.Popen(command, cwd=home, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def add_worker(self, name, first="pass"):
        """It works in, and imports from, a folder of its own."""
        (home := self.folder / name).mkdir()
        flags = ["--nthreads", "1", "--no-nanny", "--local-directory", self.folder]
        return self._start("worker", home, first, self.address, *flags)

    def wait_for(self, count):
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=90)

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    with Machines(tmp_path_factory.mktemp("cluster")) as machines:
        machines.add_worker("sound")
        machines.add_worker("broken")
        machines.wait_for(2)
        yield machines


def put(pair, name, text, *, also=()):
    for folder in (Path(), pair.folder / "sound", *also):
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)


def refusal(run, *command):
    err = run(*command, status=2).err
    assert "Traceback" not in err
    assert not list(Path("logs").rglob("*.jsonl"))
    return " ".join(err.split())


def against(player, machines):
    players = ["-p", f"Hal={player}", "-p", "bot:random"]
    return simulate("logs", 4, *players, "--scheduler", machines.address)


@pytest.mark.parametrize(
    ("command", "fault"),
    [
        (f"{PYTHON} hal.py", "lacks Hal's file 'hal.py'"),
        (f"sh -c '{PYTHON} hal.py'", "lacks Hal's file 'hal.py'"),
        ("true --book=hal.py", "lacks Hal's file 'hal.py'"),
        ("./hal.py", "cannot run Hal's program './hal.py'"),
    ],
    ids=["argument", "in a script", "in a flag", "program"],
)
def test_a_file_that_one_worker_lacks_stops_the_run(run, pair, command, fault):
    put(pair, "hal.py", EAGER)
    said = refusal(run, *against(f"exec:{command}", pair))
    assert f"{fault} (its working folder is" in said


def test_a_tournament_stops_too_and_goes_on_once_the_worker_is_mended(run, pair):
    put(pair, "mended.py", EAGER)
    entrants = json.dumps([f"Hal=exec:sh -c '{PYTHON} mended.py'", "bot:random"])
    Path("plan.toml").write_text(f'game = "gardens"\nentrants = {entrants}\n')
    command = ["tournament", "plan.toml", "logs", "--scheduler", pair.address]
    assert "lacks Hal's file 'mended.py'" in refusal(run, *command)
    put(pair, "mended.py", EAGER, also=[pair.folder / "broken"])
    run(*command)
    run("tournament", "plan.toml", "near", "--jobs", 1)
    assert games_in("logs") == games_in("near")


def test_a_file_that_is_not_here_either_is_no_forfeit(run, pair):
    assert "lacks Hal's file 'far.py'" in refusal(run, *against(f"exec:{PYTHON} far.py", pair))


def test_nor_is_a_library_that_only_the_workers_lack(run, pair):
    Path("library.py").write_text(EAGER)
    said = refusal(run, *against(f"exec:{PYTHON} -m library", pair))
    assert "got no move from Hal, who plays here (it crashed with exit status 1)" in said


def test_a_bot_that_fails_everywhere_forfeits(run, pair):
    assert "forfeited by Hal" in run(*against("exec:false", pair)).out


def plug_in(folder, version):
    (folder / "yards.py").write_text(PLUG_INS.format(version))
    (info := folder / "yards-0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: yards\nVersion: {version}\n")
    points = "[eventcore.games]\nyards = yards:Yards\n[eventcore.bots]\nlucky = yards:Lucky\n"
    (info / "entry_points.txt").write_text(points)


def test_a_plug_in_that_is_missing_or_of_another_version(run, pair, install, monkeypatch):
    install("games")
    plug_in(Path(), 2)
    monkeypatch.syspath_prepend(Path.cwd())
    Path("box.toml").write_text(run("components", "gardens").out)
    game = ["simulate", "yards", "logs", "--components", "box.toml", "--scheduler", pair.address]
    bot = against("bot:lucky", pair)
    plug_in(pair.folder / "sound", 2)
    assert "no game called 'yards' is installed" in refusal(run, *game)
    assert "no bot called 'lucky' is installed" in refusal(run, *bot)
    plug_in(pair.folder / "broken", 1)
    assert "has version 1 of the rules of yards, not 2" in refusal(run, *game)
    assert "has version 1 of the bot lucky, not 2" in refusal(run, *bot)


def test_an_error_in_a_task_is_not_taken_for_the_clusters(pair, tmp_path):
    with workers(scheduler=pair.address) as pool, pytest.raises(FileNotFoundError):
        list(pool.map(os.stat, [tmp_path / "missing"]))


def test_a_scheduler_without_eventcore(run, tmp_path):
    with Machines(tmp_path, NO_EVENTCORE) as machines:
        said = refusal(run, *against("bot:random", machines))
    assert (
        f"the Dask scheduler at {machines.address} cannot be used: it lacks eventcore-games" in said
    )


def test_workers_come_and_go_and_then_the_scheduler_dies(eventcore, tmp_path, monkeypatch, caplog):
    with Machines(tmp_path) as machines:
        first = machines.add_worker("first")
        with workers(scheduler=machines.address) as pool:
            second = machines.add_worker("second")
            for _ in pool.map(time.sleep, [0.05] * 1000):
                if pool.count == 2:
                    break
            assert set(pool.map(call, [os.getpid] * 40)) == {first.pid, second.pid}

            for worker in (first, second):
                worker.kill()
            caplog.clear()
            with monkeypatch.context() as patch:
                patch.setattr(cluster, "WORKER_WAIT", 0.5)
                with pytest.raises(BadInput, match=r"no worker came in 0\.5 s"):
                    list(pool.map(abs, [1]))
            [warning] = caplog.messages
            assert warning.endswith("has no worker; waiting 0.5 s for one")

            bare = machines.add_worker("bare", NO_EVENTCORE)
            with pytest.raises(
                BadInput, match=r"worker at tcp://\S+ cannot be used: it lacks eventcore-games"
            ):
                list(pool.map(abs, [1]))
        with (
            pytest.raises(
                BadInput, match=r"worker at tcp://\S+ cannot be used: it lacks eventcore-games"
            ),
            workers(scheduler=machines.address),
        ):
            pass
        bare.kill()

        machines.add_worker("last")
        command = simulate(tmp_path / "logs", 99_999, "--scheduler", machines.address)
        with subprocess.Popen([*eventcore, *command], stderr=subprocess.PIPE, text=True) as process:
            try:
                draft = tmp_path / "logs" / ".draft"
                wait_until(lambda: draft.exists() and draft.stat().st_size)
                machines.scheduler.kill()
                err = process.communicate(timeout=60)[1]
            finally:
                process.kill()
    [said] = [line for line in err.splitlines() if "waiting" not in line]
    assert "stopped answering; run the same command again" in said
    assert process.returncode == 2
    assert games_in(tmp_path / "logs")
