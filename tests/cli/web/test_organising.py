"""Every request of the organiser's pages, and every refusal, over plain HTTP."""

import html
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from analytics.tournament.endings import ending
from cli.web.hosting import code_of
from cli.web.pages.tournament.results import boxes_of, said_of
from eventcore import BadInput
from eventcore.play.reported import Ended, GaveUp
from eventcore.play.turns import person_to_move
from eventcore.rules.values import Result
from replays import LogFile
from tests.cli.web.events import FOUR, Event, fetch, get, text_of
from tests.conftest import ROOT

THREE = ("Ana", "Leo", "Eva")
TWO = ("2", "draw")
"""Names that would be results, if they were ever read as text."""


def boxes(*scores, **more):
    return {f"score-{n}": str(s) for n, s in enumerate(scores, 1) if s is not None} | {
        key.replace("_", "-"): value for key, value in more.items()
    }


def places(*places, **more):
    return {key.replace("score", "place"): each for key, each in boxes(*places, **more).items()}


def seated(event):
    return {name for game in event.games for name in game.players}


# Results.


@pytest.mark.parametrize(
    ("players", "form", "said"),
    [
        (TWO, {"tap": "1"}, Ended(Result("win", (1,)))),
        (TWO, {"tap": "draw", "winner": "highest"}, Ended(Result("draw"))),
        (TWO, {"winner": "nobody"}, Ended(Result("nobody"))),
        (TWO, boxes(1, 0), Ended(Result("win", (1,), (1, 0)))),
        (TWO, boxes(-3, -3), Ended(Result("draw", (), (-3, -3)))),
        (TWO, boxes(50, 50, winner="2"), Ended(Result("win", (2,), (50, 50)))),
        (TWO, boxes(81, 70, winner="lowest"), Ended(Result("win", (2,), (81, 70)))),
        (TWO, boxes(absent_2="yes"), GaveUp((2,), "no-show")),
        (TWO, boxes(absent_2="yes", tap="1"), GaveUp((2,), "no-show")),
        (TWO, boxes(absent_1="yes", absent_2="yes"), GaveUp((1, 2), "no-show")),
        (THREE, places(2, 1, 2), Ended(Result("win", (2,), (2, 3, 2)))),
        (THREE, places(1, 1, 2, winner="lowest"), Ended(Result("win", (1, 2), (3, 3, 1)))),
        (THREE, boxes(None, 5, 9, absent_1="yes"), Ended(Result("win", (3,), (0, 5, 9)), 1)),
        (THREE, boxes(absent_1="yes", tap="2"), Ended(Result("win", (2,)), 1)),
        (THREE, boxes(None, 5, 9, absent_1="yes", winner="lowest"),
         Ended(Result("win", (2,), (10, 5, 9)), 1)),
        (THREE, boxes(None, 0, 9, absent_1="yes"), Ended(Result("win", (3,), (-1, 0, 9)), 1)),
        (THREE, boxes(None, -5, -2, absent_1="yes", winner="lowest"),
         Ended(Result("win", (2,), (0, -5, -2)), 1)),
        (["Ana"], boxes(7, winner="all"), Ended(Result("win", (1,), (7,)))),
    ],
)  # fmt: skip
def test_the_boxes_give_the_result(players, form, said):
    assert said_of(form, players) == said


def test_a_cooperative_game_is_won_or_lost_by_all():
    assert said_of({"tap": "all"}, TWO, True) == Ended(Result("win", (1, 2)))
    assert said_of(boxes(3, 4, winner="nobody"), TWO, True) == Ended(Result("nobody", (), (3, 4)))
    for form in (boxes(3, 4), {"tap": "1"}):
        with pytest.raises(BadInput, match="won or lost"):
            said_of(form, TWO, True)


@pytest.mark.parametrize(
    ("form", "why"),
    [
        ({}, "tap who won"),
        ({"tap": "4"}, "tap who won"),
        (boxes(absent_1="yes"), "tap who won"),
        (boxes("81:70"), "Ana's score, '81:70', is not a whole number"),
        (boxes(81), "no score for Leo and Eva"),
        (places(2, 3, 3), "somebody must be first"),
        (places(1, 2), "no place for Eva"),
        (places(1, 2, 3) | boxes(9, 8, 7), "either places or scores"),
        (places(1, 2, 3, tap="2"), "the places give another result"),
        (boxes(absent_1="yes", tap="1"), "Ana cannot both win"),
    ],
)
def test_boxes_that_make_no_result_are_refused(form, why):
    with pytest.raises(BadInput, match=why):
        said_of(form, THREE)


