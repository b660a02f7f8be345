"""Results files and logs in the same tables, and the names of their players."""

import json
from collections import Counter
from pathlib import Path

import pytest

from analytics.store.names import lookalikes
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


def test_ids_have_only_the_folders_that_tell_two_files_apart(run):
    for year in ("2025", "2026"):
        Path(year).mkdir()
        Path(year, "club.csv").write_text(f"event,first,second,result\nOpen,Ana,Leo {year},1-0\n")

    def ids(*files):
        query = (
            "SELECT DISTINCT game_id, tournament_id FROM games NATURAL JOIN standings ORDER BY 1"
        )
        return [(*row.values(),) for row in json.loads(run("sql", query, *files, "--json").out)]

    assert ids("2025/club.csv") == [("club.csv#1", "club.csv#Open")]
    assert ids("2025/club.csv", "2026/club.csv") == [
        ("2025/club.csv#1", "2025/club.csv#Open"),
        ("2026/club.csv#1", "2026/club.csv#Open"),
    ]


def test_a_file_of_no_known_kind_is_refused(run):
    Path("a.json").write_text('{"hello": 1}')
    assert "PGN" in run("ratings", "a.json", status=2).err


@pytest.mark.parametrize(
    ("usual", "other", "is_alike"),
    [
        ("Fermín Ruiz", "Ruiz, Fermín", True),
        ("Fermín Ruiz", "Fermin Riuz", True),
        ("Ana López", "Ana Lópes", True),
        ("Ana López", "Ana Lópezz", True),
        ("Ana López", "Ana Lópz", True),
        ("Ana & Leo", "Leo y Ana", True),
        ("Player 1", "Player 2", False),
        ("Player A", "Player B", False),
        ("Mario", "María", False),
        ("mcts:a=1,b=2", "mcts:b=1,a=2", False),
    ],
)
def test_a_rare_name_close_to_a_common_one(usual, other, is_alike):
    assert lookalikes(Counter({usual: 3, other: 1})) == [[usual, other]] * is_alike


def test_regulars_and_names_in_logs_are_no_slips():
    assert not lookalikes(Counter({"Daniel": 30, "Daniela": 5}))
    assert not lookalikes(Counter({"greedy": 30, "greedys": 1}), {"greedy", "greedys"})


def test_two_who_met_are_not_joined(run, ask):
    refusal = run("stats", "club.csv", "--same", "Fermín=Luis", status=2).err
    assert "'Fermín' and 'Luis' are two players" in refusal


def test_a_file_counts_once_under_any_name(run, ask):
    Path("in").mkdir()
    Path("copy.csv").write_text(CLUB, encoding="utf-8")
    query = "SELECT (SELECT count(*) FROM games) AS games, count(*) AS byes FROM left_out"
    assert ask(query, "copy.csv", "in/../club.csv") == [{"games": 3, "byes": 1}]
    Path("club.csv").write_text(CLUB.replace("1-0", "0-1"), encoding="utf-8")
    assert ask(query, "copy.csv", "in/../club.csv") == [{"games": 6, "byes": 2}]


def test_titles_are_one_and_a_filter_counts_the_undated(run):
    rows = [f"{title},2024-02-01,Ana,Leo,1-0" for title in ("Catan", "catan", "Catán")]
    Path("a.csv").write_text(
        "\n".join(
            ["game,date,first,second,result", *rows, "Catan,,Ana,Leo,1-0", "Go,,Ana,Leo,1-0"]
        ),
        encoding="utf-8",
    )
    found = json.loads(
        run("stats", "a.csv", "--game", "Catán", "--since", "2024-01-01", "--json").out
    )
    [league] = found["leagues"]
    assert (league["variant"]["game"], league["variant"]["games"]) == ("Catan", 3)
    assert found["left_out"] == {"undated": 1}


def test_a_title_is_spelt_as_the_logs_have_it(run):
    make_log("a.jsonl", moves=10_000)
    Path("a.csv").write_text("game,first,second,result\nGardens,Ana,Leo,1-0\nGardens,Ana,Leo,1-0")
    found = run("sql", "SELECT DISTINCT game FROM games", "a.csv", "a.jsonl", "--json")
    assert json.loads(found.out) == [{"game": "gardens"}]


def test_sql_gives_the_points_of_the_standings(run, ask):
    Path("club.csv").write_text(CLUB + "LUIS,Fermín,F-1\n", encoding="utf-8")
    found = ask(
        "SELECT name, sum(points) AS points FROM (SELECT name, points FROM seats"
        " UNION ALL SELECT unnest(names), unnest(points) FROM left_out) GROUP BY name"
    )
    assert {row["name"]: row["points"] for row in found if row["points"]} == {
        "Luis": 2,
        "Fermín": 3,
    }
    told = run("stats", "club.csv")
    assert "no-shows are left out" in told.err
    assert "no-shows (1)" in told.out


def test_a_file_of_an_unknown_kind_is_a_sheet_for_a_reading(run):
    Path("a.h9").write_text("Ana 3\nLeo 5\n")
    Path("a.sql").write_text("SELECT 1 AS match, A[:3] AS player, A[5] AS score FROM sheet")
    assert "--reading" in run("stats", "a.h9", status=2).err
    assert "Leo" in run("sql", "a.sql", "a.h9").out
    assert "a win for Leo against Ana" in run("stats", "a.h9", "--reading", "a.sql").err
