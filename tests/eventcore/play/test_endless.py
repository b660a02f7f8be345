from pathlib import Path

import pytest

from eventcore import Endless, Match, load_game
from eventcore.testing import check_game
from replays import read_log, read_logs
from tests.eventcore.rules.auction import Forever

BOTS = ["-p", "bot:random", "-p", "bot:greedy"]
LIMITS = [
    "eventcore.play.endless.MAX_MOVES",
    "eventcore.testing.properties.MAX_MOVES",
    "replays.live.game.MAX_SAVED_MOVES",
    "replays.debug.fuzz.MAX_MOVES",
    "cli.commands.bugs.fuzz.MAX_MOVES",
]


@pytest.fixture(autouse=True)
def _forever(install, monkeypatch):
    install("games", forever=f"{Forever.__module__}:Forever")
    for limit in reversed(LIMITS):  # Those that import a limit are loaded before it is changed.
        monkeypatch.setattr(limit, 20)


def test_advance_stops_and_can_go_on():
    match = Match.start("forever", ["bot:random", "bot:greedy"])
    for moves in (20, 40):
        with pytest.raises(Endless, match="not over after 20 moves"):
            match.advance()
        assert len(match.history.records) == moves


def test_commands_stop_and_keep_the_log(run):
    assert "after 20 moves" in run("new", "forever", "a.jsonl", *BOTS, status=2).err
    assert "after 20 moves" in run("play", "a.jsonl", status=2).err
    assert "after 20 moves" in run("move", "a.jsonl", "bid 1", status=2).err
    assert len(read_log("a.jsonl").moves) == 40


def test_people_may_play_for_as_long_as_they_like(run):
    run("play", "forever", "-p", "Ana", "-p", "bot:random", "--log", "a.jsonl", typed="1\n" * 30)
    assert len(read_log("a.jsonl").moves) == 60


def test_a_simulation_keeps_one_such_game_at_a_time(run):
    for n in (1, 2):
        said = run("simulate", "forever", "s", "--games", 99, "--seed", 1, "--jobs", 1, status=2)
        assert f"game {n} was stopped" in said.err
        assert "crash" not in said.out + said.err
        assert len([*read_logs("s")]) == n


def test_a_tournament_does_too(run):
    Path("t.toml").write_text('game = "forever"\nentrants = ["bot:random", "bot:greedy"]')
    for n in (1, 2):
        assert "was stopped" in run("tournament", "t.toml", "t", "--jobs", 1, status=2).err
        assert len([*read_logs("t")]) == n


def test_the_tools_for_tests_give_up(run):
    assert "3 games in a row did not end" in run("fuzz", "forever", status=2).err
    with pytest.raises(AssertionError, match="not over after 20 moves"):
        check_game(load_game("forever"))
