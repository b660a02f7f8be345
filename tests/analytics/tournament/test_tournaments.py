import json
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from analytics.run.folder import claimed
from replays import LogFile, read_log, read_logs
from tests.conftest import ROOT
from tests.logs import games_in, play_randomly
from tests.waiting import wait_until

BOTS = ["A=bot:greedy", "B=bot:random", "C=bot:random", "D=bot:greedy", "E=bot:random"]
PEOPLE = ["Ana", "Leo", "Sam", "Eva", "Kim"]


def write_plan(entrants, sprt="", **settings):
    settings = {"game": "gardens", "entrants": entrants, **settings}
    lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
    Path("t.toml").write_text("\n".join([*lines, sprt]))


@pytest.fixture
def tournament(run):
    def tournament(folder="logs", jobs=1):
        return json.loads(run("tournament", "t.toml", folder, "--json", "--jobs", jobs).out)

    return tournament


def points(report):
    return {row["name"]: row["points"] for row in report["standings"]}


@pytest.mark.parametrize("plan", sorted(ROOT.glob("examples/tournaments/*")), ids=lambda p: p.stem)
def test_the_examples_run_as_they_are(run, plan):
    out = run("tournament", plan, "logs", "--jobs", 1).out
    assert "Points" in out
    assert "forfeited" not in out
    run("verify", "logs")


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_bots_play_each_seed_in_every_seat(tournament, seats):
    write_plan(BOTS[:4], seats=seats)
    tournament()
    seeds = Counter(
        (each.header.seed, seat, player.name)
        for each in read_logs("logs")
        for seat, player in enumerate(each.header.players)
    )
    assert {*seeds.values()} == {1}
    assert {*Counter(seed for seed, _seat, _name in seeds).values()} == {seats * seats}


@pytest.mark.parametrize(
    "settings",
    [
        {"repeats": 3},
        {"format": "gauntlet", "seats": 3, "repeats": 3},
        {"format": "swiss", "rounds": 12},
        {"format": "swiss", "rounds": 12, "seats": 4},
        {"groups": 2, "repeats": 3, "playoff": 4, "third_place": True},
    ],
    ids=str,
)
def test_killed_and_run_again_it_equals_an_uninterrupted_run(run, eventcore, tournament, settings):
    write_plan(BOTS, **settings)
    whole = tournament("whole")
    for written in (3, 15):
        with subprocess.Popen(
            [*eventcore, "tournament", "t.toml", "logs", "--jobs", "2"]
        ) as killed:
            try:
                wait_until(lambda n=written: len([*Path().glob("logs/*/*")]) >= n)
            finally:
                killed.kill()
    assert tournament()["standings"] == whole["standings"]
    assert games_in("logs") == games_in("whole")
    [league] = json.loads(run("stats", "logs", "--json").out)["leagues"]
    assert league["standings"] == whole["standings"]


def test_sprt_stops_early_and_at_the_same_pair_for_any_jobs(tournament):
    write_plan(BOTS[:2], "[sprt]\nelo0 = 0\nelo1 = 80", repeats=500)
    report = tournament()
    assert report["duel"]["accepted"] == "H1"
    assert len(games_in("logs")) == 2 * sum(report["duel"]["pairs"]) < 500
    assert tournament("parallel", jobs=2)["duel"] == report["duel"] == tournament()["duel"]


def test_sprt_stops_at_its_cap(tournament):
    write_plan(BOTS[1:3], "[sprt]\nelo0 = 0\nelo1 = 1", repeats=4)
    duel = tournament()["duel"]
    assert (duel["accepted"], sum(duel["pairs"])) == (None, 4)


def test_a_bot_that_crashes_forfeits_with_its_reason(run, install):
    install("bots", clumsy="tests.planted:Clumsy")
    write_plan(["bot:clumsy", "Gone=exec:false", "bot:random"])
    out = run("tournament", "t.toml", "logs", "--jobs", 1).out
    assert "Gone forfeited 4 games: it crashed with exit status 1" in out
    assert re.search(r"clumsy forfeited \d games?: it crashed: StopIteration", out)


