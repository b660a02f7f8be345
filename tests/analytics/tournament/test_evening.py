"""All that goes wrong on the night."""

import gzip
import json
import shutil
from itertools import combinations
from pathlib import Path

import pytest

from eventcore.log.remarks import give_up
from replays import LogFile, read_logs
from tests.analytics.tournament.conftest import files, sets


@pytest.mark.parametrize(("edition", "buchholz"), [(2023, 6), (2026, 5.5), (None, 5.5)])
def test_a_bye_counts_in_the_tie_breaks_as_fide_has_it(swiss, edition, buchholz):
    swiss.set(tiebreak_rules=edition)
    for tables in (["BA", "CD"], ["CB", "AE"], ["EC", "DB"]):
        swiss.go_on()
        flags = [word for table in tables for word in ("--table", ",".join(table))]
        for game in swiss.go_on(*flags)["outstanding"]:
            swiss.run("result", game["log"], "1-0")
    report = swiss.go_on()
    assert (report["is_finished"], report["standings"][0]["name"]) == (True, "E")
    assert (swiss.column("buchholz")["E"], swiss.column("buchholz")["C"]) == (buchholz, 5)


def test_stats_has_the_same_standings_in_the_middle_of_a_round(swiss):
    swiss.play_round()
    swiss.set(entrants=[*"ABCDEFG"], points=[3, 1], tiebreaks=["wins", "buchholz-cut-1"])
    for game in swiss.go_on()["outstanding"]:
        [league] = json.loads(swiss.run("stats", "logs", "--json").out)["leagues"]
        assert league["standings"] == swiss.go_on("--status")["standings"]
        swiss.run("result", game["log"], "52-47")


def test_seven_sit_at_tables_of_four_and_three(evening):
    evening.set(format="swiss", rounds=2, entrants=[*"ABCDEFG"], seats=4, points=[3, 2, 1, 0])
    assert sorted(map(len, evening.tables())) == [3, 4]
    evening.go_on("--enter", typed="9-8-7-6\n9-9-7")
    assert sorted(evening.column("points").values()) == [0, 1, 1, 2, 2.5, 2.5, 3]
    assert len(json.loads(evening.run("stats", "logs", "--json").out)["leagues"]) == 1


def test_neither_a_no_show_nor_a_free_point_gets_the_bye(swiss):
    for game in swiss.go_on()["outstanding"]:
        swiss.run("result", game["log"], f"no-show:{game['players'][1]}")
    swiss.set(entrants=[*"ABCDEFG"])
    assert swiss.go_on()["pairings"][1]["byes"] in (["F"], ["G"])


def test_a_rematch_is_announced(swiss):
    swiss.set(entrants=[*"AB"]).play_round()
    assert "again" in " ".join(swiss.go_on()["notes"])


def test_a_late_entrant_plays_from_the_next_round_or_after_re_pairing(swiss):
    assert sets(swiss.tables()) == ["AB", "CD"]
    assert "F will play from the next round" in swiss.set(entrants=[*"ABCDEF"]).command().out
    before = files()
    assert sets(swiss.tables("--re-pair")) == ["AB", "CD", "EF"]
    assert all(files()[path].startswith(data) for path, data in before.items())
    assert set(swiss.column("points").values()) == {0}


def test_a_void_log_does_not_count_anywhere(swiss):
    void = swiss.go_on()["outstanding"][0]["log"]
    assert "EA" in swiss.tables("--table", "e, a")
    assert "round-001-2" in swiss.run("result", void, "1-0", status=2).err
    give_up((file := LogFile(void)).match.history, [1])
    file.save()
    assert json.loads(swiss.run("sql", "FROM results", "logs", "--json").out) == []


def test_nobody_plays_on_in_a_void_log(swiss):
    void = swiss.set(game="gardens", installed=None).go_on()["outstanding"][0]["log"]
    swiss.run("play", void, typed="quit")
    assert "Go on with" in swiss.run("play", typed="quit").out
    swiss.go_on("--re-pair")
    before = files()
    for command, *rest in (["play"], ["serve"], ["move", "1"], ["undo"], ["hint"]):
        assert "paired again, in" in swiss.run(command, void, *rest, typed="1", status=2).err
    assert files() == before
    assert "Go on with" not in swiss.run("play", typed="quit").out


