import json

import msgspec
import pytest
from tic_tac_toe import TicTacToe

from eventcore import Result
from replays import read_log
from replays.rl import Environment


@pytest.mark.parametrize(
    ("result", "winners", "places"),
    [
        (Result.of_scores([47, 52, 47, 3]), (2,), (2, 1, 2, 4)),
        (Result.of_scores([47, 52, 47, 3], lowest_wins=True), (4,), (2, 4, 2, 1)),
        (Result.of_scores([5, 5, 1]), (1, 2), (1, 1, 3)),
        (Result.of_scores([5, 5]), (), (1, 1)),
        (Result.of_scores([5]), (1,), (1,)),
        (Result("win", (2,), (5, 5, 1)), (2,), (2, 1, 3)),
        (Result("win", (2,)), (2,), ()),
    ],
)
def test_winners_and_places(result, winners, places):
    assert (result.winners, result.places) == (winners, places)


def test_a_result_without_scores_is_written_as_in_format_1():
    assert (
        msgspec.json.encode(Result("draw")) == b'{"_type":"game-ended","kind":"draw","winners":[]}'
    )


@pytest.fixture
def report(run):
    run("new", "gardens", "a.jsonl", "-p", "Ana", "-p", "Pérez, Leo", "-p", "R2")
    return lambda *words, status=0: run("result", "a.jsonl", *words, status=status)


@pytest.mark.parametrize(
    "text",
    [
        "Ana=52,Pérez, Leo=47,R2=0",
        " r2 = 0; perez, leo = 47; ANA = +52,",
        "1=52,2=47,3=0",
        "52-47-0",
    ],
)
def test_scores_are_reported(run, report, text):
    assert "Ana wins. Scores: Ana 52, Pérez, Leo 47, R2 0." in report(text).out
    assert json.loads(run("show", "a.jsonl", "--json").out)["result"] == {
        "kind": "win",
        "winners": [1],
        "scores": [52, 47, 0],
        "places": [1, 2, 3],
    }


def test_the_winner_need_not_have_the_highest_score(report):
    report("52-47-0", "--winner", "R2")
    assert read_log("a.jsonl").result.places == (3, 2, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ana=52,R2=1", "no score for Pérez, Leo"),
        ("Ana=52,Ana=1", "Ana has two scores"),
        ("Ana=52.5,2=1,3=1", "a whole number"),
        ("Anna=52,2=1,3=1", "'Anna' is neither"),
        ("52-47", "has 2 scores, and the game 3 players"),
    ],
)
def test_doubtful_scores_are_refused(report, text, message):
    assert message in report(text, status=2).err


class Scored(TicTacToe):
    name = "scored"

    def decide(self, state, move):
        return [Result.of_scores([3, -2])]

    def observe(self, state, seat):
        return [seat]


def test_a_games_own_scores_are_its_rewards_and_reach_its_log(install, tmp_path):
    install("games", scored=f"{__name__}:Scored")
    (environment := Environment("scored")).reset(seed=1)
    environment.step(0)
    assert environment.rewards == {"player_1": 3, "player_2": -2}
    environment.save(tmp_path / "a.jsonl")
    assert read_log(tmp_path / "a.jsonl").result == Result("win", (1,), (3, -2))
