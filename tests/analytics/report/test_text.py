"""What the report says, which needs no browser."""

import json
import re
from datetime import datetime
from html import unescape
from pathlib import Path

import pytest

from analytics.ratings.ladder import Point
from analytics.report import charts
from analytics.report.headlines import _duel
from analytics.tournament.duel import Duel
from analytics.tournament.report import Forfeit, Pairing, Report, RoundReport
from tests.analytics.nights import hold, three_nights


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
    for n in 1, 2:
        run("tournament", "plan.toml", "club", "--enter", typed=f"round {n}\n1-0")
    assert re.search("Player R1 R2 Points .* bye", text("club"))
    Path("a.csv").write_text("first,second,result\nA,B,1-0\nB,C,1-0\n")
    assert "By the ladder, the chance that A" in text("a.csv")


def test_a_knockout_under_way_says_who_is_still_in(run, text):
    hold(run, "cup", {"Ana": 1, "Leo": 2, "Eva": 3, "Pau": 4}, format="knockout", results=1)
    assert "Pau, Eva and Leo are still in" in text("cup")


def test_groups_have_their_own_tables_and_a_play_off_its_bracket(run, text):
    scores = dict(zip("ABCDEF", range(6, 0, -1), strict=True))
    keys = {"groups": 2, "playoff": 4, "third_place": True}
    hold(run, "cup", scores, results=2, **keys)
    assert re.search("The groups are being played Group A: .* Group B: ", text("cup"))
    hold(run, "cup", scores, **keys)
    page = text("cup")
    assert "A is the winner B was the other finalist. C came third." in page
    assert re.search("Play-off Semi-finals .* Final A 6 B 5 Third place .* Group A", page)
    assert re.search("Group A .*? 1 A 2 2 2 .*? 2 D 1 2 1 ", page)  # Without the play-off's games.


def test_a_season_opens_with_its_leader_and_its_table_and_then_has_each_night(run, text):
    three_nights(run)
    page = text("nights")
    assert "After 3 events Leo leads the season Points: 6, to 4 for Ana." in page
    assert re.search(
        "1 Leo 6 2 #2 2 #2 2 #2 3 0 .* may .* Ana won .* june .* Eva won .* july", page
    )


def test_a_database_of_many_events_opens_with_the_ladder(text):
    rows = [f"Open {n},Ana,{'Leo' if n % 2 else 'Eva'},1-0" for n in range(61)]
    Path("all.csv").write_text("\n".join(["event,first,second,result", *rows]))
    assert "Ana tops the ladder" in text("all.csv")
    assert "Ana leads the season Points: 5," in text("all.csv", "--best", 5)


def test_tie_breaks_have_the_terminals_names_and_order(run, text):
    tiebreaks = ["buchholz-cut-1", "wins", "direct-encounter"]
    hold(run, "night", {"A": 3, "B": 2, "C": 1}, format="swiss", rounds=2, tiebreaks=tiebreaks)
    said = "Ties go by Buchholz cut 1, wins, then direct encounter."
    assert said in " ".join(run("stats", "night").out.split())
    assert said in text("night")
    assert "Buchholz cut 1 Direct encounter 1 A" in text("night")


def test_a_cross_tables_rows_add_up_with_byes_and_forfeits(text):
    rows = ["1,A,B,1-0", "1,C,D,+/-", "1,E,BYE,1-0", "2,A,C,1/2-1/2", "2,E,B,1-0", "2,D,BYE,1/2"]
    Path("a.csv").write_text("\n".join(["round,white,black,result", *rows]))
    page = text("a.csv", "--points", "win=3,draw=1").partition("Player R1 R2 Points")[2]
    assert re.search(r"E bye 3 pt \+5 3 pt 6 .* C \+4 walkover 3 pt =\d 1 pt 4 ", page)
    assert re.search(r"4 D −\d walkover absent 1 pt 1 ", page)


def test_a_test_decided_with_forfeits_says_so():
    event = Report(
        pairings=[RoundReport(1, [Pairing(1, 1, ("new", "old"), "a")])],
        forfeits=[Forfeit(log, "old", "crashed") for log in "ab"],
    )
    headline, _details = _duel(event, Duel([0, 0, 0, 0, 1], accepted="H1"))
    assert headline == "new passed the test against old, with 2 games forfeited"


def test_tables_of_four_show_places_and_points(text):
    Path("a.csv").write_text("Round,1st,2nd,3rd,4th\n1,Ana,Leo,Eva,Pau\n1,Iris,BYE,,")
    page = text("a.csv")
    assert re.search(r"Ana \+[\d, ]+ #1 · 1 pt 1 .* Eva −[\d, ]+ #3 · 0 pt 0", page)
    assert "Points include those given for byes" in page
    assert "Buchholz adds up" in page


def test_a_history_keeps_its_dates_though_a_game_has_none():
    days = [datetime(2024, 1, 1), None, datetime(2024, 3, 1)]
    trace = charts.trace([Point(day, "", 1500, 1400, 1600) for day in days], "")
    assert trace.dates == (days[0].date(), days[2].date())


def test_tables_that_were_paired_again_unplayed_are_not_mentioned(run, text):
    scores = {"Ana": 4, "Leo": 3, "Eva": 2, "Pau": 1}
    hold(run, "night", scores, results=0, format="swiss", rounds=2)
    run("tournament", "night.toml", "night", "--re-pair")
    assert len(hold(run, "night", scores, format="swiss", rounds=2)["void"]) == 2
    assert "Not counted" not in text("night")