@pytest.mark.posix
def test_a_void_log_is_known_through_a_link(swiss):
    Path("link.jsonl").symlink_to(swiss.go_on()["outstanding"][0]["log"])
    swiss.go_on("--re-pair")
    assert "paired again, in" in swiss.run("result", "link.jsonl", "A", status=2).err


@pytest.mark.posix
def test_a_void_log_is_known_in_a_round_that_was_moved_and_linked(swiss):
    log = Path(swiss.go_on()["outstanding"][0]["log"])
    log.parent.symlink_to(log.parent.rename("elsewhere").absolute())
    swiss.go_on("--re-pair")
    assert "paired again, in" in swiss.run("result", log, "A", status=2).err


def test_what_lies_in_a_void_folder_troubles_nobody(swiss):
    log = Path(swiss.go_on()["outstanding"][0]["log"])
    swiss.go_on("--re-pair")
    shutil.copy(log, log.with_stem("copy"))
    log.write_text("junk\n")
    assert swiss.go_on()["notes"] == []


@pytest.mark.parametrize(
    "name", ["table-1.jsonl", "table-09.jsonl", "table-01-2.jsonl", "fixed.jsonl.gz"]
)
def test_a_damaged_log_is_repaired_and_put_back(swiss, name):
    log = Path(swiss.go_on()["outstanding"][0]["log"])
    swiss.run("result", log, "A")
    log.write_bytes(log.read_bytes().replace(b'"winners":[1]', b'"winners":[2]'))
    assert "`eventcore repair`" in swiss.refusal()
    swiss.run("repair", log, "fixed.jsonl")
    swiss.run("result", "fixed.jsonl", "A")
    fixed, copy = Path("fixed.jsonl").read_bytes(), log.with_name(name)
    copy.write_bytes(gzip.compress(fixed) if name.endswith(".gz") else fixed)
    log.write_bytes(b"")
    assert "move it out" in swiss.refusal()
    log.unlink()
    [stray] = swiss.go_on()["notes"]
    assert stray.startswith(f"{copy} does not count")
    assert f"{name} does not count" in swiss.run("stats", "logs").err
    copy.unlink()
    log.write_bytes(fixed)
    assert (swiss.column("points")["A"], swiss.go_on()["notes"]) == (1, [])


@pytest.mark.parametrize("flags", [[], ["--enter"]])
def test_a_lost_log_is_named_and_one_not_yet_written_is_not(swiss, flags):
    first, last = (Path(game["log"]) for game in swiss.go_on()["outstanding"])
    last.unlink()  # With the journal's last line, as after an interruption.
    journal = Path("logs/tournament.journal")
    journal.write_bytes(journal.read_bytes()[:-1])
    assert swiss.go_on("--status")["notes"] == []
    assert "missing" not in swiss.command(*flags).err
    for log in (first, last):
        log.unlink()
        assert swiss.go_on("--status")["notes"][0].startswith(f"{log} is missing")
        assert f"Warning: {log} was missing" in swiss.command(*flags).err
    swiss.play_round()
    swiss.go_on()
    shutil.rmtree(first.parent)
    assert "2 logs were missing" in swiss.command(*flags).err


def test_a_lost_replay_is_named(evening):
    for game in evening.set(format="knockout", entrants=[*"ABCD"]).go_on()["outstanding"]:
        evening.run("result", game["log"], "draw")
    Path(replay := evening.go_on()["outstanding"][0]["log"]).unlink()
    assert f"{replay} was missing" in evening.command().err
    evening.play_round()
    assert evening.go_on()["round"] == 2
    Path(replay).unlink()
    assert f"{replay} was missing" in evening.command().err


def test_a_result_is_not_made_void_for_being_gzipped_or_lost(swiss):
    log = Path(swiss.go_on()["outstanding"][0]["log"])
    swiss.run("result", log, "1-0")
    (packed := log.with_suffix(".jsonl.gz")).write_bytes(gzip.compress(log.read_bytes()))
    log.unlink()
    assert "has begun" in swiss.refusal("--re-pair")
    packed.unlink()
    assert "round-001/table-01.jsonl is missing" in swiss.refusal("--re-pair")


