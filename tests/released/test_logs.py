"""The logs and boxes of the second release, with every kind of record that it could write."""

import json
from pathlib import Path

import pytest

from eventcore import Result, load_game
from replays import read_log
from tests.released.stored import SECOND

pytestmark = pytest.mark.parametrize("release", [SECOND], ids=["release-2"])

KINDS = "header move undo redo return rules note hint crash result reopened"


def moves_of(log):
    return [move.move for move in read_log(log).moves]


@pytest.mark.usefixtures("plug_ins")
def test_every_line_of_every_log_is_read():
    kinds = set()
    for log in Path().glob("*/*.jsonl"):
        if log.parent.name != "output":
            history = read_log(log)
            lines = [*map(json.loads, log.read_bytes().splitlines())]
            found = [record.hash for record in (history.header, *history.records)]
            assert found == [line["hash"] for line in lines], log
            kinds.update(line["_type"] for line in lines)
    assert kinds == {*KINDS.split()}


def test_they_verify(run):
    run("verify", "logs", "crash", "simulation", "sides")


def test_an_amended_game_keeps_its_note_and_returns_to_an_abandoned_line(run):
    log = "logs/amended.jsonl"
    stored = Path(log).read_bytes()
    assert moves_of(log)[1::3] == ["arrow drop", "arrow footprints green"]
    assert "¿salió gota?" in run("replay", log, "--plain", "--undone").out
    run("redo", log, "--line", 2)
    assert moves_of(log)[1::3] == ["arrow footprints red", "arrow drop"]
    assert Path(log).read_bytes().startswith(stored)
    run("verify", log)


def test_a_declared_result_stands_until_it_is_taken_back(run):
    log = "logs/declared.jsonl"
    assert read_log(log).result == Result("win", (1,), (52, 47))
    run("result", log, "none")
    run("move", log, "spin")
    assert read_log(log).result is None
    run("verify", log)


def test_a_shared_log_replays_but_does_not_play_on(run):
    assert moves_of("sides/gardens.jsonl") == moves_of("logs/declared.jsonl")
    run("replay", "sides/gardens.jsonl", "--html", "side.html")
    run("move", "sides/gardens.jsonl", "spin", status=2)


@pytest.mark.parametrize("game", ["gardens", "ed-and-wolf"])
def test_a_printed_box_is_still_the_standard_one(run, game):
    run("new", game, "a.jsonl", "--components", f"boxes/{game}.toml")
    assert read_log("a.jsonl").game.components == load_game(game).components
