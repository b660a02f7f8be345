"""SQL has each event's own points and standings."""

import gzip
import json
from pathlib import Path

import pytest

from analytics import Store, tables
from tests.analytics.nights import hold, three_nights

FIVE = {"Ana": 5, "Leo": 4, "Eva": 3, "Pau": 3, "Iris": 1}


def rows(sql, *places):
    with Store(*places, jobs=1) as store:
        return store.rows(sql)


def sums(table, *places):
    found = rows(f"SELECT name, sum(points) AS points FROM {table} GROUP BY name", *places)
    return {row["name"]: row["points"] for row in found if row["points"]}


def test_a_seat_has_the_points_that_its_event_gave(run):
    nights = three_nights(run)
    assert sums("seats", nights[0]) == {"Ana": 3, "Leo": 2, "Eva": 1}
    events = "SELECT DISTINCT tournament, tournament_id FROM standings NATURAL JOIN pairings"
    assert [row["tournament"] for row in rows(events, "nights")] == ["Club"] * 3


@pytest.mark.parametrize(
    "keys",
    [
        {"format": "swiss", "rounds": 3, "points": {"win": 3, "draw": 1, "bye": 2}},
        {"format": "swiss", "rounds": 2, "seats": 3, "points": [4, 2, 1], "absent": {"Leo": [1]}},
        {"format": "knockout", "third_place": True, "replays": 1},
        {"groups": 2, "playoff": 2},
        {"format": "swiss", "rounds": 3, "results": 3},
    ],
    ids=str,
)
def test_sql_gives_every_figure_of_the_standings(run, keys):
    table = hold(run, "night", FIVE, **keys)["standings"]
    assert rows("SELECT * EXCLUDE (tournament_id, tournament) FROM standings", "night") == table
    assert sums("pairings", "night") == {r["name"]: r["points"] for r in table if r["points"]}


def test_pairings_have_tables_opponents_byes_and_absences(run):
    hold(run, "night", dict.fromkeys("ABCD", 1), format="swiss", rounds=1, absent={"D": [1]})
    found = rows("FROM pairings ORDER BY kind, seat", "night")
    assert [(row["kind"], row["table_number"], row["points"]) for row in found] == [
        ("absent", None, 0),
        ("bye", None, 1),
        ("game", 1, 0.5),
        ("game", 1, 0.5),
    ]
    assert found[2]["opponents"] == [found[3]["name"]]


def test_bots_beside_people_share_their_tables_points(run):
    entrants = ["Ana", "bot:greedy", "bot:random"]
    keys = {"game": "gardens", "installed": True, "entrants": entrants, "points": [3, 1]}
    table = hold(run, "night", {"Ana": 2, "greedy": 1, "random": 1}, **keys)["standings"]
    assert sums("seats", "night") == {row["name"]: row["points"] for row in table}


def test_the_games_of_somebody_who_left_early_give_no_points(run):
    six = FIVE | {"Gil": 2}
    hold(run, "night", six, results=3)
    state = hold(run, "night", six, withdrawn=["Ana"])
    assert state["set_aside"] == ["Ana"]
    assert sums("seats", "night") == {
        r["name"]: r["points"] for r in state["standings"] if r["points"]
    }


def test_a_replay_that_a_correction_made_needless_counts_in_no_command(run):
    [first] = hold(run, "cup", {"Ana": 1, "Leo": 1}, format="knockout", results=0)["outstanding"]
    run("result", first["log"], "draw")
    hold(run, "cup", {"Ana": 0, "Leo": 1}, format="knockout")
    [replay] = Path("cup").glob("*/*replay*.jsonl")
    assert rows("SELECT status FROM games", replay) == [{"status": "finished"}]
    run("result", first["log"], "Ana")
    replay.with_suffix(".jsonl.gz").write_bytes(gzip.compress(replay.read_bytes()))
    replay.unlink()
    ladder = json.loads(run("ratings", "cup", "--ladder", "--json").out)
    assert (ladder["games"], ladder["players"][0]["name"]) == (1, "Ana")
    assert (
        ladder["left_out"]
        == json.loads(run("stats", "cup", "--json").out)["left_out"]
        == {"void": 1}
    )
    assert sums("seats", "cup") == sums("pairings", "cup") == {"Ana": 1}
    assert rows("SELECT status FROM games", f"{replay}.gz") == [{"status": "void"}]


def test_part_of_a_folder_keeps_its_points_and_byes(run):
    hold(run, "night", {"Ana": 3, "Leo": 2, "Eva": 1}, format="swiss", rounds=2, points=[3, 1])
    assert sorted(sums("standings", "night/round-001").values()) == [1, 3, 3]


def test_only_a_query_that_reads_the_standings_works_them_out(run, monkeypatch):
    Path("a.csv").write_text("first,second,result\nAna,Leo,1-0\n")
    calls, events_in = [], tables.events_in
    monkeypatch.setattr(tables, "events_in", lambda *given: calls.append(1) or events_in(*given))
    with Store("a.csv") as store:
        store.rows("FROM seats, pairings")
        assert not calls
        for _twice in range(2):
            leader = store.connection.sql("SELECT tournament, name FROM standings WHERE rank = 1")
            assert (leader.fetchall(), calls) == ([("a", "Ana")], [1])


@pytest.mark.parametrize("table", ["standings", "season"])
def test_a_tie_break_that_was_not_worked_out_is_null(run, table):
    Path("a.csv").write_text("event,first,second,result\nx,Ana,Leo,3-1\ny,Ana,Leo,3-2\n")
    unused = "score_difference, score_share, opponents_win_rate"
    [row] = rows(f"SELECT DISTINCT {unused} FROM {table}", "a.csv")
    assert {*row.values()} == {None}