def test_a_round_has_begun_though_its_folder_is_lost(evening):
    evening.set(entrants=[*"ABCD"]).play_round()
    shutil.rmtree(Path(evening.go_on()["outstanding"][0]["log"]).parent)
    assert len(evening.set(withdrawn=["A"]).tables()) == 2


def test_a_lost_log_is_named_though_another_stops_the_run(swiss):
    first, last = (Path(game["log"]) for game in swiss.go_on()["outstanding"])
    first.unlink()
    last.write_bytes(b"")
    assert "the file is empty" in swiss.refusal()
    last.unlink()
    assert f"2 logs were missing, such as {first}" in swiss.command().err


@pytest.mark.posix
def test_a_warning_is_given_once_and_spells_out_controls(swiss):
    log = Path(swiss.go_on()["outstanding"][0]["log"])
    shutil.copy(log, log.with_stem("x\x1b[31m"))
    assert "x\\x1b[31m.jsonl does not count" in swiss.run("stats", "logs").err
    Path("logs/tournament.journal").write_text("junk\n")
    assert swiss.run("result", log, "A").err.count("cannot be read") == 1


def test_an_old_name_in_a_results_file_is_warned_of(swiss):
    swiss.set(entrants=["Begona", *"BCD"]).play_round()
    swiss.set(renamed={"Begona": "Begoña"}).go_on()
    Path("a.csv").write_text("first,second,result\nBegona,B,1-0\n")
    assert "--same" in swiss.run("ratings", "logs", "a.csv").err


@pytest.mark.parametrize(("name", "typed"), [("O'Neil", "o’neil"), ("Łukasz", "lukasz")])
def test_a_name_is_known_as_a_phone_or_another_keyboard_types_it(swiss, name, typed):
    swiss.set(entrants=["A", name], rounds=1).play_round(lambda _players: typed)
    assert swiss.column("points")[name] == 1


def test_names_that_differ_only_by_an_accent_are_kept_apart(swiss):
    swiss.set(entrants=["Lukasz", "Łukasz", "José", "Josè"]).go_on()
    assert "could be José or Josè" in swiss.refusal("--table", "jose,lukasz")
    game = swiss.go_on("--table", "łukasz,lukasz")["outstanding"][0]
    assert game["players"] == ["Łukasz", "Lukasz"]
    swiss.run("result", game["log"], "lukasz")
    assert swiss.column("points")["Lukasz"] == 1


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("absent = { José = [2] }", "in double quotes"),
        ("absent = { Łukasz = [2] }", "in double quotes"),
        ("absent = { Ana Ruiz = [2] }", "in double quotes"),
        ("absent = { O'Neil = [2] }", "in double quotes"),
        ("name = Otoño", "in double quotes"),
        ("withdrawn = [“Ana”]", "straight quotes"),
        ('name = "Otoño”', "straight quotes"),
        ("seeded = True", "lower case"),
        ("seeded = yes", "true or false"),
        ("seeded = [True]", "true or false"),
        ("seeded = True # “x”", "true or false"),
        ("name = No Limit Night", "double quotes"),
        ('entrants = ["Ana «la roja»" "Leo"]', "comma or bracket"),
        ('entrants = ["Ana”, "Bea”]', "straight quotes"),
        ('entrants = ["Ana"\r\nrounds = 3', "comma or bracket"),
        ('entrants = ["O’Neil" "Bea"]', "comma or bracket"),
        ('absent = { "Ana" = [2] Leo = [3] }', "comma or bracket"),
        ('entrants = ["Ana”, "Bea"]', "straight quotes"),
        ("entrants = [‘Ana’]", "straight quotes"),
        (r'components = "C:\Users\box.toml"', "backslash twice"),
        (r'components = "C:\games\box.toml"', "backslash twice"),
    ],
)
def test_a_slip_in_the_file_comes_with_advice(swiss, line, advice):
    Path("t.toml").write_text(f'game = "Go"\r\n{line}\r\n', encoding="utf-8")
    assert advice in swiss.refusal()


def test_a_round_that_has_begun_is_not_paired_again(swiss):
    swiss.run("result", swiss.go_on()["outstanding"][0]["log"], "1-0")
    assert "A v B has begun" in swiss.set(entrants=[*"ABCDEF"]).refusal("--re-pair")


