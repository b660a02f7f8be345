"""With `--columns` that say too little or too much, no winner comes out wrong in silence."""

import re

import pytest

from eventcore.errors import BadInput
from tests.analytics.results.readers.test_checks import told

DOUBLES = "red_1,red_2,blue_1,blue_2,red_pts,blue_pts\nAl,Bo,Cy,Di,3,5\nBo,Cy,Di,Al,5,4"
BY_IDS = "red_p1_id,red_p2_id,blue_p1_id,blue_p2_id,red_pts,blue_pts\n1,2,3,4,3,5\n2,3,4,1,5,4"
SCORES = "score1=red_pts,score2=blue_pts"
FOUR = "first=red_1,second=blue_1,player3=red_2,player4=blue_2"


def offered(refusal):
    return re.findall(r'--columns "([^"]+)"', str(refusal.value))


@pytest.mark.parametrize(
    ("saved", "columns"),
    [
        ("x,y\nAl,Bo", "first=x,second=y"),
        ("1st,2nd\nAl,Bo", "first=2nd,second=1st"),
        (DOUBLES, FOUR),
        (DOUBLES, f"{FOUR},{SCORES}"),
    ],
)
def test_first_and_second_are_no_finishing_order(reading, saved, columns):
    with pytest.raises(BadInput):
        reading(saved, columns)


def test_headings_that_are_a_finishing_order_may_be_named(reading):
    assert told(reading("1st,2nd\nAl,Bo", "first=1st,second=2nd")) == ["Al* Bo"]


def test_scores_for_only_some_players_are_refused_with_the_flags_for_doubles(reading):
    with pytest.raises(BadInput, match="names 4 players, but gives scores or places for 2") as no:
        reading(DOUBLES, f"{FOUR},{SCORES}")
    assert told(reading(DOUBLES, offered(no)[0])) == ["Al Bo Cy* Di*", "Bo* Cy* Di Al"]


@pytest.mark.parametrize(
    ("saved", "columns", "dropped"),
    [
        (DOUBLES, f"{FOUR},{SCORES},wins=first", "score1=red_pts, score2=blue_pts"),
        ("P1,P2,Winner,n\nAl,Bo,Al,3", "score1=n", "score1=n"),
        ("P1,P2,P3,Winner,x\nAl,Bo,Cy,Al,7", "partner1=x", "partner1=x"),
        ("Winner,Loser,x\nAl,Bo,7", "winner=Winner,loser=Loser,player3=x", "player3=x"),
        ("P1,P2,a,b\nAl,Bo,2,1", "place1=a,place2=b,wins=first", "place1=a, place2=b"),
        ("P1,P2,s,r\nAl,Bo,6-1,0-1", "sets=s,result=r", "result=r"),
        ("Al,Bo,x\n3,5,7", "scores=Al+Bo,partner1=x", "partner1=x"),
        ("Al,Bo,x\n3,5,7", "scores=Al+Bo,first=x", "first=x"),
        ("Match,Player,a,b\n1,Al,1,Bo\n1,Bo,0,Bo", "won=a,winner=b", "winner=b"),
        ("Al,Bo,1-0", "first=#2,second=#1", "second=#1, first=#2"),
    ],
)
def test_a_role_that_the_reading_has_no_use_for_is_refused(reading, saved, columns, dropped):
    with pytest.raises(BadInput, match=f"{dropped} cannot be used"):
        reading(saved, columns)


def test_a_role_that_decides_nothing_is_only_warned_of(reading):
    assert "match=Nr has no effect" in reading("Nr,P1,P2,Winner\n1,Al,Bo,Al", "match=Nr").warned


def test_a_role_beside_a_reading_is_refused(reading):
    sql = "SELECT 1 AS match, A AS player, B AS score FROM sheet"
    with pytest.raises(BadInput, match="takes only settings"):
        reading("Al,1\nBo,2", "score=#2", sql=sql)


