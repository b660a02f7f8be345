"""A minimum of games, and anchors."""

import json
from pathlib import Path
from random import Random

import numpy as np
import pytest

from analytics.ratings.ladder import RatedGame, climb
from analytics.ratings.ranking import Anchor, Ranking
from analytics.ratings.sides import Side
from tests.analytics.ratings.test_ratings import TRUE, finishing_order, rate


@pytest.fixture
def ratings(run):
    """Three regulars who are about level, and a newcomer who won her only game."""
    rows = ["Ana,Leo", "Leo,Zoe", "Zoe,Ana", "Leo,Ana", "Zoe,Leo", "Ana,Zoe"] * 30
    rows += ["Ana,Leo"] * 4 + ["Nia,Ana"]
    Path("club.csv").write_text("\n".join(["winner,loser", *rows]))
    return lambda *flags: json.loads(run("ratings", "club.csv", "--json", *flags).out)


@pytest.mark.parametrize("how", [[], ["--ladder"]])
def test_a_newcomers_only_win_is_provisional(run, ratings, how):
    players = ratings(*how)["players"]
    assert [each["is_provisional"] for each in players] == [False, False, False, True]
    assert (players[0]["name"], players[-1]["name"]) == ("Ana", "Nia")
    assert ratings(*how, "--min-games", 1)["players"][0]["name"] == "Nia"
    above, below = run("ratings", "club.csv", *how).out.split(
        "Provisional, with fewer than 5 games"
    )
    assert ("Nia" in above, "Nia" in below) == (False, True)
    assert all(each["is_provisional"] for each in ratings(*how, "--min-games", 999)["players"])
    assert "Ana" in run("ratings", "club.csv", *how, "--min-games", 999).out


def test_the_report_opens_with_somebody_who_is_ranked(run, ratings):
    def page(*flags):
        run("report", "club.csv", "--html", "club.html", *flags)
        return Path("club.html").read_text(encoding="utf-8")

    assert "Ana tops the ladder" in page()
    assert "Nia is rated higher, but a player needs 5 games to be ranked." in page()
    assert "Nia tops the ladder" in page("--min-games", 1)
    assert "Ana tops the ladder" in page("--min-games", 125)
    assert "tops the ladder" not in page("--min-games", 999)


def test_a_small_file_still_has_a_ranking(run):
    Path("two.csv").write_text("winner,loser\nAna,Leo\nZoe,Ana\n")
    found = json.loads(run("ratings", "two.csv", "--ladder", "--json").out)
    assert [each["is_provisional"] for each in found["players"]] == [False] * 3


@pytest.mark.parametrize(("how", "field"), [([], "elo"), (["--ladder"], "rating")])
def test_an_anchor_moves_everybody_alike(ratings, how, field):
    free, fixed = (
        {each["name"]: each for each in ratings(*how, *flags)["players"]}
        for flags in ([], ["--anchor", "leo=1800"])
    )
    assert [fixed["Leo"][each] for each in (field, "low", "high")] == [1800] * 3
    assert fixed["Ana"][field] - 1800 == pytest.approx(free["Ana"][field] - free["Leo"][field])
    assert fixed["Ana"]["high"] - fixed["Ana"]["low"] > free["Ana"]["high"] - free["Ana"]["low"]


@pytest.mark.parametrize(
    ("anchor", "said"),
    [
        ("Ana", "like Ana=1800"),
        ("Ana=nan", "like Ana=1800"),
        ("Anna=1500", "did you mean Ana?"),
        ("Nia=1500", "too one-sided"),
    ],
)
def test_an_anchor_that_cannot_be(run, ratings, anchor, said):
    assert said in run("ratings", "club.csv", "--anchor", anchor, status=2).err


def test_anchored_intervals_cover_the_truth():
    random, ranking = Random(0), Ranking(anchor=Anchor("d", TRUE["d"]))
    fit, ladder = [], []
    for _club in range(150):
        games = [finishing_order(random, random.sample([*TRUE], 2)) for _game in range(60)]
        sides = [[Side([name], place) for name, place in each.items()] for each in games]
        for held, found in (
            (fit, rate([[each] for each in games], ranking=ranking)),
            (ladder, climb((RatedGame("", None, each) for each in sides), ranking)),
        ):
            others = [each for each in found.players if each.name != "d" and found.anchor]
            held += [each.low < TRUE[each.name] < each.high for each in others if each.low]
    print(f"covered by the fit {np.mean(fit):.1%}, by the ladder {np.mean(ladder):.1%}")
    assert 0.92 < np.mean(fit) < 0.98
    assert 0.92 < np.mean(ladder) < 0.99