def test_sitting_out_withdrawing_and_coming_back(swiss):
    swiss.set(absent={"A": [2]}, rounds=4).play_round()
    assert sorted("".join(swiss.set(withdrawn=["B"]).tables())) in ([*"CD"], [*"CE"], [*"DE"])
    assert swiss.go_on()["pairings"][1]["absent"] == ["A"]
    swiss.play_round()
    [third] = swiss.set(withdrawn=[]).go_on()["pairings"][2:]
    assert {*third["byes"], *(n for game in third["games"] for n in game["players"])} == {*"ABCDE"}


@pytest.mark.parametrize("listed", ["A", "Ana"])
def test_a_corrected_name_keeps_its_games_in_every_command(swiss, listed):
    swiss.play_round()
    swiss.set(entrants=[listed, *"BCDE"], renamed={"A": "Ana"}).play_round()
    assert swiss.column("games")["Ana"] == 2
    names = swiss.run("sql", "SELECT name FROM seats", "logs", "--csv").out.split()
    assert (names.count("Ana"), names.count("A")) == (2, 0)


def test_a_correction_changes_the_standings_and_no_pairing(swiss):
    first = swiss.go_on()["outstanding"][0]["log"]
    swiss.play_round()
    tables = swiss.tables()
    swiss.run("result", first, "B")
    assert (swiss.tables(), swiss.column("points")["B"]) == (tables, 1)


def test_the_evening_can_end_early_but_not_before_the_round_in_play(swiss):
    swiss.play_round()
    swiss.play_round()
    assert "fewer than the 2 that are paired" in swiss.set(rounds=1).refusal()
    assert swiss.set(rounds=2).go_on()["is_finished"]


def test_another_round_after_the_last(swiss):
    swiss.set(rounds=1).play_round()
    assert swiss.go_on()["is_finished"]
    assert swiss.set(rounds=2).go_on()["round"] == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"entrants": [*"ABCD"]}, "E cannot be taken out"),
        ({"points": [3, 1, 0]}, "win = 3, draw = 1, loss = 0"),
        ({"groups": 2}, "groups was 1 and is 2"),
        ({"game": "Catan"}, 'game was "Carcassonne" and is "Catan"'),
        ({"renamed": {"A": "B"}}, "two entrants would be called 'B'"),
        ({"renamed": {"A": "B"}, "entrants": [*"BCDE"]}, "as another entrant is"),
    ],
)
def test_what_cannot_change_is_refused_in_plain_words(swiss, change, message):
    swiss.go_on()
    assert message in swiss.set(**change).refusal()


def test_status_changes_nothing(swiss):
    assert "not begun" in swiss.command("--status").out
    assert not Path("logs").exists()
    swiss.play_round()
    before = files()
    shown = swiss.set(entrants=[*"ABCDEF"]).command("--status").out
    assert "Table 1: A v B (A won)" in shown
    assert "The file has changes" in shown
    assert files() == before


def test_the_desk_takes_results_with_a_way_back(swiss):
    swiss.set(entrants=[*"ABCDEF"])
    typed = "B\nback\nA=52,B=47\nskip\n3-9 winner E\ntable 2\ndraw"
    assert swiss.go_on("--enter", typed=typed)["round"] == 2
    assert swiss.column("points") == {"A": 1, "E": 1, "C": 0.5, "D": 0.5, "B": 0, "F": 0}
    assert "line 2: 'Z' is neither" in swiss.command("--enter", typed="round 2\nZ", status=2).err
    assert swiss.go_on("--enter", typed="round 2\n1-0\n1-0\nquit")["round"] == 2


def test_a_game_that_is_not_installed_takes_only_results(swiss):
    log = swiss.go_on()["outstanding"][0]["log"]
    assert "awaits its result" in swiss.run("show", log).out
    for command in (["play"], ["hint"], ["review"], ["move", "x"], ["fork", "new.jsonl"]):
        assert "real table" in swiss.run(command[0], log, *command[1:], status=2).err
    swiss.run("verify", "logs")
    assert "installed = false" in swiss.set(installed=None).refusal()