@pytest.mark.parametrize(
    "form",
    [
        boxes(3, 2, 1),
        boxes(30, 20, 10),
        places(2, 1, 2),
        places(2, None, 1, absent_2="yes"),
        boxes(3, 2, 1, winner="lowest"),
        boxes(3, 3, 1, winner="2"),
        boxes(3, 2, 1, winner="draw"),
        boxes(3, None, 1, absent_2="yes", winner="lowest"),
    ],
)
def test_the_boxes_of_a_saved_result_give_it_again(start, form):
    event = start(seats=3, names="Ana\nLeo\nEva")
    event.result(1, **form)
    assert said_of(boxes_of(event.games[0].outcome), THREE) == said_of(form, THREE)


def test_places_are_shown_as_places_and_a_doubtful_entry_is_asked_about(start):
    event = start(seats=4, places="5 3 2 1")
    a, b, c, d = event.games[0].players
    assert "only the winner" in event.result(1, tap=1, sure="")["question"]
    assert f"they make {d} the winner" in event.result(1, sure="", **boxes(1, 2, 3, 4))["question"]
    assert not event.games[0].outcome
    said = event.result(1, sure="", **places(2, 1, 4, 3))["said"]
    assert said == f"Saved. Table 1: 1. {b}, 2. {a}, 3. {d}, 4. {c}."
    points = {row.name: row.points for row in event.folder.report().standings}
    assert points == {b: 5, a: 3, d: 2, c: 1}
    assert boxes_of(event.games[0].outcome) == places(2, 1, 4, 3)
    assert "Replace it" in event.result(1, tap=1, sure="")["question"]


def test_a_correction_says_when_the_named_winner_no_longer_has_the_best_score(start):
    event = start()
    event.result(1, **boxes(50, 50, winner="2"))
    for scores, is_said in [((55, 50), True), ((50, 55), False)]:
        question = event.result(1, sure="", **boxes(*scores, winner="2"))["question"]
        assert ("does not have the highest score" in question) == is_said


def test_a_result_is_replaced_or_taken_back_only_after_a_question(start):
    event = start()
    first, second = event.games[0].players
    assert event.result(1, tap=1, sure="")["said"] == f"Saved. Table 1: {first} won."
    assert "said" in event.result(1, tap=1, sure="")  # A second tap.
    question = event.result(1, tap=2, sure="")["question"]
    assert f"{first} won. Replace it with this one: {second} won?" in question
    assert "Take back" in event.result(1, "take-back", sure="")["question"]
    assert event.games[0].outcome.winners == (1,)
    event.result(1, **boxes(70, 81))
    assert ending(event.games[0].outcome) == f"{second} won, 70–81"
    assert event.result(1, "take-back")["said"] == "Table 1 has no result now."
    assert event.result(1, "take-back")["rule"] == "nothing-declared"


@pytest.mark.parametrize("sure", ["", "yes"])
def test_a_result_that_was_not_seen_stays_and_is_shown(start, sure):
    event = start()
    event.result(1, tap=1)
    old = event.games[0].stamp
    event.result(1, tap="draw")
    for request in (
        {"tap": 2, "seen": ""},
        {"tap": 2, "seen": old},
        {"do": "take-back", "seen": old},
    ):
        answer = event.result(1, sure=sure, **request)
        assert (answer["rule"], "a draw" in answer["refusal"]) == ("stale", True)
        assert event.games[0].stamp in answer["part"]
    assert event.games[0].outcome.kind == "draw"


def test_a_game_that_was_played_out_can_be_corrected(start):
    event = start(game="gardens")
    file = LogFile(event.games[0].log)
    match, choose = file.match, Random(1).choice
    match.advance()
    while not match.result:
        match.play(choose(match.legal_for(person_to_move(match.history))))
        match.advance()
    file.save()
    assert "Enter the right result" in event.result(1, "take-back")["refusal"]
    assert "said" in event.result(1, winner="draw", **boxes(1, 1))
    assert event.games[0].outcome.kind == "draw"


def test_a_result_for_a_table_that_was_paired_again_is_refused(start):
    event = start()
    old = code_of(event.games[0].name)
    event.do("pair-again")
    assert event.result(1, game=old, tap=1)["rule"] == "void"
    assert event.result(1, game="round-009-table-01", tap=1)["rule"] == "no-such-game"
    status, _url, page = fetch(event.url, {"do": "result", "game": old, "tap": 1})
    assert (status, "void" in text_of(page, "said")) == (400, True)
    assert not any(game.outcome for game in event.games)


def test_of_a_result_and_a_new_pairing_at_once_one_is_refused(start):
    event = start()
    with ThreadPoolExecutor(2) as pool:
        for _try in range(6):
            code, stamp = code_of(event.games[0].name), event.folder.journal().stamp
            forms = [{"do": "result", "game": code, "tap": 1}, {"do": "pair-again", "seen": stamp}]
            sent = [pool.submit(fetch, event.url, each | {"sure": "yes"}) for each in forms]
            is_saved, is_paired = (each.result()[0] == 200 for each in sent)
            assert is_saved == bool(event.games[0].outcome) != is_paired
            if is_saved:
                event.result(1, "take-back")


