import json
import shutil
import weakref
from collections import Counter
from pathlib import Path

import msgspec
import numpy
import pytest

from analytics import Store
from eventcore import Match
from eventcore.log.records import Played
from replays import write_log
from tests.conftest import CACHE_VARIABLES
from tests.logs import GOLDEN, forge, lines_of, make_log, play_randomly

WHOLE = 10_000


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A folder of both games with undos and redos, and the same games in Python."""
    folder, histories = tmp_path_factory.mktemp("played"), []
    for n, (game, seats) in enumerate([("gardens", 2), ("gardens", 3), ("ed-and-wolf", 2)] * 4):
        match = Match.start(game, ["Ana", "Leo", "Sam"][:seats], seed=str(n))
        histories.append(play_randomly(match, seed=n, undo_share=0.1).history)
        write_log(folder / f"{n}.jsonl", match.history)
    return folder, histories


def rows(path, sql):
    with Store(path, jobs=1) as store:
        return store.connection.sql(sql).fetchall()


def test_moves_and_events_equal_the_fold_in_python(played):
    folder, histories = played
    moves = [(each.header.id, move) for each in histories for move in each.moves]
    assert sorted(rows(folder, "SELECT game_id, n, move FROM moves")) == sorted(
        (id, move.n, move.move) for id, move in moves
    )
    found = rows(folder, "SELECT game_id, n, position, data FROM events")
    assert {row[:3]: json.loads(row[3]) for row in found} == {
        (id, move.n, position): json.loads(msgspec.json.encode(event))
        for id, move in moves
        for position, event in enumerate(move.events, 1)
    }
    assert len(found) == sum(len(move.events) for _id, move in moves)


def test_undone_moves_are_kept_apart(played):
    folder, histories = played
    undone = Counter(
        (each.header.id, record.move)
        for each in histories
        for record in each.records
        if isinstance(record, Played) and record not in each.moves
    )
    assert undone.total() > 100
    assert Counter(rows(folder, "SELECT game_id, move FROM undone_moves")) == undone


def test_results_and_the_games_own_views_equal_the_final_positions(played):
    folder, histories = played
    winners = {(each.header.id, seat) for each in histories for seat in each.result.winners}
    assert {*rows(folder, "SELECT game_id, seat FROM seats WHERE won")} == winners
    players = [
        (each.header.id, seat, player)
        for each in histories
        for seat, player in enumerate(getattr(each.state, "players", ()), 1)
    ]
    plants = {(id, seat, plant) for id, seat, player in players for plant in player.plants}
    assert {*rows(folder, "SELECT game_id, seat, plant FROM plants")} == plants
    held = rows(folder, "SELECT game_id, seat, sum(change) FROM crystals GROUP BY ALL")
    assert {*held} == {(id, seat, len(player.crystals)) for id, seat, player in players}
    spent = rows(folder, "SELECT game_id, seat, sum(cards) FROM time_spent GROUP BY ALL")
    assert {*spent} == {(id, seat, 21 - player.time) for id, seat, player in players}


def test_it_reads_only_what_is_new_or_grown_and_forgets_what_is_gone(run):
    def load():
        totals = [0]
        with Store("logs", progress=lambda _done, total: totals.append(total)) as store:
            return totals[-1], [row["moves"] for row in store.rows("FROM games ORDER BY log")]

    for name in "abc":
        make_log(f"logs/{name}.jsonl", moves=1, chance="manual")
    assert load() == (3, [1, 1, 1])
    assert load() == (0, [1, 1, 1])
    run("move", "logs/b.jsonl", "arrow drop")
    assert load() == (1, [1, 2, 1])
    Path("logs/a.jsonl").unlink()
    assert load() == (0, [2, 1])


@pytest.mark.parametrize("harm", ["deleted", "overwritten"])
def test_the_cache_is_only_a_cache(run, monkeypatch, tmp_path, harm):
    for name in CACHE_VARIABLES:
        monkeypatch.setenv(name, str(tmp_path / "cache"))
    monkeypatch.setenv("HOME", str(tmp_path / "cache"))
    before = run("stats", GOLDEN).out
    [cache] = tmp_path.rglob("store.duckdb")
    cache.unlink() if harm == "deleted" else cache.write_bytes(b"junk" * 9999)
    assert run("stats", GOLDEN).out == before


def test_copies_count_once_and_conflicting_ones_not_at_all(run):
    make_log("logs/short.jsonl", moves=1, chance="manual")
    shutil.copy("logs/short.jsonl", "logs/long.jsonl")
    run("move", "logs/long.jsonl", "arrow drop")
    run("result", "logs/long.jsonl", "Ana", "--reason", "reported")
    assert rows("logs", "SELECT status, moves, copies FROM games") == [("finished", 2, 2)]
    run("move", "logs/short.jsonl", "arrow cloud")
    assert rows("logs", "FROM results") == []
    assert "short.jsonl: it has the id of" in run("stats", "logs").err
    run("stats", "logs", "--strict", status=1)


def test_a_damaged_log_is_named_and_counted_while_the_rest_load(run):
    make_log("logs/good.jsonl", moves=WHOLE)
    Path("logs/bad.jsonl").write_text(
        Path("logs/good.jsonl").read_text().replace('"n":3,', '"n":4,')
    )
    loaded = run("sql", "SELECT count(*) AS n FROM results", "logs", "--json")
    assert json.loads(loaded.out) == [{"n": 1}]
    assert "bad.jsonl: line 4" in loaded.err
    assert "1 log could not be used" in run("sql", "SELECT 1", "logs", "--strict", status=1).err


def test_unfinished_games_and_forks_stay_out_of_results(run):
    make_log("logs/whole.jsonl", moves=WHOLE)
    make_log("logs/part.jsonl")
    run("fork", "logs/whole.jsonl", "logs/fork.jsonl")
    assert rows("logs", "SELECT count(*) FROM results") == [(1,)]
    assert "Left out: forked games (1), unfinished games (1)." in run("stats", "logs").out


def test_an_event_that_first_appears_late_keeps_its_fields(run):
    run("simulate", "gardens", "logs", "--games", 150, "--jobs", 1)
    make_log("logs/z.jsonl", players=["Ana", "Leo", "Sam"], moves=WHOLE)
    assert rows("logs", "SELECT count(*) > 20480 FROM moves") == [(True,)]
    assert sorted(rows("logs", "SELECT piece FROM picks")) == [("sapling",), ("seed",), ("tree",)]


def test_extreme_but_valid_values_load(run):
    make_log("a.jsonl", moves=WHOLE, players=["O'Hara\0\"", "🌱"], tags={"": "'; --"})
    lines = [line | {"time": 2**53 - 1} for line in lines_of("a.jsonl")]
    forge("it's [here].jsonl", lines)
    assert "🌱" in run("stats", "it's [here].jsonl", "--strict").out
    assert rows("it's [here].jsonl", "SELECT name FROM seats ORDER BY seat") == [
        ("O'Hara\0\"",),
        ("🌱",),
    ]


def test_a_batch_is_let_go_before_the_next_is_read(monkeypatch, tmp_path):
    columns, held, repeat = [], [], numpy.repeat

    def watched(*arguments):
        columns.append(weakref.ref(column := repeat(*arguments)))
        return column

    monkeypatch.setattr(numpy, "repeat", watched)
    monkeypatch.setattr("analytics.store.rows.RECORDS_PER_BATCH", 1_000)
    shutil.copy(GOLDEN / "simulated.jsonl.gz", tmp_path)
    with Store(tmp_path, progress=lambda *_files: held.append([c() is not None for c in columns])):
        assert len(held) > 3
        assert not any(map(any, held))
