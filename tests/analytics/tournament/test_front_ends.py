"""The file, the desk, a prompt and a page, all at one tournament."""

import json
import threading
from pathlib import Path

import pytest
from msgspec.structs import replace

from analytics.run.workers import workers
from analytics.tournament import requests
from analytics.tournament.requests import Refused
from cli import saved
from cli.terminal.tournament import desk
from eventcore import BadInput, Result
from eventcore.play.reported import Ended, GaveUp, TakenBack
from replays import read_log
from replays.live import ANYBODY, LiveGame
from tests.analytics.tournament.conftest import Typist, files, sets

TABLE = "round-001/table-01.jsonl"
FIRST, DRAW = Ended(Result("win", (1,))), Ended(Result("draw"))


def refused(runner, asked):
    before = files()
    with pytest.raises(Refused) as refusal:
        runner.grant(asked)
    assert files() == before
    return refusal.value


@pytest.fixture
def attend(evening, monkeypatch):
    def attend(*lines):
        typist = Typist(lines)
        monkeypatch.setattr(desk, "open_prompt", lambda: typist)
        return evening.command("--enter").err, typist.labels

    return attend


# Stale requests.


@pytest.mark.parametrize("typed", ["B", "none"])
def test_the_desk_shows_a_result_that_came_meanwhile_before_it_replaces_it(swiss, attend, typed):
    def elsewhere():
        swiss.page().grant(requests.Record(TABLE, FIRST))

    said, labels = attend(elsewhere, typed, "quit")
    assert "had not seen: A won" in said
    assert labels == ["Table 1, A v B> ", "Table 1, A v B (A won)> "]
    assert swiss.column("points")["A"] == 1
    said, _labels = attend("table 1", "B", "quit")
    assert "Before, it was: A won." in said
    assert swiss.column("points")["B"] == 1


def test_the_desk_follows_a_round_that_was_paired_again(swiss, attend):
    def elsewhere():
        with workers(1) as pool:
            swiss.page().run(pool, requests.PairAgain(by_hand=(("A", "E"),)))

    said, labels = attend(elsewhere, "A", "E", "quit")
    assert "this table is void" in said
    assert labels[1] == "Table 1, A v E> "
    assert (swiss.column("games")["A"], swiss.column("points")["E"]) == (1, 1)


def test_the_desk_goes_back_to_an_earlier_round(swiss, attend):
    swiss.play_round()
    attend("round 1", "table 1", "draw", "round 3", "quit")
    assert swiss.column("points")["B"] == 0.5


@pytest.mark.parametrize(
    "said",
    [
        FIRST,
        Ended(Result("win", (1,), (5, 0)), 2),
        GaveUp((2,), "no-show"),
        GaveUp((1,), "resignation"),
    ],
)
def test_a_second_tap_changes_nothing_and_any_other_stale_result_is_refused(swiss, said):
    swiss.go_on()
    page, asked = swiss.page(), requests.Record(TABLE, said, seen="")
    assert len(page.grant(asked)) == 1
    before = files()
    assert (page.grant(asked), files()) == ([], before)
    for other in (DRAW, TakenBack(), GaveUp((1, 2), "no-show")):
        assert refused(page, replace(asked, said=other)).rule == "stale"
    seen = page.folder.game(TABLE).stamp
    page.grant(requests.Record(TABLE, TakenBack(), seen=seen))
    assert "taken back" in str(refused(page, replace(asked, seen=seen)))


@pytest.mark.parametrize(
    "asked", [requests.Pair(), requests.PairAgain(), requests.Withdraw("A"), requests.Enter("F")]
)
def test_a_request_from_before_a_pairing_is_refused(swiss, asked):
    swiss.go_on()
    seen = (page := swiss.page()).folder.journal().stamp
    swiss.go_on("--re-pair")
    assert refused(page, replace(asked, seen=seen)).rule == "stale"
    page.grant(replace(asked, seen=page.folder.journal().stamp))


def test_tables_by_hand_land_only_in_the_round_that_they_were_meant_for(swiss):
    swiss.go_on()
    by_hand = (("A", "E"),)
    assert refused(swiss.page(), requests.PairAgain(by_hand=by_hand, round=2)).rule == "stale"
    swiss.play_round()
    assert refused(swiss.page(), requests.PairAgain(by_hand=by_hand, round=1)).rule == "begun"
    swiss.page().grant(requests.PairAgain(by_hand=by_hand, round=2))
    assert "AE" in swiss.tables()