def test_a_level_tie_is_replayed_until_a_correction_makes_that_table_void(start, join):
    event = start(game="gardens", format="knockout")
    assert "They play again" in event.result(1, tap="draw")["said"]
    replay = event.games[-1]
    table = join(fetch(f"{event.url}/games/{code_of(replay.name)}")[1])
    assert (replay.replay, table.frame["is_void"]) == (1, False)
    event.result(1, tap=1)
    assert table.ask("note", text="Still here?") == "void"  # Even before the table has heard.
    assert not table.until(lambda frame: frame["is_void"])["legal"]
    event.result(1, tap="draw")
    assert table.until(lambda frame: not frame["is_void"])["legal"]


# Players.


def test_a_latecomer_gets_a_link_that_outlasts_a_new_name(start):
    event = start()
    event.do("enter", name="Zoe=exec:true")
    link = event.link_of("Zoe=exec:true")
    assert event.do("rename", name="Zoe=exec:true", to="Zoë") == "Zoe=exec:true is now called Zoë."
    assert (event.link_of("Zoë"), "Zoë" in event.terms.people) == (link, True)
    assert "Zoë" not in seated(event)
    assert 'name="name" value="Zoë"' in get(f"{event.url}/player?name=Zo%C3%AB")
    event.do("take-out", name="Zoë")
    assert fetch(link)[0] == 404


def test_a_change_can_pair_the_round_again(start):
    event = start()
    event.do("enter", name="Zoe")
    event.do("withdraw", name="Ana", again="yes")
    assert seated(event) == {"Leo", "Eva", "Max", "Zoe"}
    assert "You have withdrawn" in event.news_for("Ana")
    assert re.search(r"Ana</bdi> <span[^>]*>withdrawn", get(f"{event.url}/standings"))
    event.do("come-back", name="Ana")
    event.do("sit-out", name="Leo", round=1)
    assert seated(event) == {"Ana", "Eva", "Max", "Zoe"}
    assert "sitting out round 1" in event.news_for("Leo")
    event.do("take-out", name="Zoe")
    event.do("sit-in", name="Leo", round=1)
    assert seated(event) == {*event.terms.names} == {*FOUR.split()}


def test_a_later_round_is_sat_out_and_somebody_else_has_the_bye(start):
    event = start()
    event.do("sit-out", name="Ana", round=2)
    assert "You will sit out round 2" in event.news_for("Ana")
    event.finish_round()
    event.do("pair")
    [free] = {"Leo", "Eva", "Max"} - seated(event)
    assert "You have the bye in round 2" in event.news_for(free)


FORMS = {
    "pair": {},
    "pair-again": {},
    "seat": {"round": 1, "seat-1-1": "Ana", "seat-1-2": "Max"},
    "enter": {"name": "Zoe"},
    "take-out": {"name": "Ana"},
    "rename": {"name": "Ana", "to": "Anna"},
    "withdraw": {"name": "Ana"},
    "come-back": {"name": "Ana"},
    "sit-out": {"name": "Ana", "round": 2},
    "sit-in": {"name": "Ana", "round": 2},
    "adjust": {"rounds": 4, "was-rounds": 3},
}


def test_a_stale_request_an_unasked_one_or_a_strangers_changes_nothing(start):
    event = start()
    ana, before = event.link_of("Ana"), event.folder.journal()
    for do, form in FORMS.items():
        for seen in ("0-0", ""):
            assert event.send(do, seen=seen, **form)["rule"] == "stale"
        assert fetch(ana, {"do": do, "seen": before.stamp, "sure": "yes"} | form)[0] == 403
    for do in ("pair-again", "seat", "take-out", "withdraw"):
        assert event.send(do, sure="", **FORMS[do])["question"]
    assert event.send("enter", name="Zoe", again="yes", sure="")["question"]
    for page in ("players", "player?name=Leo", "event", "seating", "links", "results/x"):
        assert fetch(f"{ana}/{page}")[0] == 403
    assert event.folder.journal() is before


def test_a_request_that_cannot_be_granted_says_why(start):
    event = start()
    event.result(1, tap=1)
    before = event.folder.journal()
    for do, form, why in [
        ("pair", {}, "a result is missing"),
        ("pair-again", {}, "has begun at table 1"),
        ("seat", FORMS["seat"], "has begun at table 1"),
        ("seat", {"round": 1}, "at least one table"),
        ("enter", {"name": "Leo"}, "another entrant"),
        ("enter", {"name": " "}, "cannot be empty"),
        ("enter", {"name": "Zoe", "again": "yes"}, "has begun"),
        ("take-out", {"name": "Ana"}, "cannot be taken out"),
        ("rename", {"name": "Ana", "to": "Leo"}, "another entrant"),
        ("withdraw", {"name": "Anna"}, "no entrant is called"),
        ("sit-out", {"name": "Ana", "round": 1}, "paired already"),
        ("sit-out", {"name": "Ana", "round": "x"}, "not a whole number"),
        ("adjust", {"rounds": 5, "was-rounds": 4}, "somebody has changed that"),
        ("adjust", {"rounds": 9999, "was-rounds": 3}, "rounds"),
        ("adjust", {"playoff": 8, "was-playoff": 0}, "cannot qualify"),
        ("dance", {}, "cannot be done"),
    ]:
        assert why in event.send(do, **form)["refusal"], do
    assert event.folder.journal() is before