def test_a_given_role_counts_before_a_guessed_one(reading):
    saved = "Match,Player,Won,Best\n1,Al,1,Bo\n1,Bo,0,Bo"
    assert told(reading(saved, "winner=Best")) == ["Al Bo*"]


def test_sets_may_stand_beside_a_winner_and_a_loser(reading):
    (play,) = reading("Winner,Loser,a,b\nAl,Bo,6-1,6-2", "sets=a+b").plays
    assert play.outcome.scores == (2, 0)


@pytest.mark.parametrize(
    ("saved", "columns", "games"),
    [
        (DOUBLES, f"first=red_1,second=blue_1,{SCORES}", ["Al Bo Cy* Di*", "Bo* Cy* Di Al"]),
        (BY_IDS, f"first=red_p1_id,second=blue_p1_id,{SCORES}", ["1 2 3* 4*", "2* 3* 4 1"]),
        (
            "red_1,blue_1,red_2,blue_2,Winner\nAl,Cy,Bo,Di,Cy\nBo,Di,Cy,Al,Bo",
            "first=red_1,second=blue_1",
            ["Al Bo Cy* Di*", "Bo* Cy* Di Al"],
        ),
        (
            "a,b,c,d,Score" + "\n1,2,3,4,3-5\n2,1,4,3,5-4" * 10,
            "first=a,second=c",
            ["1 2 3* 4*", "2* 1* 4 3"] * 10,
        ),
    ],
)
def test_the_advice_for_doubles_names_both_partners(reading, saved, columns, games):
    with pytest.raises(BadInput, match="may hold players") as refusal:
        reading(saved, columns)
    assert told(reading(saved, f"{columns},{offered(refusal)[0]}")) == games


def test_figures_are_not_taken_for_the_numbers_of_players(reading):
    saved = "P1,P2,Winner,Fouls" + "\n1,2,1,1\n2,3,3,1\n3,1,3,2\n1,3,1,3" * 10
    assert len(reading(saved).plays) == 40


def test_columns_may_be_set_aside_one_after_another(reading):
    columns = f"first=red_1,second=blue_1,{SCORES},extra=red_2,extra=blue_2"
    assert told(reading(DOUBLES, columns)) == ["Al Cy*", "Bo* Di"]


@pytest.mark.parametrize("given", ["sets=satz1+satz2", "result=satz1"])
def test_a_set_that_would_change_the_winner_is_not_passed_over(reading, given):
    saved = "P1,P2,Zeit,satz1,satz2,tiebreak\nAl,Bo,18:30,4:1,4:2,\nAl,Bo,19:45,4:0,3:4,5:7"
    with pytest.raises(BadInput, match="would change who won on line 3") as refusal:
        reading(saved, given)
    assert offered(refusal)[0] == "sets=satz1+satz2+tiebreak"
    assert told(reading(saved, offered(refusal)[0])) == ["Al* Bo", "Al Bo*"]
    assert len(reading(saved, f"{given},{offered(refusal)[1]}").plays) == 2


@pytest.mark.parametrize("cell", ["4-3", "4", "Bo"])
def test_a_column_that_is_filled_only_in_draws_is_warned_of(reading, cell):
    saved = f"Home,Away,Score,Elfmeter\nAl,Bo,2-1,\nAl,Bo,1-1,{cell}"
    assert "'Elfmeter' is filled only in drawn games, first on line 3" in reading(saved).warned
    assert not reading(saved, "extra=Elfmeter").warned


@pytest.mark.parametrize(
    ("saved", "count"),
    [
        ("Player A,Player B,Game\nAl,Bo,1-0\nBo,Cy,0-0", 3),
        ("x,y,pts1,pts2\nAl,Bo,1.234,2\nBo,Al,3,4", 2),
        ("A,B,EQUIPE_1,EQUIPE_2,GOLS_1,GOLS_2\n1,0,'BRA','SER',2,0\n1,0,'SER','BRA',2,3", 1),
    ],
)
def test_every_offer_passes_as_it_stands(reading, saved, count):
    with pytest.raises(BadInput) as refusal:
        reading(saved)
    assert len(offered(refusal)) == count
    assert all(reading(saved, flags).plays for flags in offered(refusal))