def test_two_who_change_one_key_do_not_undo_each_other(swiss):
    swiss.go_on()
    seen = (page := swiss.page()).folder.journal().terms.adjustable
    page.grant(requests.Adjust(seen, replace(seen, rounds=5)))
    assert refused(page, requests.Adjust(seen, replace(seen, rounds=4))).rule == "stale"
    page.grant(requests.Adjust(seen, replace(seen, playoff=2)))
    assert swiss.go_on()["rounds"] == 6
    with pytest.raises(BadInput):
        page.grant(requests.Adjust(seen, replace(seen, tiebreak_rules=1999)))
    assert swiss.go_on()["rounds"] == 6


def test_of_a_result_and_a_pairing_again_at_once_one_is_refused(swiss):
    swiss.go_on()

    def attempt(asked):
        runner = swiss.page()
        together.wait()
        try:
            runner.grant(asked)
            granted.append(asked)
        except Refused:
            pass

    for _try in range(25):
        log = Path(swiss.go_on()["outstanding"][0]["log"]).relative_to("logs").as_posix()
        together, granted = threading.Barrier(2), []
        both = requests.Record(log, FIRST, seen=""), requests.PairAgain()
        threads = [threading.Thread(target=attempt, args=[asked]) for asked in both]
        [thread.start() for thread in threads]
        [thread.join() for thread in threads]
        assert len(granted) == 1
        if granted == [both[0]]:
            swiss.page().grant(requests.Record(log, TakenBack()))


def test_an_open_prompt_says_that_its_table_is_void(swiss):
    log = swiss.set(game="gardens", installed=None).go_on()["outstanding"][0]["log"]
    with LiveGame(saved.open_to_play(log)) as live:
        swiss.go_on("--re-pair")
        before = files()
        with pytest.raises(BadInput, match="this table is void"):
            live.play(ANYBODY, "spin")
    assert files() == before


def test_a_game_with_a_move_in_it_is_not_paired_again(swiss):
    log = swiss.set(game="gardens", installed=None).go_on()["outstanding"][1]["log"]
    swiss.run("move", log, "spin")
    assert "C v D has begun at table 2" in swiss.refusal("--re-pair")


def test_a_game_that_was_played_out_is_corrected_but_has_nothing_to_take_back(swiss):
    log = swiss.set(game="gardens", installed=None).go_on()["outstanding"][0]["log"]
    assert "no result to take back" in swiss.run("result", log, "none", status=2).err
    while not read_log(log).result:
        swiss.run("play", log, typed="1\n" * 50, status=None)
    assert "played to its end" in swiss.run("result", log, "none", status=2).err
    assert "Before, it was" in swiss.run("result", log, "draw").out
    assert swiss.column("points")["A"] == 0.5


@pytest.mark.parametrize(
    "keys", [{}, {"seed": "fixed"}, {"seats": 1, "format": None, "rounds": None}]
)
def test_a_deleted_log_is_dealt_anew_each_time(swiss, keys):
    log, headers = Path(swiss.set(**keys).go_on()["outstanding"][0]["log"]), []
    for _time in range(3):
        headers.append(read_log(log).header)
        log.unlink()
        assert "begins anew" in swiss.command().err
    assert len({each.seed for each in headers}) == len({each.id for each in headers}) == 3


# Results from a pipe.


@pytest.mark.parametrize("again", ["1-0\n0-1", "1-0\ndraw", "table 1\n1-0"])
def test_lines_that_name_no_round_do_not_fill_the_next(swiss, again):
    assert swiss.go_on("--enter", typed="1-0\n0-1")["round"] == 2
    before = files()
    assert "must begin with the round" in swiss.command("--enter", typed=again, status=2).err
    assert files() == before
    assert swiss.go_on("--enter", typed=" Round 2\r\n\r\n1-0\n0-1")["round"] == 3


def test_lines_that_name_no_round_do_not_fill_the_next_tables(swiss):
    swiss.go_on("--enter", typed="1-0")
    assert "must begin with the round" in swiss.command("--enter", typed="1-0", status=2).err
    assert "Round 1, table 2:" in swiss.command("--enter", typed="table 2\n1-0").err


