"""Hearts tells nothing of the 52 moves that deal its cards."""

import pytest

pytestmark = pytest.mark.usefixtures("examples")
PLAYERS = ["-p", "Ana", *["-p", "bot:random"] * 3]


def test_the_deal_is_not_listed_but_a_typed_move_is(run):
    assert "chance" not in run("new", "hearts", "a.jsonl", *PLAYERS, "--seed", 3).out
    assert "Ana: ?" in run("move", "a.jsonl", "pass qh").out
    said = run("play", "a.jsonl", "--ascii", typed="pass jh\n", status=None).out
    assert "Ana puts Jh aside." in said