@pytest.mark.parametrize("count", [4, 5])
def test_a_round_robin_takes_a_late_entrant_and_another_pass(evening, count):
    evening.set(entrants=[*"ABCDEF"[:count]]).play_round()
    evening.set(entrants=[*"ABCDEF"[: count + 1]]).play_round()
    evening.set(repeats=2)
    while evening.tables():
        evening.play_round()
    met = sets(each.names.values() for each in read_logs("logs"))
    assert met == sorted(sets(combinations("ABCDEF"[: count + 1], 2)) * 2)


@pytest.mark.parametrize(
    ("repeats", "rounds_played", "set_aside"),
    [(1, 1, ["A"]), (1, 2, []), (2, 2, ["A"]), (2, 3, [])],
    ids=["1 of 3", "2 of 3", "2 of 6", "exactly half"],
)
def test_who_leaves_a_round_robin_under_half_way_is_set_aside(
    evening, repeats, rounds_played, set_aside
):
    evening.set(entrants=[*"ABCD"], repeats=repeats)
    for _round in range(rounds_played):
        evening.play_round()
    evening.set(withdrawn=["A"])
    while evening.tables():
        evening.play_round()
    assert evening.go_on()["set_aside"] == set_aside
    assert evening.column("games")["B"] == (3 - len(set_aside)) * repeats


def test_a_knockout_gives_the_top_seeds_byes_and_replays_a_draw(evening):
    evening.set(format="knockout", entrants=[*"ABCDEF"], replays=1)
    assert evening.go_on()["pairings"][0]["byes"] == ["A", "B"]
    assert evening.tables() == ["DE", "CF"]
    evening.go_on("--enter", typed="draw\ndraw")
    assert evening.tables() == ["ED", "FC"]
    evening.go_on("--enter", typed="round 1 replay 1\nE\ndraw")
    assert sets(evening.tables()) == ["AE", "BC"]
    evening.play_round(max)
    evening.play_round(max)
    report = evening.go_on()
    assert report["is_finished"]
    assert [row["name"] for row in report["standings"][:2]] == ["E", "C"]
    assert "knockout takes no more" in evening.set(entrants=[*"ABCDEFG"]).refusal()


@pytest.mark.parametrize(
    "keys", [{"format": "knockout"}, {"format": "swiss", "rounds": 2, "seats": 4}]
)
def test_bots_play_a_knockout_and_tables_of_two_sizes(evening, keys):
    evening.set(game="gardens", installed=None, entrants=["bot:random"] * 7, **keys)
    report = evening.go_on()
    assert report["is_finished"]
    assert evening.go_on("--status")["standings"] == report["standings"]
    if "seats" in keys:
        assert set(evening.column("games").values()) == {8}


def test_a_higher_cap_goes_on_as_if_it_had_always_been(evening):
    test = {"elo0": 0, "elo1": 1, "model": "normalised"}
    evening.set(game="gardens", installed=None, entrants=["bot:random"] * 2, repeats=2, sprt=test)
    evening.go_on()
    raised = evening.set(repeats=5).go_on()
    whole = json.loads(evening.run("tournament", "t.toml", "whole", "--jobs", 1, "--json").out)
    assert (raised["played_now"], raised["duel"]) == (6, whole["duel"])
    assert raised["duel"]["model"] == "normalized"


def test_those_who_play_alone_are_ranked_by_score_on_the_same_seeds(evening):
    evening.set(entrants=[*"ABC"], seats=1, repeats=2)
    evening.go_on("--enter", typed="A=1\nB=9\nC=5")
    report = evening.go_on("--enter", typed="round 2\nA=1\nB=2\nC=7")
    assert [(row["name"], row["rank"]) for row in report["standings"]] == [
        ("C", 1),
        ("B", 2),
        ("A", 3),
    ]
    assert len({each.header.seed for each in read_logs("logs")}) == 2


def test_a_result_at_the_wrong_table_is_taken_back_in_a_later_run(swiss):
    swiss.go_on("--enter", typed="table 2\n1-0\nquit")
    assert swiss.go_on("--enter", typed="table 2\nnone")["round"] == 1
    assert swiss.tables("--re-pair") == ["AB", "CD"]