def test_a_refusal_that_a_flag_cures_begins_no_reading(reading):
    with pytest.raises(BadInput, match="nil=draw") as refusal:
        reading("P1,P2,Result\nAl,Bo,1-0\nBo,Al,0-0")
    assert "--reading" not in "".join(refusal.value.__notes__)


def test_offers_go_by_headings_that_are_repeated_below(reading):
    headings = "Player 1,Player 2,Tore 1,Tore 2\n"
    with pytest.raises(BadInput, match="score1=Tore 1,score2=Tore 2"):
        reading(headings + "Al,Bo,10,3\nBo,Al,4,10\n" * 2 + headings)


@pytest.mark.parametrize(
    ("saved", "message"), [("2\nAl\nBo", "no row has more than one cell"), ("", "sheet is empty")]
)
def test_only_an_empty_sheet_is_called_empty(reading, saved, message):
    with pytest.raises(BadInput, match=message):
        reading(saved)


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        ("P1,P2,P3,Winner\nAl,Bo,Cy,Bo", "Bo against Al and Cy"),
        ("Winner 1,Winner 2,Loser 1,Loser 2\nAl,Bo,Cy,Di", "Al & Bo against Cy & Di"),
    ],
)
def test_only_partners_are_joined_by_an_ampersand(reading, saved, said):
    assert reading(saved).said.endswith(f"a win for {said}")


def test_scores_that_happen_to_rise_are_not_taken_for_a_count_of_rows(reading):
    saved = "x,y,gols_1,gols_2\nAl,Bo,2,0\nBo,Al,2,0\nAl,Bo,2,1\nBo,Al,5,6"
    with pytest.raises(BadInput, match="score1=gols_1,score2=gols_2"):
        reading(saved)


@pytest.mark.parametrize(
    "rows",
    [
        "Al,Bo,20:25,25:21,15:12\nCy,Di,25:18,25:20,",
        "Al,Bo,15:21,21:17,21:13\nCy,Di,21:15,17:21,21:13",
        "Al,Bo,5-11,11-7,11-3\nCy,Di,11-8,11-2,-",
    ],
)
def test_the_offer_of_sets_has_them_all_though_they_look_like_times_or_are_dashed(reading, rows):
    saved, sides = f"Heim,Gast,Satz 1,Satz 2,Satz 3\n{rows}", "first=Heim,second=Gast"
    with pytest.raises(BadInput) as refusal:
        reading(saved, f"{sides},result=Satz 1")
    assert told(reading(saved, f"{sides},{offered(refusal)[0]}")) == ["Al* Bo", "Cy* Di"]


def test_a_duration_is_no_set(reading):
    saved = "Player 1,Player 2,Set 1,Set 2,Set 3,Duration\nAl,Bo,11-5,7-11,11-9,34:50"
    assert told(reading(saved)) == ["Al* Bo"]


def test_no_offer_takes_the_users_loser_for_the_winner(reading):
    with pytest.raises(BadInput) as refusal:
        reading("A,B,Lost\nAl,Bo,Al\nCy,Al,Al\nBo,Cy,Cy", "first=A,second=B,loser=Lost")
    assert "winner=Lost" not in str(refusal.value)


def test_a_column_is_no_seat_for_sharing_a_word_with_the_numbered_ones(reading):
    saved = "Team 1,Team 2,Score 1,Score 2,Team\nAl,Bo,3,1,Red\nCy,Al,0,2,Blue"
    assert len(told(reading(saved))) == 2


def test_a_refusal_knows_the_row_of_headings_that_the_user_named(reading):
    with pytest.raises(BadInput, match="Line 1 has '1st'"):
        reading("1st,2nd,3rd\nAl,Bo,Cy\nIda,Sam,Leo", "first=2nd,second=1st")