@pytest.mark.parametrize("given_up", ["resign:B", "no-show:B", "forfeit:A,B"])
def test_giving_up_a_cooperative_game_can_be_sent_again(evening, given_up):
    evening.set(game="gardens", installed=None, options={"coop": True}, entrants=[*"AB"])
    for _time in range(2):
        assert evening.go_on("--enter", typed=f"round 1\n{given_up}")["is_finished"]


def test_lines_that_name_their_round_can_be_sent_again_whatever_was_saved(swiss):
    swiss.run("result", swiss.go_on()["outstanding"][0]["log"], "52-47")
    for _time in range(2):
        report = swiss.go_on("--enter", typed="round 1\n52-47\nno-show:C")
        assert (report["round"], len(report["outstanding"])) == (2, 2)
    assert swiss.column("wins") == {"A": 1, "D": 1, "E": 0, "B": 0, "C": 0}


def test_lines_that_name_their_round_replace_a_result_only_after_none(swiss):
    swiss.play_round()
    assert "A won" in swiss.command("--enter", typed="ronda 1\ntable 1\nB", status=2).err
    swiss.go_on("--enter", typed="round 1\nnone\nback\nB")
    assert swiss.column("points")["B"] == 1
    assert "not been paired" in swiss.command("--enter", typed="round 3\n1-0", status=2).err


def test_a_slip_in_one_line_enters_none_so_the_mended_lines_land_right(swiss):
    swiss.go_on()
    before = files()
    assert "None of the results" in swiss.command("--enter", typed="0-1\n1-9-0", status=2).err
    assert files() == before
    swiss.go_on("--enter", typed="0-1\ndraw\nback\nnone\nback\n1-0")
    assert {name for name, wins in swiss.column("wins").items() if wins} == {"B", "C"}


def test_a_pipe_names_a_replay(evening):
    evening.set(format="knockout", entrants=[*"AB"])
    for lines in ("round 1\ndraw", "round 1\ndraw", "round 1 replay 1\ndraw"):
        report = evening.go_on("--enter", typed=lines)
    assert [game["kind"] for game in report["pairings"][0]["games"]] == ["draw", "draw", None]


# The file, beside changes that it knows nothing of.


def test_what_a_page_changed_outlives_edits_of_the_file(swiss):
    swiss.set(withdrawn=["E"]).go_on()
    page = swiss.page()
    keys = page.folder.journal().terms.adjustable
    for asked in (
        requests.Enter(" Zoe "),
        requests.Rename("A", "Ana"),
        requests.Withdraw("B"),
        requests.ComeBack("E"),
        requests.SitOut("C", 2),
        requests.Adjust(keys, replace(keys, rounds=4)),
    ):
        page.grant(asked)
    assert "file has changes" not in swiss.notes()
    swiss.play_round()
    report = swiss.set(entrants=[*"ABCDEF"], points={"win": 3}, absent={"D": [2]}).go_on()
    assert (report["rounds"], report["withdrawn"]) == (4, ["B"])
    assert report["pairings"][1]["absent"] == ["C", "D"]
    playing = [name for game in report["outstanding"] for name in game["players"]]
    assert sorted(playing) == ["Ana", "E", "F", "Zoe"]
    assert swiss.column("points")["Ana"] == 3


def test_the_file_may_catch_up_with_a_page_and_name_whom_it_added(swiss):
    swiss.go_on()
    for asked in (requests.Enter("Zoe"), requests.Enter("Yan"), requests.Rename("A", "Ana")):
        swiss.page().grant(asked)
    report = swiss.set(entrants=["Ana", *"BCDE", "Zoe"], withdrawn=["Yan"]).go_on()
    assert (len(report["standings"]), report["withdrawn"]) == (7, ["Yan"])
    assert "'A' is an earlier name of Ana" in swiss.set(entrants=["Ana", *"ABCDE"]).refusal()


def test_a_rename_in_the_file_is_not_done_again_after_a_page_undid_it(swiss):
    swiss.go_on()
    swiss.set(renamed={"A": "Ana"}).go_on()
    swiss.page().grant(requests.Rename("Ana", "A"))
    swiss.set(rounds=4).go_on()
    assert "A" in swiss.column("points")


def test_a_new_order_in_the_file_seeds_a_round_that_is_paired_again(swiss):
    swiss.go_on()
    assert sets(swiss.set(entrants=[*"EDCBA"]).tables("--re-pair")) == ["BC", "DE"]


