"""The commands that go a step at a time, and their JSON."""

import json
import logging
import os
import subprocess
from pathlib import Path

import pytest

from cli.main import COMMANDS
from replays import read_log
from tests.logs import make_log, texts


@pytest.fixture
def log(run):
    run("new", "gardens", "a.jsonl", "--chance", "manual", "-p", "Ana", "-p", "Leo")
    return Path("a.jsonl")


def test_show_json(run, log):
    run("move", log, "spin")
    shown = json.loads(run("show", log, "--json").out)
    assert (shown["game"], shown["moves"], shown["to_move"]) == ("gardens", 1, "chance")
    assert "arrow cloud" in shown["legal"]
    assert shown["result"] is None
    assert json.loads(run("show", log, "--at", 0, "--json").out)["legal"] == ["spin"]


def test_replay_json_has_only_the_moves_that_stand(run, log):
    run("move", log, "spin", "arrow drop")
    run("undo", log)
    [line] = map(json.loads, run("replay", log, "--json", "--legal").out.splitlines())
    assert line == {
        "n": 1,
        "by": 1,
        "how": "typed",
        "move": "spin",
        "events": [{"_type": "spun", "seat": 1}],
        "legal": ["spin"],
    }
    assert "undone:   2 chance: arrow drop" in run("replay", log, "--undone").out
    run("redo", log)
    assert texts(read_log(log)) == ["spin", "arrow drop"]


def test_a_refused_move_names_the_rule_and_none_is_applied(run, log):
    before = log.read_bytes()
    refused = run("move", log, "spin", "arrow drop", "sow", status=1)
    assert "You can't sow a seed: the sun is over the north-west garden" in refused.err
    assert "You can play 'end'." in refused.err
    assert (log.read_bytes(), refused.out) == (before, "")


def test_new_and_move_go_on_until_a_person_must_move(run):
    run("new", "ed-and-wolf", "a.jsonl", "-p", "bot:greedy", "-p", "Ana", "--seed", 1)
    history = read_log("a.jsonl")
    assert {move.how for move in history.moves} == {"seeded", "bot"}
    assert json.loads(run("show", "a.jsonl", "--json").out)["to_move"] == 2


@pytest.mark.parametrize(
    ("text", "kind", "winners"),
    [
        ("leo", "win", [2]),
        ("1-0", "win", [1]),
        ("1/2-1/2", "draw", []),
        ("nobody", "nobody", []),
        ("no-show:Ana", "win", [2]),
        ("no-show:Ana,Leo", "nobody", []),
    ],
)
def test_a_declared_result(run, log, text, kind, winners):
    run("result", log, text, "--reason", "as reported")
    assert json.loads(run("show", log, "--json").out)["result"] == {
        "kind": kind,
        "winners": winners,
    }
    assert "the game is over" in run("move", log, "spin", status=1).err


def test_a_hint_is_recorded_unless_hints_are_off(run, log):
    run("move", log, "spin", "arrow cloud")
    assert run("hint", log).out.count("%") == 3
    assert len(read_log(log).records[-1].moves) == 3
    run("new", "gardens", "b.jsonl", "--no-hints")
    assert "hints are off" in run("hint", "b.jsonl", status=1).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["shwo"], "did you mean show?"),
        (["standings"], "did you mean stats?"),
        (["show", "missing.jsonl"], "missing.jsonl: there is no such file"),
        (["show", "."], "permission" if os.name == "nt" else "it is a folder"),
        (["show", "a.jsonl", "--at", "9"], "there is no move 9"),
        (["fork", "a.jsonl", "b.jsonl", "--at", "9"], "there is no move 9"),
        (["new", "garden", "b.jsonl"], "did you mean gardens?"),
        (["new", "gardens", "b.jsonl", "-p", "Ana"], "is for 2–4 players, not 1"),
        (["new", "gardens", "b.jsonl", "-p", "Ana", "-p", "Ana"], "two players are called"),
        (["new", "gardens", "b.jsonl", "-p", "A", "-p", "bot:gredy"], "did you mean greedy?"),
        (["new", "gardens", "b.jsonl", "-p", "A", "-p", "bot:mcts,iterations=0"], "iterations"),
        (["new", "gardens", "b.jsonl", "--option", "cop=true"], "did you mean coop?"),
        (["result", "a.jsonl", "Sam", "--reason", "x"], "neither a result nor one of Ana, Leo"),
        (["play", "a.jsonl", "--seed", "1"], "cannot change once"),
    ],
)
def test_a_wrong_call_exits_2_and_names_the_cause(run, log, arguments, message):
    assert message in run(*arguments, status=2).err


def test_escapes_and_markup_in_names_and_notes_stay_text(run):
    name = "\x1b[2J[red]{x}"
    make_log("a.jsonl", moves=10_000, players=[name, "Leo"])
    run("note", "a.jsonl", "\x1b]0;title\x07[/bold]")
    for command in ("replay", "show", "repro", "stats", "ratings"):
        out = run(command, "a.jsonl").out
        assert "\x1b" not in out
        assert "\\x1b[2J[" in out


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_an_example(run, command):
    assert f"    eventcore {command}" in run(command, "--help").out


def test_diagnostics_go_to_standard_error(eventcore, tmp_path):
    command = [*eventcore, "new", "gardens", tmp_path / "a.jsonl", "--log-json"]
    errors = subprocess.run(command, capture_output=True, check=True).stderr
    assert json.loads(errors.splitlines()[0])["event"] == "file created"


def test_shell_completion(eventcore):
    asking = {
        "_EVENTCORE_COMPLETE": "complete_bash",
        "COMP_WORDS": "eventcore play ga",
        "COMP_CWORD": "2",
    }
    found = subprocess.run(eventcore, env=os.environ | asking, capture_output=True, text=True)
    assert found.stdout.split() == ["gardens"]


@pytest.mark.parametrize("guard", ["--seat", "--after"])
def test_a_repeated_move_or_undo_is_refused_if_it_names_its_seat_or_position(run, guard):
    run("new", "gardens", "a.jsonl", "-p", "Ana", "-p", "Leo", "--seed", 7)
    for status in (0, 1):
        run("move", "a.jsonl", "spin", "end", guard, int(guard == "--seat"), status=status)
    run("move", "a.jsonl", "spin")
    for status in (0, 1):
        run("undo", "a.jsonl", guard, 2 if guard == "--seat" else 5, status=status)
    assert len(read_log("a.jsonl").moves) == 3


def test_an_error_that_is_only_logged_keeps_its_traceback(run, capsys):
    run("games")
    logging.getLogger("replays").error("a watcher failed", exc_info=KeyError("the cause"))
    assert "KeyError: 'the cause'" in capsys.readouterr().err