# Rounds.


def test_tables_by_hand_go_into_the_round_that_they_were_meant_for(start):
    event = start()
    event.do("seat", **FORMS["seat"])
    assert ("Ana", "Max") in [game.players for game in event.games]
    event.finish_round()
    tables = {"seat-2-1": "Leo", "seat-2-2": "Ana"}
    assert "Seat round 2 by hand" in get(f"{event.url}/seating")
    assert event.send("seat", round=1, **tables)["rule"] == "begun"
    assert event.do("seat", round=2, **tables) == "Round 2 is paired."
    assert ("Leo", "Ana") in [game.players for game in event.games]


def test_a_round_robin_takes_another_pass_and_no_tables_by_hand(start):
    event = start(format="round-robin")
    assert "6 rounds" in event.do("adjust", repeats=2, **{"was-repeats": 0})
    assert event.send("seat", **FORMS["seat"])["rule"] == "fixed-tables"
    assert "/seating" not in get(f"{event.url}/event")


def test_a_play_off_is_added_and_the_night_ends_with_a_winner_and_a_report(start):
    event = start(rounds=2)
    ana, was = event.link_of("Ana"), {"was-playoff": 0, "was-third_place": 0}
    event.do("adjust", rounds=1, **{"was-rounds": 2})
    assert "3 rounds" in event.do("adjust", playoff=4, third_place=1, **was)
    for _round in range(2):
        event.finish_round()
        event.do("pair")
    event.finish_round()
    winner, page = event.games[0].players[0], get(ana)
    assert text_of(page, "winner") == f"{winner} wins the tournament! Open the report"
    assert all(words in page for words in ("Semi-finals", "Third place", "for third place"))
    assert f"{winner} is the winner" in re.sub("<[^>]*>", "", get(f"{ana}/report"))


def test_the_points_are_shown_before_round_1_and_changed_later(start):
    event = start(is_paired=False, win=2, draw=1)
    assert "A win gives 2, a draw 1" in text_of(get(event.url), "scoring")
    event.do("pair")
    event.finish_round()
    was = re.search('name="was-points" value="(.*?)"', get(f"{event.url}/event"))[1]
    was = {"was-points": html.unescape(was)}
    assert "earlier rounds too" in event.do("points", win=3, draw=1, **was)
    assert event.folder.report().standings[0].points == 3
    assert event.send("points", win=4, **was)["rule"] == "stale"


def test_the_button_names_the_stage_that_it_pairs(start):
    event = start(rounds=1, playoff=4)
    for words in ("Next: Semi-finals", "Pair the final"):
        event.finish_round()
        assert words in text_of(get(event.url), "bar")
        event.do("pair")


def test_groups_are_ranked_apart(start):
    page = get(start(format="groups").link_of("Ana"))
    assert ("Group A" in page, "Group B" in page) == (True, True)


def test_only_the_round_that_was_asked_for_is_listed(start):
    event = start()
    event.finish_round()
    event.do("pair")
    for link in (event.url, event.link_of("Ana")):
        for query, round in (("?round=1", "001"), ("", "002"), ("?round=x", "002")):
            assert {*re.findall(r' id="round-(\d+)-table', get(link + query))} == {round}


def test_those_who_play_alone_see_no_report_before_the_end(install, monkeypatch, serve):
    install("games", picking="tests.eventcore.bots.games:Picking")
    monkeypatch.setenv("PYTHONPATH", f"{sys.path[0]}{os.pathsep}{ROOT}", prepend=os.pathsep)
    event = Event.start(serve().url, game="picking", seats=1, format="round-robin", names="A\nB")
    event.do("pair")
    assert "said" in event.result(1, tap="all")
    assert fetch(report := f"{event.link_of('B')}/report")[0] == 403
    assert "said" in event.result(2, tap="nobody")
    assert fetch(report)[0] == 200


def test_a_page_that_is_up_to_date_is_not_sent_again(start):
    event = start()
    edition = {"If-None-Match": re.search('data-edition=(".*?")', get(event.url))[1]}
    assert fetch(event.url, **edition)[0] == 304
    event.result(1, tap=1)
    assert fetch(event.url, **edition)[0] == 200
