"""A crash that each release recorded with its examples/planted-bug.patch applied."""

import runpy
from pathlib import Path

import pytest

from eventcore import Crashed, load_game
from replays import read_log
from tests.released.stored import FIRST, SECOND, each_release

pytestmark = each_release

FRAMES = {
    FIRST: "eventcore/crash.py, line 112, in checked_step",
    SECOND: "eventcore/log/crash.py, line 140, in step_with_legal",
}
LOGS = ["crash/crash.jsonl", "crash/small.jsonl"]


@pytest.fixture
def _bug(monkeypatch):
    """The bug as it looks from outside: a piece goes missing as soon as a tree is grown."""

    def broken_invariants(game, state):
        if any(garden["tree"] for garden in game.view(state)["gardens"].values()):
            yield "four of each piece"

    monkeypatch.setattr(type(load_game("gardens")), "broken_invariants", broken_invariants)


def run_test_in(path):
    runpy.run_path(path)["test_grow_sapling_breaks_nothing"]()


@pytest.mark.parametrize("log", LOGS)
def test_without_the_bug_repro_shows_the_recorded_frames(run, release, log):
    assert FRAMES[release] in run("repro", log).out
    run("verify", log)


def test_without_the_bug_only_a_check_can_shrink_it(run):
    assert "--check" in run("shrink", LOGS[0], "new.jsonl", status=2).err
    assert not Path("new.jsonl").exists()
    run("shrink", LOGS[0], "new.jsonl", "--check", "! grep -q grew {}", "--seconds", 0.2)
    assert "grew" in Path("new.jsonl").read_text()


def test_without_the_bug_the_game_plays_on(run):
    run("play", LOGS[0], "--pace", 0)
    assert read_log(LOGS[0]).result
    run("verify", LOGS[0])


@pytest.mark.usefixtures("_bug")
@pytest.mark.parametrize("log", LOGS)
def test_with_the_bug_repro_knows_it_for_the_same_failure(run, log):
    assert "It still happens." in run("repro", log, status=1).out


@pytest.mark.usefixtures("_bug")
def test_with_the_bug_it_shrinks(run):
    run("shrink", LOGS[0], "new.jsonl", "--seconds", 0.7)
    small = read_log("new.jsonl")
    assert len(small.moves) < len(read_log(LOGS[0]).moves)
    assert (small.records[-1].move, small.records[-1].stage) == ("grow sapling", "invariant")
    run("repro", "new.jsonl", status=1)


def test_its_regression_test_passes_until_the_bug_is_back(request):
    run_test_in("crash/test_crash.py.txt")
    request.getfixturevalue("_bug")
    with pytest.raises((Crashed, AssertionError), match="four of each piece"):
        run_test_in("crash/test_crash.py.txt")
