"""A game for partners, through the commands. Ana and Eva play against Leo and Sam."""

import json
import re
from math import log10
from pathlib import Path

import pytest

from eventcore import Result
from eventcore.log import remarks
from eventcore.present import narration
from replays import read_log
from tests.partners import Doubles

NAMES = ["Ana", "Leo", "Eva", "Sam", "Kim", "Noa"]


class Together(Doubles):
    name = "together"
    cooperative = True
    teams = ()

    def ending(self, faces):
        return Result.together(self.seats, sum(faces), has_won=sum(faces) > 9)


@pytest.fixture(autouse=True)
def _installed(install):
    install("games", doubles="tests.partners:Doubles")


@pytest.fixture
def play(run):
    """Starts a game in which each player keeps one of these faces."""

    def play(*faces, names=NAMES[:4], log="game.jsonl"):
        seats = [word for name in names for word in ("-p", name)]
        run("new", "doubles", log, "--chance", "manual", *seats)
        if faces:
            run("move", log, *(move for face in faces for move in (f"die {face}", "keep")))
        return Path(log)

    return play


def test_the_terminal_says_who_are_partners_and_which_team_won(run, play, monkeypatch):
    log = play(1, 6, 4, 2)
    shown = run("show", log).out
    assert "Team 1: Ana and Eva. Team 2: Leo and Sam." in shown
    assert "Team 2 (Leo and Sam) wins. Scores: Leo and Sam 8, Ana and Eva 5." in shown
    monkeypatch.setenv("EVENTCORE_LANG", "es")
    assert "Gana el equipo 2 (Leo y Sam)." in run("show", log).out


def test_json_has_the_teams_and_their_places(run, play):
    shown = json.loads(run("show", play(1, 6, 4, 2, 6, 4, names=NAMES), "--json").out)
    assert shown["teams"] == [[1, 4], [2, 5], [3, 6]]
    assert shown["result"]["places"] == [3, 1, 2, 3, 1, 2]


@pytest.mark.parametrize(
    ("said", "result"),
    [
        ("Eva", Result("win", (1, 3))),
        ("win:Sam,Leo", Result("win", (2, 4))),
        ("0-1", Result("win", (2, 4))),
        ("resign:Eva", Result("win", (2, 4))),
        ("forfeit:Leo", Result("win", (1, 3))),
        ("no-show:Ana,Leo", Result("nobody")),
        ("5-8", Result("win", (2, 4), (5, 8, 5, 8))),
        ("Sam=8,Ana=5", Result("win", (2, 4), (5, 8, 5, 8))),
        ("Ana=5,Leo=5,Eva=5,Sam=5", Result("draw", (), (5, 5, 5, 5))),
        ("5-8 winner Eva", Result("win", (1, 3), (5, 8, 5, 8))),
    ],
)
def test_any_player_stands_for_the_team_in_an_entered_result(run, play, said, result):
    run("result", log := play(), said)
    assert read_log(log).result == result


@pytest.mark.parametrize(
    ("said", "error"),
    [
        ("Ana=5,Eva=6,Leo=1", "each has the team's score"),
        ("Ana=5,Eva=5", "one score for each of the 2 teams"),
        ("5-8-1-2", "one score for each of the 2 teams"),
        ("Ana=5,Leo=1 no-show:Sam", "loses for the whole team"),
    ],
)
def test_an_entered_result_cannot_part_partners(run, play, said, error):
    assert error in run("result", log := play(), said, status=2).err
    assert read_log(log).result is None


def test_a_result_from_before_the_game_had_teams_is_told_as_it_was(play):
    history = read_log(play())
    remarks.declare(history, Result("win", (2, 3, 4)), "resignation", "", 1)
    assert narration.standing(history, 0) == "Ana resigned. Leo, Eva and Sam win."


@pytest.fixture
def evening(play):
    """Leo and Sam win twice, Ana and Eva win once, and one game is drawn."""
    games = [(1, 6, 4, 2), (1, 2, 1, 2), (6, 1, 6, 1), (1, 2, 4, 3)]
    return [play(*faces, log=f"{n}.jsonl") for n, faces in enumerate(games)]


def test_sql_has_each_seats_team_and_a_draw_is_shared_between_the_teams(run, evening):
    query = "SELECT name, max(team), max(place), sum(points) FROM seats GROUP BY name ORDER BY name"
    rows = run("sql", query, *evening, "--csv").out.splitlines()[1:]
    assert rows == ["Ana,1,2,1.5", "Eva,1,2,1.5", "Leo,2,2,2.5", "Sam,2,2,2.5"]