def test_the_others_play_on_when_one_of_four_is_missing(evening):
    evening.set(format="swiss", rounds=1, entrants=[*"ABCD"], seats=4, points=[5, 3, 2, 1])
    report = evening.go_on("--enter", typed="A=8, C=10, D=5 no-show:B")
    assert evening.column("points") == {"C": 5, "A": 3, "D": 2, "B": 0}
    [league] = json.loads(evening.run("stats", "logs", "--json").out)["leagues"]
    assert league["standings"] == report["standings"]


def test_a_new_name_is_known_at_the_desk_and_draws_no_warning(swiss):
    swiss.set(entrants=["Fermin", "Skip", "Kim Lee", "D"]).go_on()
    swiss.set(renamed={"Fermin": "Eva"}).go_on("--enter", typed="Skip\nback\nEva\nkim")
    assert (swiss.column("points")["Eva"], swiss.column("points")["Kim Lee"]) == (1, 1)
    swiss.set(renamed={"Fermin": "Eva", "Eva": "Fermín"}).play_round()
    assert not swiss.run("stats", "logs").err


def test_tables_by_hand_add_up_and_may_be_for_the_next_round(swiss):
    swiss.set(entrants=[*"ABCDEF"]).play_round()
    swiss.go_on("--table", "A,F")
    assert {"AF", "BE"} <= {*swiss.tables("--table", "B,E")}
    assert swiss.go_on()["round"] == 2


def test_a_game_that_was_played_after_all_stops_a_re_pairing(evening):
    log = evening.set(entrants=[*"ABCD"], absent={"A": 1}).go_on()["pairings"][0]["games"][0]["log"]
    evening.run("result", log, "A")
    assert "has begun" in evening.refusal("--re-pair")


def test_a_late_entrant_can_be_taken_out_until_they_are_paired_and_a_return_is_told(swiss):
    swiss.set(withdrawn=["A"]).go_on()
    assert "A and F will play" in swiss.set(withdrawn=[], entrants=[*"ABCDEF"]).command().out
    swiss.set(entrants=[*"ABCDE"]).go_on()
    assert "F" not in swiss.column("points")


def test_the_standings_stay_the_events_when_logs_are_gzipped_or_a_name_is_changed(swiss):
    swiss.set(points=[3, 0])
    for _round in range(2):
        swiss.play_round()
    standings = swiss.go_on()["standings"]
    for log in Path("logs/round-001").iterdir():
        log.with_suffix(".jsonl.gz").write_bytes(gzip.compress(log.read_bytes()))
        log.unlink()
    assert swiss.go_on()["standings"] == standings
    said = swiss.run("stats", "logs", "--json", "--same", "A=Al").out
    assert json.loads(said.replace('"Al"', '"A"'))["leagues"][0]["standings"] == standings
    Path("logs/round-001/table-02.jsonl.gz").unlink()
    assert "is missing" in swiss.command("--status").out
    assert (
        json.loads(swiss.run("stats", "logs", "--json").out)["leagues"][0]["standings"][0]["points"]
        == 6
    )


def test_two_evenings_with_one_file_are_different_games(swiss):
    swiss.play_round()
    Path("logs").rename("last-week")
    swiss.play_round(max)
    assert (
        swiss.run("sql", "SELECT count(*) AS n FROM results", "logs", "last-week", "--csv").out
        == "n\n4\n"
    )


def test_another_pass_does_not_set_aside_one_that_was_complete(evening):
    evening.set(entrants=[*"ABCD"])
    while evening.tables():
        evening.play_round()
    assert evening.set(repeats=3, withdrawn=["A"]).go_on()["set_aside"] == []


def test_a_knockout_says_when_a_correction_leaves_the_loser_in(evening):
    log = evening.set(format="knockout", entrants=[*"ABCD"]).go_on()["outstanding"][0]["log"]
    evening.play_round()
    evening.go_on()
    evening.run("result", log, "D")
    assert "A went on from round 1, but" in " ".join(evening.go_on()["notes"])
    assert sets(evening.tables("--re-pair")) == ["BD"]


def test_a_late_entrants_schedule_never_changes_because_folders_depend_on_it(evening):
    evening.set(entrants=[*"ABCD"]).play_round()
    evening.set(entrants=[*"ABCDE"])
    rounds = []
    while tables := evening.tables():
        rounds.append(" ".join(tables))
        evening.play_round()
    assert rounds == ["DC AB", "BD EA", "CA EB", "CE", "DE"]