def test_a_renamed_external_bot_keeps_its_command(evening):
    evening.set(game="gardens", installed=None, entrants=["Hal=exec:false", "A", "B"]).go_on()
    evening.page().grant(requests.Rename("Hal", "Sal"))
    assert evening.play_out()["is_finished"]
    assert "no longer the same" in evening.set(entrants=["Hal=exec:true", "A", "B"]).refusal()


@pytest.mark.parametrize(
    ("asked", "rule"),
    [
        (requests.Enter("B"), "name-taken"),
        (requests.Enter("A"), "name-taken"),
        (requests.Rename("B", "A"), "name-taken"),
        (requests.Withdraw("A"), "no-such-entrant"),
        (requests.TakeOut("B"), "paired"),
        (requests.SitOut("B", 1), "paired"),
        (requests.PairAgain(by_hand=(("B", "Z"),)), "no-such-entrant"),
        (requests.PairAgain(by_hand=(("B", "C"), ("D", "B"))), "seated-twice"),
        (requests.PairAgain(by_hand=(("B", "C", "D"),)), "table-size"),
        (requests.PairAgain((requests.Withdraw("B"),), (("B", "C"),)), "away"),
        (requests.Record("round-001/table-03.jsonl", DRAW), "no-such-game"),
        (requests.Record("../logs/round-001/table-01.jsonl", DRAW), "no-such-game"),
    ],
    ids=str,
)
def test_an_impossible_request_is_refused_by_its_rule(swiss, asked, rule):
    swiss.go_on()
    swiss.page().grant(requests.Rename("A", "Ana"))
    assert refused(swiss.page(), asked).rule == rule


def test_a_name_from_a_page_is_a_person_whatever_it_looks_like(swiss):
    swiss.set(game="gardens", installed=None).go_on()
    swiss.page().grant(requests.Enter("x=exec:false"))
    assert "x=exec:false" in swiss.page().folder.journal().terms.people


def test_the_folder_alone_is_enough_once_it_has_begun(swiss):
    assert "Give a file and a folder" in swiss.run("tournament", "t.toml", status=2).err
    swiss.go_on()
    Path("t.toml").unlink()
    said = swiss.run("tournament", "logs", "--enter", "--json", typed="A\nC").out
    assert json.loads(said)["round"] == 2


def test_a_folder_of_a_later_format_asks_for_an_update(swiss):
    swiss.go_on()
    Path("logs/tournament.json").write_text('{"format": 4}')
    assert "update to open it" in swiss.refusal()


def test_win_draw_loss_and_bye_have_their_own_points(swiss):
    swiss.set(points={"win": 3, "draw": 1, "loss": 0, "bye": 2}).go_on(
        "--enter", typed="A\ndraw\nquit"
    )
    assert swiss.column("points") == {"A": 3, "E": 2, "C": 1, "D": 1, "B": 0}


def test_a_lost_or_damaged_journal_is_named(swiss):
    swiss.go_on()
    with (journal := Path("logs/tournament.journal")).open("a") as file:
        file.write("junk\n")
    assert "tournament.journal cannot be read at line 3" in swiss.refusal()
    journal.unlink()
    assert "tournament.journal is missing" in swiss.refusal()


@pytest.mark.parametrize("gap", ["", "# table 2 is still playing"])
def test_a_gap_in_piped_lines_moves_no_result_to_another_table(swiss, gap):
    swiss.set(entrants=[*"ABCDEF"]).go_on()
    said = swiss.command("--enter", typed=f"round 1\n1-0\n{gap}\n0-1", status=2).err
    assert "write `skip`" in said
    assert set(swiss.column("games").values()) == {0}
    assert swiss.go_on("--enter", typed=f"round 1\n\n1-0\n{gap}\n0-1\ndraw\n\n")["round"] == 2


def test_one_nil_is_a_score_where_scores_break_ties(evening):
    evening.set(entrants=[*"ABCD"], tiebreaks=["score-difference", "score"])
    log = evening.go_on()["outstanding"][1]["log"]
    evening.go_on("--enter", typed="1-0\nquit")
    evening.run("result", log, "0-1")
    assert evening.column("score") == {"A": 1, "C": 1, "B": 0, "D": 0}
    evening.run("result", log, "4-2")
    assert evening.column("score_difference") == {"B": 2, "A": 1, "D": -1, "C": -2}
    assert evening.ranking() == "BADC"
