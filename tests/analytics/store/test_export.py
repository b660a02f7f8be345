"""What `export`, `sql --csv` and a notebook get."""

import csv
import io
import json
import os
import subprocess
from pathlib import Path

import pandas as pd
import pytest

from analytics import Store
from analytics.ratings import rating
from eventcore import BadInput
from tests.logs import GOLDEN

NIGHTS = {
    "2025/club.csv": "date,winner,loser\n"
    "2025-05-01,Ana,Zoë\n2025-05-01,Zoë,Ana\n2025-05-01,Ana,Zoë\n",
    "2026/club.csv": "date,winner,loser\n2026-05-01,Ana,Zoë\n2026-05-01,Ana,\n",
}


@pytest.fixture
def nights(run):
    for name, text in NIGHTS.items():
        Path(name).parent.mkdir()
        Path(name).write_text(text, encoding="utf-8")
    return [*NIGHTS]


def test_an_export_has_the_standings_and_ratings_and_no_empty_table(run, nights):
    run("export", *nights, "--to", "out", "--by-place", "10,7", "--anchor", "Zoë=1500")
    tables = {path.stem: pd.read_parquet(path) for path in Path("out").iterdir()}
    assert {"games", "seats", "standings", "season", "ratings"} <= tables.keys()
    assert all(len(table) for table in tables.values())
    assert tables["season"][["name", "points"]].values.tolist() == [["Ana", 20], ["Zoë", 14]]
    assert tables["ratings"]["elo"].tolist() == pytest.approx([1690.85, 1500], abs=0.01)
    assert tables["games"]["game_id"].nunique() == 4
    assert {*tables["seats"]["game_id"]} == {*tables["games"]["game_id"]}


def test_an_export_holds_no_absolute_path(run, nights, tmp_path):
    run("new", "gardens", "one.jsonl")
    run("result", "one.jsonl", "draw", "--reason", f"see {tmp_path / 'why.txt'}")
    Path("cut.jsonl").write_bytes(Path("one.jsonl").read_bytes().replace(b"draw", b"drew"))
    run(
        "export",
        *nights,
        "one.jsonl",
        "cut.jsonl",
        GOLDEN,
        "--to",
        "out",
        "--format",
        "csv",
    )
    texts = {path.stem: path.read_text(encoding="utf-8") for path in Path("out").iterdir()}
    assert {"problems", "left_out", "remarks", "set_up_standings"} <= texts.keys()
    assert "see why.txt" in texts["games"]
    for name, text in texts.items():
        assert tmp_path.parent.name not in text, name
        assert str(GOLDEN) not in text, name


def test_the_other_tables_are_exported_when_there_are_too_many_to_rate(run, nights, monkeypatch):
    monkeypatch.setattr(rating, "MAX_PLAYERS", 1)
    said = run("export", *nights, "--to", "out")
    assert "the table ratings is empty" in said.err
    assert "standings.parquet" in said.out


def test_a_notebook_gets_what_the_commands_show(run, nights):
    def shown(*command):
        return json.loads(run(*command, *nights, "--json").out)

    with Store(*nights) as store:
        assert store.ratings() == store.rows("FROM ratings") == shown("ratings")["players"]
        assert [row["points"] for row in store.standings(by_place=[10, 7])] == [20, 14]
        assert [row["points"] for row in store.standings(until="2025-12-31")] == [2, 1]
        assert store.connection.sql("SELECT wins FROM season").df()["wins"].tolist() == [3, 1]
        assert store.ladder(anchor=("Ana", 2000))[0]["rating"] == 2000
        with pytest.raises(BadInput, match="since"):
            store.ratings(since="May")
        for ask in (store.ratings, store.ladder):
            with pytest.raises(BadInput, match="0 or more, not -1"):
                ask(min_games=-1)
        with pytest.raises(BadInput, match="a name and a rating"):
            store.ratings(anchor=("Ana", float("nan")))
    assert shown("sql", "SELECT name FROM ratings") == [{"name": "Ana"}, {"name": "Zoë"}]


HOSTILE = ["a;=2+2;", "a\t@b", "a\n-b", 'a;"=1"', " =1", "a\x1b[2J\x00\x9b\u202e", "", 'a,"b"']


@pytest.mark.parametrize("delimiter", ",;\t")
def test_text_stays_text_wherever_a_spreadsheet_splits(run, nights, delimiter):
    texts = json.dumps(HOSTILE).replace("'", "''")
    query = f"""SELECT -1 AS n, unnest(from_json('{texts}', '["VARCHAR"]')) AS "x;=y", NULL"""
    printed = run("sql", query, *nights, "--csv").out
    rows = [*csv.reader(io.StringIO(printed, newline=""), delimiter=delimiter)]
    cells = [cell.lstrip(' "') for row in rows for cell in row]
    assert not [cell for cell in cells if cell.startswith((*"=+-@",)) and cell[:2] != "-1"]
    assert '-1,a\\x1b[2J\\x00\\x9b\\u202e,\n-1,"",\n-1,"a,""b""",\n' in printed


@pytest.mark.parametrize(("encoding", "form"), [("ascii", "--csv"), ("utf-16", "--json")])
def test_csv_and_json_are_utf_8_in_any_locale(eventcore, nights, encoding, form):
    command = [*eventcore, "sql", "SELECT 'Zoë' AS name", *nights, form]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert printed in ("name\nZoë\n".encode(), b'[{"name":"Zo\\u00eb"}]\n')
