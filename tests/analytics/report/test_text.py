"""What the report says, which needs no browser."""

import json
import re
from datetime import datetime
from html import unescape
from pathlib import Path

import pytest

from analytics.ratings.ladder import Point
from analytics.report import charts, layout
from analytics.report.bracket import Bracket
from analytics.report.contents import Section
from analytics.report.headlines import _duel, _knockout
from analytics.results.scoring import Scoring
from analytics.results.standings import Standing
from analytics.tournament.report import Duel, Forfeit, Pairing, Report, RoundReport


@pytest.fixture
def text(run):
    def text(*arguments):
        run("report", *arguments, "--html", "report.html", "--jobs", 1)
        body = Path("report.html").read_text(encoding="utf-8").partition("<body>")[2]
        return " ".join(unescape(re.sub("<[^>]*>", " ", body)).split())

    return text


def test_a_knockout_says_who_won_and_how_far_each_got(run, text):
    Path("plan.toml").write_text(
        'game = "Go"\ninstalled = false\nformat = "knockout"\nentrants = ["Ana", "Leo", "Eva"]\n'
    )
    for result in "1/2-1/2", "Eva", "Eva", None:
        state = json.loads(run("tournament", "plan.toml", "cup", "--json").out)
        if result:
            run("result", state["outstanding"][0]["log"], result)
    page = text("cup")
    assert "Eva is the winner Ana was the other finalist." in page
    assert re.search("1 Eva Winner .* 2 Ana Final .* 3 Leo Semi-final", page)
    assert "Eva takes the tie" in page


def test_a_small_swiss_is_shown_round_by_round_and_a_chance_names_its_method(run, text):
    Path("plan.toml").write_text(
        'game = "Go"\ninstalled = false\nformat = "swiss"\nrounds = 2\nentrants = ["A", "B", "C"]'
    )
    run("tournament", "plan.toml", "club", "--enter", typed="1-0")
    run("tournament", "plan.toml", "club", "--enter", typed="1-0")
    assert re.search("Player R1 R2 Points .* bye", text("club"))
    Path("a.csv").write_text("first,second,result\nA,B,1-0\nB,C,1-0\n")
    assert "By the ladder, the chance that A" in text("a.csv")


def test_a_knockout_under_way_says_who_is_still_in():
    games = [Pairing(1, ("Ana", "Pau"), "", "win", (2,)), Pairing(2, ("Leo", "Eva"), "", "draw")]
    rows = [Standing(name) for name in ("Pau", "Leo", "Eva", "Ana")]
    event = Report(standings=rows, round=1, rounds=2, pairings=[RoundReport(1, games)])
    assert _knockout(event, Bracket(event)) == ("Pau, Leo and Eva are still in", [])


def test_a_test_decided_with_forfeits_says_so():
    event = Report(
        pairings=[RoundReport(1, [Pairing(1, ("new", "old"), "a")])],
        forfeits=[Forfeit(log, "old", "crashed") for log in "ab"],
    )
    headline, _details = _duel(event, Duel([0, 0, 0, 0, 1], accepted="H1"))
    assert headline == "new passed the test against old, with 2 games forfeited"


def test_tables_of_four_show_places_and_points(text):
    Path("a.csv").write_text("Round,1st,2nd,3rd,4th\n1,Ana,Leo,Eva,Pau\n1,Iris,BYE,,")
    page = text("a.csv")
    assert re.search(r"Ana \+[\d, ]+ #1 · 1 pt 1 .* Eva −[\d, ]+ #3 · 0 pt 0", page)
    assert "Points include those given for byes" in page
    assert "Won. Buchholz adds up" in page


def test_a_tie_break_that_orders_players_is_shown_however_large():
    rows = [Standing("Ana", 1, 90, buchholz=5000), Standing("Leo", 2, 90, buchholz=4000)]
    assert "buchholz" in layout.columns(Section(0, None, rows, Scoring()))[1]


def test_a_history_keeps_its_dates_though_a_game_has_none():
    days = [datetime(2024, 1, 1), None, datetime(2024, 3, 1)]
    trace = charts.trace([Point(day, "", 1500, 1400, 1600) for day in days], "")
    assert trace.dates == (days[0].date(), days[2].date())
