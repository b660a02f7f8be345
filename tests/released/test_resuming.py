"""Tournaments and a simulation that a release left half done."""

import json
import shutil
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from eventcore.bots.builtin.greedy import GreedyBot
from replays import read_log, read_logs
from tests.released.stored import ED_AND_WOLF, FIRST, SECOND, logs_in, output


def go_on(run, name):
    file, folder = f"tournaments/{name}.toml", f"tournaments/{name}"
    return json.loads(run("tournament", file, folder, "--jobs", 1, "--json").out)


def finish(run, name):
    """Of those at each table that is left, the first in the alphabet wins."""
    for _round in range(3):
        for table in (report := go_on(run, name))["outstanding"]:
            run("result", table["log"], min(table["players"]), "--reason", "reported")
    assert not report["outstanding"]
    return report


def column(report, field):
    return {row["name"]: row[field] for row in report["standings"]}


def meetings(folder):
    return Counter(tuple(sorted(history.names.values())) for history in read_logs(folder))


def assert_only_added_to(folder, release=FIRST):
    now = logs_in(folder)
    for name, stored in logs_in(release / folder).items():
        assert now[name].startswith(stored), name


def test_a_lost_log_is_named_though_no_journal_lists_it(run):
    Path(log := "tournaments/swiss/round-003/table-01.jsonl").unlink()
    said = run("tournament", "tournaments/swiss.toml", "tournaments/swiss", "--jobs", 1).err
    assert f"{Path(log)} was missing" in said


def test_a_swiss_with_byes_and_a_withdrawal_goes_on(run):
    run("move", "tournaments/swiss/round-003/table-02.jsonl", "cloud nw")
    report = finish(run, "swiss")
    assert (report["round"], report["withdrawn"]) == (4, ["Dani"])
    # Only this last round avoids a rematch.
    assert meetings("tournaments/swiss/round-004") == {("Ana", "Cruz"): 1, ("Bea", "Eva"): 1}
    assert column(report, "points") == {"Ana": 4, "Bea": 3, "Eva": 2, "Cruz": 0.5, "Dani": 0.5}
    assert column(report, "byes") == {"Ana": 0, "Bea": 1, "Eva": 1, "Cruz": 0, "Dani": 0}
    assert_only_added_to("tournaments/swiss")
    run("verify", "tournaments/swiss")


def test_a_round_robin_of_people_goes_on(run):
    report = finish(run, "people")
    pairs = combinations(["Ana", "Bea", "Cruz", "Dani"], 2)
    assert meetings("tournaments/people") == dict.fromkeys(pairs, 1)
    assert column(report, "points") == {"Ana": 2.5, "Bea": 1, "Cruz": 2.5, "Dani": 0}
    assert_only_added_to("tournaments/people")


def test_a_round_robin_of_bots_plays_the_games_that_it_would_have(run):
    report = go_on(run, "bots")
    assert (report["played_now"], report["outstanding"]) == (3, [])
    assert column(report, "games") == {"random": 4, "greedy": 4, "other": 4}
    games = {name: read_log(f"tournaments/bots/{name}") for name in logs_in("tournaments/bots")}
    assert output("bots-schedule.json") == {
        name: {"players": [*game.names.values()], "seed": game.header.seed}
        for name, game in games.items()
    }
    assert_only_added_to("tournaments/bots")
    run("verify", "tournaments/bots")


@pytest.mark.parametrize(
    ("release", "box"), [(FIRST, []), (SECOND, ["--set", "clouds=2"])], ids=["first", "second"]
)
def test_a_simulation_plays_and_counts_each_game_once(run, release, box):
    call = "simulate gardens simulation -p bot:greedy -p bot:random --seed 1 --gzip --jobs 1"
    for _twice in range(2):
        run(*call.split(), *box, "--games", 8)
        games = [(each.header.id, each.header.seed) for each in read_logs("simulation")]
        assert sorted(games) == sorted(output("simulation-of-8.json").items())
    assert_only_added_to("simulation", release)
    (league,) = json.loads(run("stats", "simulation", "--json").out)["leagues"]
    assert league["variant"]["games"] == 8


def test_a_simulation_counts_each_game_once_although_a_bot_now_plays_otherwise(run, monkeypatch):
    monkeypatch.setattr(GreedyBot, "choose", lambda _bot, turn: turn.legal[-1])
    shutil.copytree(ED_AND_WOLF / "simulation", "half")
    stored = logs_in("half")
    promised = json.loads((ED_AND_WOLF / "simulation-of-4.json").read_bytes())
    call = "simulate ed-and-wolf {} -p bot:greedy -p bot:random --seed 1 --gzip --jobs 1 --games {}"
    for already in (2, 4):
        assert f"{already} were there already" in run(*call.format("half", 4).split()).out
        games = [*read_logs("half")]
        assert [(each.header.id, each.header.seed) for each in games] == [*promised.items()]
    assert stored.items() < logs_in("half").items()
    (league,) = json.loads(run("stats", "half", "--json").out)["leagues"]
    assert league["variant"]["games"] == 4

    run(*call.format("anew", 1).split())
    (again,) = read_logs("anew")
    assert again.header.seed == games[0].header.seed
    assert [each.move for each in again.moves] != [each.move for each in games[0].moves]