@pytest.mark.parametrize("how", [[], ["--ladder"]])
def test_logs_are_rated_as_the_same_games_in_a_results_file_are(run, evening, how):
    rows = [f"Ana,Eva,Leo,Sam,{score}" for score in ("5-8", "2-4", "12-2", "5-5")]
    headings = "Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2,Score"
    Path("doubles.csv").write_text("\n".join([headings, *rows]))

    def ratings(*paths):
        lines = run("ratings", *paths, *how).out.splitlines()
        return sorted(re.findall(r"(Ana|Leo|Eva|Sam) +(4 .*to +\S+)", "\n".join(lines)))

    assert len(ratings(*evening)) == 4
    assert [(name, row.split()) for name, row in ratings(*evening)] == [
        (name, row.split()) for name, row in ratings("doubles.csv")
    ]


def test_going_first_is_worth_the_same_to_both_partners(run, play):
    """Whichever pair begins wins two games in three."""
    logs = [
        play(*faces, log=f"{names[0]}-{n}.jsonl", names=names)
        for names in (NAMES[:4], NAMES[3::-1])
        for n, faces in enumerate([(6, 1, 6, 1), (6, 1, 6, 1), (1, 6, 1, 6)])
    ]
    found = json.loads(run("ratings", *logs, "--first-seat", "--json").out)
    assert found["first_seat"][0]["elo"] == pytest.approx(400 * log10(2))


def test_stats_ask_whether_the_teams_seats_matter(run, evening):
    assert re.search(r"Team 1 +33.*\nTeam 2 +6[67]", run("stats", *evening).out)


def test_a_cooperative_game_has_a_mean_score_and_no_rivals(run, install):
    install("games", together=f"{__name__}:Together")
    for face in (4, 6):
        run("new", "together", f"{face}.jsonl", "--chance", "manual", "-p", "Ana", "-p", "Leo")
        run("move", f"{face}.jsonl", *[f"die {face}", "keep"] * 2)
    assert read_log(Path("4.jsonl")).result == Result("nobody", (), (8, 8))
    assert read_log(Path("6.jsonl")).result == Result("win", (1, 2), (12, 12))
    found = json.loads(run("stats", "4.jsonl", "6.jsonl", "--json").out)
    assert found["leagues"][0]["cross_table"] == []
    assert re.search(r"\nScore +10", run("stats", "4.jsonl", "6.jsonl").out)


def test_logs_are_read_again_when_their_game_gains_teams(run, play, monkeypatch):
    def teams():
        return run("sql", "SELECT count(team) FROM seats", log, "--csv").out.split()[-1]

    log = play()
    with monkeypatch.context() as before:
        before.setattr(Doubles, "teams", ())
        assert teams() == "0"
    assert teams() == "4"


@pytest.mark.parametrize("keys", ["seats = 4", 'seats = 5\nformat = "swiss"\nrounds = 2'])
def test_a_tournament_refuses_to_choose_partners(run, keys):
    Path("cup.toml").write_text(f'game = "doubles"\nentrants = {NAMES}\n{keys}')
    refusal = run("tournament", "cup.toml", "cup", status=2).err
    assert "at a table of 4, doubles is played in teams" in refusal
    assert not Path("cup").exists()


def test_a_review_has_one_column_for_each_team(run, play):
    heading = run("review", play(1, 6, 4, 2), "--iterations", "1").out.splitlines()[1]
    assert heading.split() == ["Move", "Ana", "+", "Eva", "Leo", "+", "Sam"]


def test_a_simulation_of_a_cooperative_game_gives_the_mean_score(run, install):
    install("games", together=f"{__name__}:Together")
    bots = ["-p", "bot:random"] * 2
    said = run("simulate", "together", "sims", "--games", "4", "--jobs", "1", *bots).out
    mean = run("sql", "SELECT avg(score) FROM seats", "sims", "--csv").out.split()[-1]
    assert f"Mean score: {float(mean):.2f}" in said


def test_a_reviews_chart_has_one_line_for_each_team(run, play):
    run("replay", play(1, 6, 4, 2), "--html", "game.html", "--review")
    assert Path("game.html").read_text().count("<polyline") == 2
