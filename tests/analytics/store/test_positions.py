"""The table `positions`, and what SQL says of a game that still has secrets."""

import json
import shutil
from pathlib import Path

import pytest

from analytics import Store
from eventcore import load_game
from eventcore.games.gardens import Gardens
from eventcore.present import views
from replays import read_logs
from tests.logs import GOLDEN, make_log

EVERY = "SELECT game_id, n, position FROM positions"
CRASHES = "SELECT data FROM remarks WHERE type = 'crash'"


@pytest.fixture
def ask(run):
    return lambda query, *more: json.loads(run("sql", query, *more, "--json").out)


def test_positions_are_those_that_show_gives(tmp_path):
    """These logs have undos, boxes of their own, a fork and older events."""
    logs = [*GOLDEN.glob("*.jsonl"), GOLDEN.parent / "release-2" / "logs" / "amended.jsonl"]
    with Store(*logs) as store:
        rows = store.connection.sql(EVERY).fetchall()
    expected = {
        (history.header.id, n): json.loads(json.dumps(views.position(history, n)["state"]))
        for history in read_logs(*logs)
        for n in range(len(history.moves) + 1)
    }
    assert len(rows) == len(expected) > 400
    assert {(game, n): json.loads(position) for game, n, position in rows} == expected


def test_only_the_positions_that_a_query_needs_are_worked_out(ask, monkeypatch):
    make_log("a.jsonl", moves=50)
    viewed, view = [], Gardens.view
    monkeypatch.setattr(Gardens, "view", lambda *both: viewed.append(both) or view(*both))
    assert ask("FROM moves", "a.jsonl")
    assert not viewed
    assert len(ask("FROM positions WHERE n = 40 AND position ->> 'sun' <> ''", "a.jsonl")) == 1
    assert len(viewed) == 1


@pytest.mark.parametrize("keys", [["a", "b"], [1, 2]], ids=str)
def test_equal_positions_are_equal_whatever_the_order_of_their_keys(ask, monkeypatch, keys):
    def view(_game, _state):
        keys.reverse()
        return {"counts": dict.fromkeys(keys, 0)}

    make_log("a.jsonl")
    monkeypatch.setattr(Gardens, "view", view)
    [row] = ask("SELECT DISTINCT position FROM positions", "a.jsonl")
    assert row["position"] == {"counts": {str(key): 0 for key in keys}}


def test_a_position_that_cannot_be_worked_out_is_null_and_is_told_once(run, monkeypatch):
    make_log("a.jsonl")
    make_log("b.jsonl", "ed-and-wolf", moves=5)
    monkeypatch.setattr(Gardens, "view", lambda _game, _state: 1 / 0)
    query = "SELECT DISTINCT game FROM positions JOIN games USING (game_id) WHERE position NOTNULL"
    said = run("sql", query, ".", "--json")
    assert json.loads(said.out) == [{"game": "ed-and-wolf"}]
    assert said.err.count("ZeroDivisionError") == 1


def test_an_export_has_no_positions(run):
    make_log("a.jsonl")
    run("export", "a.jsonl", "--to", "out")
    assert {"moves", "positions"} & {path.stem for path in Path("out").iterdir()} == {"moves"}


@pytest.fixture
def crashed(run, examples, monkeypatch):
    """In `a.jsonl`, Ana's bet has crashed with a message that names both cards."""
    poker = type(load_game("kuhn-poker"))
    decide = poker.decide

    def bet_with_a_jack(game, state, move):
        if str(move) == "bet":
            raise ValueError(f"no bet with {''.join(state.cards)}")
        return decide(game, state, move)

    run("new", "kuhn-poker", "a.jsonl", "-p", "Ana", "-p", "Leo", "--chance", "manual")
    run("move", "a.jsonl", "deal J", "deal K")
    monkeypatch.setattr(poker, "decide", bet_with_a_jack)
    run("move", "a.jsonl", "bet", status=1)


def test_a_crash_is_counted_without_its_secrets(run, crashed):
    said = run("sql", CRASHES, "a.jsonl", "--json")
    [row] = json.loads(said.out)
    assert (row["data"]["error"], row["data"]["stage"]) == ("ValueError", "rules")
    assert "JK" not in said.out
    assert "bet" not in said.out
    assert "--all" in said.err


def test_the_cache_keeps_what_all_loaded_from_a_run_without_it(ask, crashed):
    for _again in range(2):
        assert ask(CRASHES, "a.jsonl", "--all")[0]["data"]["message"] == "no bet with JK"
        assert ask(EVERY, "a.jsonl", "--all")[-1]["position"]["cards"] == ["J", "K"]
        assert ask(EVERY, "a.jsonl") == ask("FROM moves", "a.jsonl") == []
        private = str(ask("SELECT text FROM store.bodies", "a.jsonl"))
        assert "ValueError" in private
        assert "JK" not in private
        assert "deal" not in private


def test_a_report_does_not_conflict_with_the_finished_game(run, ask, crashed):
    shutil.copy("a.jsonl", "report.jsonl")
    run("move", "a.jsonl", "check", "check")
    assert ask("SELECT status, copies FROM games", ".") == [{"status": "finished", "copies": 2}]
