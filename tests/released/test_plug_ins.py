"""The games that each release's manual showed, unchanged."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from eventcore import Game, Match, Result, load_game
from eventcore.testing import check_game, check_released_logs
from replays import read_log
from tests.released.stored import FIRST, SECOND, assert_holds, cases, each_release

second_release = pytest.mark.parametrize("release", [SECOND], ids=["release-2"])

# The seat that the stored show.json was printed for, and a move that may come next.
UNFINISHED = {
    "pig": (1, "roll"),
    "kuhn-poker": (2, "call"),
    "goofspiel": (1, "bid 2"),
    "race": (1, "step 3"),
}


@pytest.mark.parametrize(("release", "count"), cases({FIRST: [3], SECOND: [20]}))
def test_their_own_tests_pass(plug_ins, count):
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *Path().glob("*/tests")],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
    )
    assert f"\n{count} passed" in done.stdout, done.stdout + done.stderr


@each_release
def test_tic_tac_toe_is_played_against_its_bot_and_analysed(plug_ins, run):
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


def test_it_inherits_what_it_does_not_define(plug_ins):
    game = load_game("tic-tac-toe")
    assert game.folder() == Path("tic-tac-toe/tic_tac_toe").absolute()
    state, move = game.start(), game.moves_by_text["mark b2"]
    assert [*game.set_up(), *game.broken_invariants(state), *game.local_words()] == []
    assert game.picture(state, {1: "X", 2: "O"}) is None
    assert (game.evaluate(state), game.observe(state, 1)) == (None, None)
    assert game.describe(state, move) == game.describe_group(state, ["mark"]) == ""
    assert (game.attempt(move), game.appeal(state, move)) == ("mark b2", 0.5)
    assert Game.view(game, state) == {"seat": 1, "crosses": 0, "noughts": 0}


@each_release
def test_its_log_is_sound_with_todays_example_too(install, run):
    install("games", **{"tic-tac-toe": "tic_tac_toe:TicTacToe"})
    run("verify", "tic-tac-toe/game.jsonl")
    assert read_log("tic-tac-toe/game.jsonl").result == Result("win", (1,))


def test_it_may_have_synonyms_of_its_own(plug_ins, monkeypatch):
    game = load_game("tic-tac-toe")
    monkeypatch.setattr(type(game), "synonyms", {"cross": "x"}, raising=False)
    assert Match.start("tic-tac-toe", ["Ana", "Leo"]).play("m b2").move == "mark b2"


@second_release
@pytest.mark.parametrize("name", UNFINISHED)
def test_an_unfinished_game_is_shown_as_it_was_and_goes_on(plug_ins, run, name):
    log, (seat, move) = f"{name}/game.jsonl", UNFINISHED[name]
    assert load_game(name).folder().is_relative_to(Path.cwd()), "today's example was loaded"
    shown = json.loads(run("show", log, "--seat", seat, "--json").out)
    assert_holds(shown, json.loads(Path(name, "show.json").read_bytes()))
    run("move", log, move, "--seat", seat)
    run("verify", log)
    run("replay", log, "--html", "a.html")


@second_release
@pytest.mark.parametrize("name", ["pig", "kuhn-poker", "goofspiel"])
def test_its_logs_are_sound_with_todays_examples_too(examples, run, name):
    seat, move = UNFINISHED[name]
    run("move", f"{name}/game.jsonl", move, "--seat", seat)
    run("verify", name)


@second_release
def test_a_side_is_shared_as_it_was(plug_ins, run):
    def seen(log):
        return [(move.move, move.events) for move in read_log(log).moves]

    for stored, flags in {
        "kuhn-poker/side-2.jsonl": ["--seat", 2],
        "kuhn-poker/spectator.jsonl": [],
        "goofspiel/side-1.jsonl": ["--seat", 1],
    }.items():
        run("share", Path(stored).with_name("game.jsonl"), f"{stored}.new.jsonl", *flags)
        assert seen(f"{stored}.new.jsonl") == seen(stored)


@second_release
def test_a_game_reads_its_older_events(plug_ins):
    check_released_logs("race")
    assert [move.events[0].to for move in read_log("race/game.jsonl").moves] == [2, 2, 5, 3, 7, 4]


@second_release
def test_a_game_reads_moves_that_it_does_not_list(plug_ins, run):
    check_game(load_game("auction"), range(1))
    run("move", "auction/game.jsonl", "bid 123456", status=1)
    run("move", "auction/game.jsonl", "B 123457", "pass")
    assert read_log("auction/game.jsonl").result == Result("win", (1,))
    run("verify", "auction")
