"""The bug tools, on games with secrets and with moves out of seat order."""

import runpy
from pathlib import Path

import pytest
from goofspiel import BidMade, Goofspiel

from replays import read_log

pytestmark = pytest.mark.usefixtures("examples")

MOVES = ["3: bid 1", "2: bid 2", "1: bid 3", "2: bid 4", "3: bid 5"]


@pytest.fixture(autouse=True)
def _game(run, examples):
    run("new", "goofspiel", "a.jsonl", "-p", "Ana", "-p", "Leo", "-p", "Sam", "--seed", 1)


def plant(monkeypatch, fault):
    """It shows only if seat 3 bids 5 before seat 1 has bid."""
    sound = Goofspiel.decide_for

    def decide_for(self, state, seat, move):
        is_hit = (seat, move.card) == (3, 5) and 1 in self.waiting(state)
        return fault() if is_hit else sound(self, state, seat, move)

    monkeypatch.setattr(Goofspiel, "decide_for", decide_for)


def written_test(run, log, status):
    run("repro", log, "--all", "--pytest", path := f"test_{Path(log).stem}.py", status=status)
    return next(test for name, test in runpy.run_path(path).items() if name.startswith("test_"))


def test_a_crash_is_reproduced_shrunk_and_made_a_test(run, monkeypatch):
    with monkeypatch.context() as planted:
        plant(planted, lambda: 1 / 0)
        for move in MOVES:
            run("move", "a.jsonl", move, status=None)
        assert "bid" not in run("repro", "a.jsonl", status=1).out
        assert "--all" in run("repro", "a.jsonl", "--pytest", "test.py", status=2).err
        assert "'3: bid 5'" in run("repro", "a.jsonl", "--all", status=1).out
        assert "bid" not in run("shrink", "a.jsonl", "b.jsonl", "--seconds", 1).out
        assert len(read_log("b.jsonl").moves) == 1
        for test in (tests := [written_test(run, log, 1) for log in ("a.jsonl", "b.jsonl")]):
            with pytest.raises(Exception, match="ZeroDivisionError"):
                test()
    for test in tests:
        test()
    assert "no longer" in run("repro", "a.jsonl").out


@pytest.mark.parametrize("is_noted", [True, False], ids=["a note", "a divergence"])
def test_a_move_that_is_wrong(run, monkeypatch, is_noted):
    run("move", "a.jsonl", *MOVES)
    if is_noted:
        run("note", "a.jsonl", "odd")
    else:
        plant(monkeypatch, lambda: [BidMade(3, 6)])
    run("shrink", "a.jsonl", "b.jsonl", "--seconds", 1)
    *before, bid = read_log("b.jsonl").moves
    assert len(before) == (6 if is_noted else 1)
    assert (bid.by, bid.move) == (3, "bid 5")
    with pytest.raises(AssertionError):
        written_test(run, "a.jsonl", int(not is_noted))()
    assert "events_of('3: bid 5')" in Path("test_a.py").read_text()


def test_fuzz_takes_the_seats_in_any_order(run, monkeypatch):
    plant(monkeypatch, lambda: 1 / 0)
    assert "ZeroDivision" in run("fuzz", "goofspiel", "--games", 12, "--seconds", 1, status=1).out


def test_fuzz_draws_the_sides(run, monkeypatch):
    monkeypatch.setattr(Goofspiel, "view", lambda _, state: {"sum": sum(dict(state.bids).values())})
    assert "2 moves" in run("fuzz", "goofspiel", "--games", 6, "--seconds", 1, status=1).out
    (log,) = Path("failures").iterdir()
    with pytest.raises(Exception, match="TypeError"):
        written_test(run, log, 1)()
