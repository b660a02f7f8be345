import json
import random
from datetime import datetime

import duckdb
import pytest

from analytics import Store
from analytics.results.outcomes import Outcome
from analytics.results.plays import Play
from analytics.store import plays, scores
from analytics.store.sql import answer, query


def random_play(luck, line):
    seats = luck.randint(1, 4)

    def perhaps(*values):
        return luck.choice([None, *values])

    outcome = Outcome(
        tuple(luck.choices(["Ana", "O'Neil", "Zoë", ""], k=seats)),
        "win",
        (luck.randint(1, seats),),
        scores=perhaps((7.5, *(perhaps(0, -2) for _seat in range(1, seats)))) or (),
        places=perhaps(tuple(luck.sample(range(1, seats + 1), seats))) or (),
        teams=perhaps(tuple(luck.choices([1, 2], k=seats))) or (),
        round=perhaps(0, 3),
    )
    about = perhaps("Go", "{x}"), perhaps(datetime(2026, 1, 2, 3)), perhaps("May"), perhaps("id")
    extras = perhaps({"map": "a"}) or {}, perhaps(({"deck": "b"}, *[{}] * (seats - 1))) or ()
    return Play(line, outcome, luck.random() < 0.5, *about, perhaps(True, False), *extras)


def as_play(row):
    lists = {name: tuple(row[name] or ()) for name in ("winners", "scores", "places", "teams")}
    outcome = Outcome(tuple(row["names"]), row["result"], round=row["round"], **lists)
    about = (row[name] for name in ("title", "date", "tournament", "id", "is_swiss"))
    extras = json.loads(row["extra"] or "{}"), tuple(map(json.loads, row["seat_extras"] or ()))
    return Play(row["line"], outcome, row["in_seat_order"], *about, *extras)


def test_plays_come_back_as_they_went_in_whatever_the_batches(monkeypatch):
    monkeypatch.setattr(plays, "SEATS_PER_BATCH", 64)
    luck, db = random.Random(1), duckdb.connect()
    db.execute("ATTACH ':memory:' AS store;" + query("cache"))
    files = {name: [random_play(luck, line) for line in range(2, 52)] for name in "ab"}
    for name, given in files.items():
        writer = plays.PlayWriter(db, name, "csv")
        writer.add(plays.as_columns(given[:1]))
        writer.add(plays.as_columns(given[1:]))
        writer.finish()
    for name, given in files.items():
        rows = answer(db, "FROM store.plays WHERE file = ? ORDER BY serial", [name])
        assert [*map(as_play, rows)] == given
        assert [row["number"] for row in rows] == [*range(1, 51)]


@pytest.mark.parametrize("most", [0, 10])
def test_the_games_are_the_same_whether_or_not_they_are_copied(tmp_path, monkeypatch, most):
    monkeypatch.setattr(scores, "MOST_GAMES_COPIED", most)
    (sheet := tmp_path / "club.csv").write_text(
        "White,Black,Result\nAna,Leo,1-0\nAna,Leo,1/2-1/2\n"
    )
    with Store(sheet) as store:
        assert [(row["name"], row["score"]) for row in store.ratings()] == [
            ("Ana", 0.75),
            ("Leo", 0.25),
        ]
        assert [row["points"] for row in store.standings()] == [1.5, 0.5]


def test_a_pgn_file_that_was_read_alone_is_still_told_from_a_later_one(tmp_path):
    game = '[Date "2026.01.02"]\n[White "Ana"]\n[Black "Leo"]\n[Result "1-0"]\n\n1. {} 1-0\n\n'
    first, second = tmp_path / "a.pgn", tmp_path / "b.pgn"
    first.write_text(game.format("e4"))
    second.write_text(game.format("e4") + game.format("d4"))
    Store(first).close()
    with Store(first, second) as store:
        assert store.rows("SELECT count(*) AS n FROM games") == [{"n": 2}]
