"""The release's example plug-in, unchanged."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from eventcore import Game, Match, Result, load_game
from eventcore.testing import check_game
from replays import read_log


@pytest.fixture
def plug_in(install, monkeypatch):
    """Installs it by its own entry points, ahead of today's example of the same name."""
    folder = Path("tic-tac-toe").absolute()
    for stored in [*folder.rglob("*.txt")]:
        stored.rename(stored.with_suffix(""))
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    for group, entry_points in project["entry-points"].items():
        install(group.removeprefix("eventcore."), **entry_points)
    monkeypatch.syspath_prepend(folder)
    todays = _forget_its_modules()
    yield folder
    _forget_its_modules()
    sys.modules.update(todays)


def _forget_its_modules():
    names = [name for name in sys.modules if name.partition(".")[0] == "tic_tac_toe"]
    return {name: sys.modules.pop(name) for name in names}


def test_its_own_tests_pass(plug_in):
    settings = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "tests"],
        cwd=plug_in,
        env=os.environ | settings,
        capture_output=True,
        text=True,
    )
    assert "3 passed" in done.stdout, done.stdout + done.stderr


def test_it_is_played_against_its_bot_and_analysed(plug_in, run):
    assert "three in a row" in run("games").out
    assert "X starts" in run("rules", "tic-tac-toe").out
    players = ["-p", "Ana", "-p", "bot:first"]
    moves = "mark b2\nundo\nmark a3\nmark b3\nmark c3\n"
    played = run("play", "tic-tac-toe", *players, "--log", "a.jsonl", "--pace", 0, typed=moves)
    assert "Ana has three in a row." in played.out
    assert read_log("a.jsonl").result == Result("win", (1,))
    run("verify", "a.jsonl", "tic-tac-toe/game.jsonl")
    run("replay", "a.jsonl", "--html", "a.html")
    assert "Ana marks c3." in Path("a.html").read_text(encoding="utf-8")
    assert "Ana" in run("stats", "a.jsonl").out


def test_it_inherits_what_it_does_not_define(plug_in):
    game = load_game("tic-tac-toe")
    assert game.folder() == plug_in / "tic_tac_toe"
    state, move = game.start(), game.moves_by_text["mark b2"]
    assert [*game.set_up(), *game.broken_invariants(state), *game.local_words()] == []
    assert game.picture(state, {1: "X", 2: "O"}) is None
    assert (game.evaluate(state), game.observe(state, 1)) == (None, None)
    assert game.describe(state, move) == game.describe_group(state, ["mark"]) == ""
    assert (game.attempt(move), game.appeal(state, move)) == ("mark b2", 0.5)
    assert Game.view(game, state) == {"seat": 1, "crosses": 0, "noughts": 0}


def test_its_log_is_sound_with_todays_example_too(install, run):
    install("games", **{"tic-tac-toe": "tic_tac_toe:TicTacToe"})
    run("verify", "tic-tac-toe/game.jsonl")
    assert read_log("tic-tac-toe/game.jsonl").result == Result("win", (1,))


def test_it_may_have_synonyms_of_its_own(plug_in, monkeypatch):
    game = load_game("tic-tac-toe")
    monkeypatch.setattr(type(game), "synonyms", {"cross": "x"}, raising=False)
    assert Match.start("tic-tac-toe", ["Ana", "Leo"]).play("m b2").move == "mark b2"


LIKELY_HELPERS = "waiting legal_for decide_for shortlist has_secrets has_parser panels read_move"


@pytest.mark.parametrize("name", LIKELY_HELPERS.split())
def test_its_own_helpers_are_not_taken_for_the_engines(plug_in, monkeypatch, run, name):
    def helper(self):
        raise AssertionError("only the game calls this")

    monkeypatch.setattr(type(load_game("tic-tac-toe")), name, helper, raising=False)
    run("new", "tic-tac-toe", "a.jsonl", "-p", "Ana", "-p", "bot:greedy")
    run("move", "a.jsonl", "mark b2")
    assert len(json.loads(run("show", "a.jsonl", "--json").out)["legal"]) == 7
    for command in ("hint", "review", "verify"):
        run(command, "a.jsonl")
    run("replay", "a.jsonl", "--html", "a.html")
    check_game(load_game("tic-tac-toe"), range(1))
