"""Shrinking a crash. `scripts/benchmark shrinking` measures it with its whole patience."""

import sys
from statistics import median

import pytest

from eventcore import Crashed
from replays import read_log, write_log
from replays.debug.causes import of_crash
from tests import planted
from tests.logs import make_log, texts
from tests.replays.debug.test_repro import run_test


@pytest.fixture
def shrunk(run, install, monkeypatch):
    """Gives a long game that meets a bug, and what `shrink` makes of it."""
    install("games", **planted.ENTRY_POINTS)
    # The search then ends by its count of tries, which is the same on any machine.
    monkeypatch.setattr("replays.debug.shrink.PATIENCE", 300)

    def shrunk(bug, *flags, players=("Ana", "Leo")):
        write_log(f"{bug.name}.jsonl", long := planted.long_game(bug.name, players))
        said = run("shrink", f"{bug.name}.jsonl", new := f"{bug.name}-small.jsonl", *flags).out
        small = read_log(new)
        assert of_crash(small.records[-1]) == of_crash(long.records[-1])
        assert (small.header.chance, small.header.origin.id) == ("manual", long.header.id)
        assert ("box is smaller" in said) == (small.header.components != long.header.components)
        run("verify", new)
        run("repro", new, status=1)
        return long, small

    return shrunk


def test_mid_game_bugs_shrink_to_a_fifth(shrunk):
    pairs = [shrunk(bug, "--keep-set-up") for bug in planted.MID_GAME]
    assert median(len(small.moves) / len(long.moves) for long, small in pairs) <= 1 / 5


def test_an_end_game_bug_shrinks_with_its_box_and_is_still_that_bug(shrunk, run, monkeypatch):
    long, small = shrunk(planted.END_GAME, "--seconds", 600)  # Or it varies with the load.
    assert len(small.moves) <= len(long.moves) / 10
    run("repro", "twin-plant-small.jsonl", "--pytest", "test_it.py", status=1)
    with pytest.raises(Crashed):
        run_test("test_it.py")
    monkeypatch.delattr(planted.END_GAME, "evolve")
    run_test("test_it.py")


def test_the_set_up_can_be_kept(shrunk):
    long, small = shrunk(planted.END_GAME, "--keep-set-up", "--seconds", 0.3)
    assert small.header.components == long.header.components


def test_a_game_that_is_short_enough_keeps_its_set_up(shrunk):
    long, small = shrunk(planted.FullSky)
    assert small.header.components == long.header.components


def test_fewer_players_may_show_the_same_failure(shrunk):
    _long, small = shrunk(planted.FullSky, players=["Ana", "Leo", "Eva", "Max"])
    assert [player.name for player in small.header.players] == ["Ana", "Leo"]


def test_a_users_own_check_decides_what_fails(run):
    assert "cloud nw" in texts(make_log("a.jsonl", moves=10_000, seed="2").history)[10:]
    run("shrink", "a.jsonl", "b.jsonl", "--check", """! grep -q '"move":"cloud nw"' {}""")
    assert texts(read_log("b.jsonl")) == ["spin", "arrow cloud", "cloud nw"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "has no crash"),
        (["--check", "true"], "the check does not fail"),
        (["--check", f"{sys.executable}-is-missing"], "cannot run the check"),
    ],
)
def test_there_must_be_a_failure_to_keep(run, flags, message):
    make_log("a.jsonl")
    assert message in run("shrink", "a.jsonl", "b.jsonl", *flags, status=2).err


def test_fuzz_says_what_shrinking_cut_from_the_set_up(run, install):
    install("games", **planted.ENTRY_POINTS)
    people = ["-p", "Ana", "-p", "Leo", "-p", "Eva", "-p", "Max"]
    said = run("fuzz", "full-sky", *people, "--games", 5, status=1).out
    assert "It has 2 players in place of 4." in said


def test_fuzz_saves_a_shrunk_log_for_each_distinct_failure(run, install, tmp_path):
    install("games", **planted.ENTRY_POINTS)
    assert "1 distinct" in run("fuzz", "full-sky", "--games", 20, "--seconds", 2, status=1).out
    [log] = (tmp_path / "failures").iterdir()
    assert len(read_log(log).moves) < 20


@pytest.mark.parametrize("game", ["gardens", "ed-and-wolf"])
def test_fuzz_finds_nothing_in_the_real_games(run, game):
    assert "0 distinct failures" in run("fuzz", game, "--games", 40).out