def test_people_play_report_withdraw_and_are_paired_again(run, tournament):
    plan = {"format": "swiss", "rounds": 3, "chance": "manual", "hints": False}
    write_plan(PEOPLE, **plan)
    first, second = tournament()["outstanding"]
    assert "hints are off" in run("hint", first["log"], status=1).err
    file = LogFile(first["log"])
    play_randomly(file.match)
    file.save()
    assert tournament()["outstanding"] == [second]

    quitter, stayer = second["players"]
    run("result", second["log"], f"no-show:{quitter}", "--reason", "left early")
    write_plan(PEOPLE, **plan, withdrawn=[quitter])
    report = tournament()
    assert (report["round"], points(report)[stayer]) == (2, 1)
    assert quitter not in str([game["players"] for game in report["outstanding"]])

    run("result", second["log"], quitter, "--reason", "it was the other one")
    corrected = tournament()
    assert (points(corrected)[quitter], points(corrected)[stayer]) == (1, 0)
    assert corrected["outstanding"] == report["outstanding"]

    while games := tournament()["outstanding"]:
        for game in games:
            run("result", game["log"], "1-0", "--reason", "reported")
    seeds = [each.header.seed for each in read_logs("logs")]
    assert len(seeds) == len({*seeds}) == 6
    counts = "SELECT (SELECT count(*) FROM results) AS a, (SELECT count(*) FROM played_out) AS b"
    assert json.loads(run("sql", counts, "logs", "--json").out) == [{"a": 6, "b": 1}]


def test_in_a_round_robin_whoever_withdraws_forfeits_the_rest(run, tournament):
    write_plan(["Ana", *BOTS[:3]])
    [game] = tournament()["outstanding"]
    write_plan(["Ana", *BOTS[:3]], withdrawn=["Ana"])
    run("result", game["log"], "resign:Ana", "--reason", "bedtime")
    report = tournament()
    assert not report["outstanding"]
    assert [each["reason"] for each in report["forfeits"]] == ["withdrew"] * 2


def test_a_changed_file_a_second_run_and_a_swapped_log_are_noticed(run, tournament):
    write_plan(BOTS[:3])
    tournament()
    command = ["tournament", "t.toml", "logs", "--jobs", 1]
    with claimed(Path("logs")):
        assert "another run" in run(*command, status=2).err
    write_plan(BOTS[:3], seed="other")
    assert 'seed was "tournament" and is "other"' in run(*command, status=2).err
    shutil.copy("logs/round-001/table-01-1.jsonl", "logs/round-002/table-01-1.jsonl")
    assert "not the game that was scheduled" in run(*command, status=2).err


def test_the_folder_holds_no_command(tournament):
    write_plan(["Hal=exec:false --token hunter2", "bot:random"])
    tournament()
    assert not any(b"hunter2" in path.read_bytes() for path in Path("logs").rglob("*.json*"))
    assert read_log("logs/round-001/table-01-1.jsonl").header.players[0].kind == "exec"


@pytest.mark.parametrize(
    ("entrants", "settings", "message"),
    [
        (BOTS, {"format": "swis"}, "did you mean swiss?"),
        (BOTS, {"format": "swiss"}, "needs a number of rounds"),
        (BOTS, {"repeat": 2}, "did you mean repeats?"),
        (BOTS[:2], {"seats": 3}, "2 cannot fill tables of 3"),
        (BOTS[:2], {"sprt": "[sprt]\nelo0 = 0\nelo1 = 5"}, "needs a cap"),
        (PEOPLE, {"withdrawn": ["Anna"]}, "did you mean Ana?"),
        (PEOPLE, {"points": [3, 1, 0]}, "points = { win = 3, draw = 1, loss = 0 }"),
        (PEOPLE, {"sprt": "points = { win = 1, loss = 2 }"}, "a loss cannot be worth more"),
        (PEOPLE, {"sprt": "points = { Win = 3, drw = 1 }"}, "did you mean draw?"),
        (PEOPLE, {"points": [3, -1]}, "points, item 2: expected"),
        (PEOPLE, {"tiebreak_rules": 2024}, "2026"),
        (PEOPLE, {"groups": 3}, "5 entrants are too few for 3 groups"),
        (PEOPLE, {"groups": 2, "format": "swiss", "rounds": 2}, "each group plays a round robin"),
        (PEOPLE, {"playoff": 6}, "6 cannot qualify from 5"),
        (PEOPLE, {"playoff": 2, "format": "knockout"}, "only follow a round robin"),
        (PEOPLE, {"playoff": 5, "seats": 4}, "is one final table"),
        (PEOPLE, {"playoff": 4, "seats": 4, "third_place": True}, "third_place: only"),
        (PEOPLE, {"third_place": True}, "third_place: only a knockout"),
        (["Ana", "Ana"], {}, "two players are called 'Ana'"),
    ],
)
def test_a_wrong_file_is_refused_with_its_key(run, entrants, settings, message):
    write_plan(entrants, **settings)
    assert message in run("tournament", "t.toml", "logs", status=2).err
    assert not Path("logs").exists()
