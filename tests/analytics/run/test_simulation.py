import json
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client

from replays import read_log
from tests.conftest import ROOT
from tests.logs import games_in
from tests.waiting import wait_until


def simulate(folder, games, *flags):
    return ["simulate", "gardens", folder, "--games", str(games), "--seed", "1", *flags]


def test_the_same_games_for_any_jobs_packed_or_not_and_in_instalments(run):
    run(*simulate("one", 40, "--jobs", 1))
    run(*simulate("two", 15, "--jobs", 2, "--gzip"))
    assert "15 were there already" in run(*simulate("two", 40, "--jobs", 3)).out
    assert len(games_in("one")) == 40
    assert games_in("one") == games_in("two")


def test_simulated_games_are_ordinary_logs(run):
    run(*simulate("logs", 3, "--jobs", 1))
    [file] = Path("logs").glob("*.jsonl")
    run("verify", "logs")
    run("replay", f"{file}#2")
    run("fork", f"{file}#3", "a.jsonl", "--at", 9)
    assert read_log("a.jsonl").header.origin.id == read_log(f"{file}#3").header.id


def test_people_cannot_be_simulated(run):
    refused = run(*simulate("logs", 3, "-p", "Ana", "-p", "bot:random", "--jobs", 1), status=2)
    assert "Ana is a person" in refused.err


@pytest.fixture
def cluster(tmp_path_factory):
    """A scheduler and two workers on loopback, in a folder that the run does not know."""
    away, processes = tmp_path_factory.mktemp("cluster"), []

    def start(role, *flags):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0", *flags]
        processes.append(subprocess.Popen(command, cwd=away, stderr=subprocess.DEVNULL))

    try:
        card = away / "scheduler.json"
        start("scheduler", "--port", "0", "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        for _worker in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", away)
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=90)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_plays_the_same_games_though_a_worker_is_killed(run, eventcore, cluster):
    address, workers = cluster
    with subprocess.Popen([*eventcore, *simulate("far", 400, "--scheduler", address)]) as running:
        wait_until(lambda: (draft := Path("far/.draft")).exists() and draft.stat().st_size)
        workers[0].kill()
        assert running.poll() is None
    assert running.returncode == 0
    run(*simulate("near", 400, "--jobs", 1))
    assert games_in("far") == games_in("near")

    plan = ROOT / "examples" / "tournaments" / "sprt.toml"
    far = run("tournament", plan, "far-match", "--scheduler", address).out
    assert far == run("tournament", plan, "near-match", "--jobs", 1).out
    assert games_in("far-match") == games_in("near-match")


def test_one_game_is_told_in_the_singular(run):
    run(*simulate("one", 1))
    assert "Played 1 game into one. 1 was there already." in run(*simulate("one", 2)).out


def test_the_games_that_a_killed_run_left_in_its_draft_are_said_to_be_missing(run, tmp_path):
    run("simulate", "gardens", "sims", "--games", 2, "--jobs", 1)
    assert "has not finished" not in run("sql", "SELECT 1", "sims").err
    (tmp_path / "sims" / ".draft").write_bytes(
        next((tmp_path / "sims").glob("*.jsonl*")).read_bytes()
    )
    assert "the run in sims has not finished" in run("sql", "SELECT 1", "sims").err
