"""Run without xdist, these print the figures of docs/bugs.md."""

import sys
import time
from itertools import count
from statistics import median

import pytest

from eventcore import load_game
from eventcore.log.records import Crash
from eventcore.play.players import parse_entrants
from replays import read_log, write_log
from replays.debug.fuzz import play_one
from replays.debug.repro import signature
from tests import planted
from tests.logs import make_log, texts


@pytest.fixture
def shrunk(run, install, capsys):
    """Shrinks the first random game that meets a bug after 100 moves or more."""
    install("games", **planted.ENTRY_POINTS)

    def shrunk(bug, *flags):
        game, people = load_game(bug.name), parse_entrants(["Ana", "Leo"])
        games = (play_one(game, people, str(seed)) for seed in count())
        long = next(g for g in games if isinstance(g.records[-1], Crash) and len(g.moves) >= 100)
        write_log(f"{bug.name}.jsonl", long)
        began = time.monotonic()
        run("shrink", f"{bug.name}.jsonl", new := f"{bug.name}-small.jsonl", *flags)
        seconds, small = time.monotonic() - began, read_log(new)
        assert seconds < 30
        assert signature(small.records[-1]) == signature(long.records[-1])
        assert (small.header.chance, small.header.origin.id) == ("manual", long.header.id)
        run("verify", new)
        run("repro", new, status=1)
        with capsys.disabled():
            print(f"\n{bug.name}: {len(long.moves)} to {len(small.moves)} moves in {seconds:.1f} s")
        return len(small.moves) / len(long.moves)

    return shrunk


def test_mid_game_bugs_shrink_to_a_fifth(shrunk):
    assert median(map(shrunk, planted.MID_GAME)) <= 1 / 5


def test_an_end_game_bug_shrinks_too(shrunk):
    assert shrunk(planted.END_GAME) < 1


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


def test_fuzz_saves_a_shrunk_log_for_each_distinct_failure(run, install, tmp_path):
    install("games", **planted.ENTRY_POINTS)
    assert "1 distinct" in run("fuzz", "full-sky", "--games", 20, "--seconds", 2, status=1).out
    [log] = (tmp_path / "failures").iterdir()
    assert len(read_log(log).moves) < 20


@pytest.mark.parametrize("game", ["gardens", "ed-and-wolf"])
def test_fuzz_finds_nothing_in_the_real_games(run, game):
    assert "0 distinct failures" in run("fuzz", game, "--games", 40).out
