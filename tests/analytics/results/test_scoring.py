from datetime import date, datetime

import msgspec
import pytest

from analytics.results.outcomes import Outcome
from analytics.results.plays import Unplayed
from analytics.results.scoring import (
    Points,
    Scoring,
    check_points,
    edition_on,
    game_points,
    parse_points,
    rescored,
    usual_tiebreaks,
)
from eventcore import BadInput

WON, DRAWN = Outcome(tuple("abcd"), "win", (2,)), Outcome(tuple("abcd"), "draw", ())


@pytest.mark.parametrize(
    ("points", "outcome", "due"),
    [
        (Points(), WON, [0, 1, 0, 0]),
        (Points(), DRAWN, [0.25] * 4),
        (Points(win=4), DRAWN, [1] * 4),
        (Points(win=5, loss=1), DRAWN, [2] * 4),
        (Points(win=3, draw=0), DRAWN, [0] * 4),
        (Points(win=3, draw=2, loss=1), WON, [1, 3, 1, 1]),
        (Points(win=3, loss=1), Outcome(("a", "b"), "win", (1,), True, 2), [3, 0]),
        (Points(win=3, loss=1), Outcome(("a", "b"), "win", (1,), split=2), [1.5, 0.5]),
        (Points(win=3, loss=1), Outcome(("a", "b"), "nobody", ()), [0, 0]),
    ],
)
def test_what_a_game_gives(points, outcome, due):
    assert game_points(Scoring(points), outcome) == due


def test_a_bye_is_a_win_unless_it_is_given():
    forms = [Points(win=3), Points(win=3, bye=0), Points(places=(5, 3), bye=4)]
    assert [each.for_bye for each in forms] == [3, 0, 4]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"places": [3, 0], "loss": 0}, "not both"),
        ({"loss": 2}, "a loss cannot be worth more than a win"),
        ({"win": 3, "draw": 0, "loss": 1}, "a loss cannot be worth more than a draw"),
        ({"draw": 1.5}, "a draw cannot be worth more than a win"),
    ],
)
def test_points_that_make_no_sense_are_refused(keys, message):
    with pytest.raises(msgspec.ValidationError, match=message):
        msgspec.convert(keys, Points)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("3,2,1,0", Points(places=(3, 2, 1, 0))),
        (" 2 , 0.5, .5, Bye=1", Points(places=(2, 0.5, 0.5), bye=1)),
        ("WIN = 3, Draw=1 ,loss=0", Points(win=3, draw=1, loss=0)),
        ("win=1,draw=1,loss=1", Points(win=1, draw=1, loss=1)),
    ],
)
def test_the_flag_is_read(text, points):
    assert parse_points(text) == points


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "'' is not a number"),
        ("3-1-0", "'3-1-0' is not a number"),
        ("nan", "'nan' is not a number"),
        ("win=1001", "from 0 to 1,000"),
        ("1,-1", "'-1' is not a number"),
        ("tie=1", "'tie' is not win, draw, loss or bye"),
        ("win=3,win=2", "win is given twice"),
        ("0,1,3", "a later place"),
        ("3,0,draw=1", "not both"),
    ],
)
def test_a_bad_flag_says_why(text, message):
    with pytest.raises(BadInput, match=f"--points: .*{message}.*Write it like 3,2,1,0"):
        parse_points(text)


@pytest.mark.parametrize(
    ("places", "message"),
    [
        ((3, 1, 0), "has 2.*win = 3, draw = 1"),
        ((3,), "each of the 2"),
        ((0, 3), "starting with first place"),
    ],
)
def test_places_must_fit_the_largest_table(places, message):
    check_points(Points(places=(3, 0)), 2)
    check_points(Points(win=3), 2)
    with pytest.raises(BadInput, match=message):
        check_points(Points(places=places), 2)


@pytest.mark.parametrize(
    ("points", "seats", "due"),
    [
        (Points(), 4, [1, 0.5, 0, 1, 0, 2]),
        (Points(win=3, draw=1, loss=0), 2, [3, 1, 0, 3, 0, 6]),
        (Points(win=5, draw=2, loss=1, bye=4), 4, [4, 2, 0, 5, 0, 8]),
        (Points(places=(3, 1)), 2, [3, 2, 0, 3, 0, 6]),
        (Points(places=(3, 2, 1, 0)), 4, [3, 1.5, 0, 3, 0, 6]),
    ],
)
def test_a_files_unplayed_rounds_follow_the_scoring(points, seats, due):
    rounds = [(1, "bye"), (0.5, "absent"), (0, "absent")]
    rounds += [(1, "won by forfeit"), (0, "lost by forfeit"), (2, "bye", 2)]
    found = rescored([Unplayed("a", 1, *each) for each in rounds], Scoring(points), seats)
    assert [each.points for each in found] == due


def test_the_edition_goes_by_the_date():
    days = [date(2025, 12, 1), datetime(2026, 2, 28, 23), date(2026, 3, 1), date(2027, 1, 1), None]
    assert [edition_on(day) for day in days] == [2023, 2023, 2026, 2026, 2026]


def test_since_2026_a_round_robin_has_no_buchholz():
    assert usual_tiebreaks(2026, is_round_robin=True) == ("sonneborn-berger", "wins")
    assert usual_tiebreaks(2023, is_round_robin=True) == Scoring().tiebreaks
    assert usual_tiebreaks(2026, is_round_robin=False) == Scoring().tiebreaks


def test_json_keeps_points_as_the_list_by_place():
    assert Scoring(Points(places=(3, 0), bye=2), ("wins",), True, 2023).for_json() == {
        "points": (3, 0),
        "tiebreaks": ("wins",),
        "is_swiss": True,
        "win": None,
        "draw": None,
        "loss": None,
        "bye": 2,
        "tiebreak_rules": 2023,
    }


def test_a_half_point_bye_is_a_draw_in_each_game_of_its_round():
    (found,) = rescored([Unplayed("a", 1, 1, "absent", 2)], Scoring(Points(win=3, draw=1)), 2)
    assert found.points == 2
