"""Results files and logs in the same tables, and the names of their players."""

import json
from pathlib import Path

import pytest

from tests.logs import make_log

CLUB = "first,second,result\nFermín,Luis,1-0\nluis,Fermin,1-0\nLuis.,Fermín,0-1\nLuis,BYE,1-0\n"


@pytest.fixture
def ask(run):
    Path("club.csv").write_text(CLUB, encoding="utf-8")
    return lambda query, *more: json.loads(run("sql", query, "club.csv", *more, "--json").out)


def test_they_fill_the_same_tables_as_logs(ask):
    make_log("a.jsonl", moves=10_000)
    query = "SELECT format, count(*) AS n FROM results JOIN seats USING (game_id) GROUP BY ALL"
    assert ask(f"{query} ORDER BY n", "a.jsonl") == [
        {"format": "log", "n": 2},
        {"format": "csv", "n": 6},
    ]
    assert ask("SELECT line, reason FROM left_out") == [{"line": 5, "reason": "bye"}]


def test_names_that_look_alike_are_warned_of_and_joined_on_request(run, ask):
    warnings = run("ratings", "club.csv").err
    assert "'Fermín' and 'Fermin'" in warnings
    assert "--same Luis.=Luis" in warnings
    same = ["--same", "Fermin=Fermín", "--same", "luis.=Luis"]
    names = ask("SELECT DISTINCT name FROM seats ORDER BY name", *same)
    assert names == [{"name": "Fermín"}, {"name": "Luis"}]
    assert "Warning" not in run("ratings", "club.csv", *same).err
    assert "did you mean Luis" in run("stats", "club.csv", "--same", "Lius=Ana", status=2).err


def test_a_bye_is_a_point_and_no_game(run, ask):
    found = json.loads(run("stats", "club.csv", "--json").out)
    [luis] = [row for row in found["leagues"][0]["standings"] if row["name"] == "Luis"]
    assert (luis["points"], luis["games"], luis["byes"]) == (2, 2, 1)
    assert found["left_out"] == {"bye": 1}


def test_other_columns_are_read_again_and_not_from_the_cache(ask):
    query = "SELECT name FROM seats WHERE won ORDER BY game_id LIMIT 1"
    assert ask(query) == [{"name": "Fermín"}]
    assert ask(query, "--columns", "first=second,second=first") == [{"name": "Luis"}]


def test_a_file_of_no_known_kind_is_refused(run):
    Path("a.json").write_text('{"hello": 1}')
    assert "PGN" in run("ratings", "a.json", status=2).err
