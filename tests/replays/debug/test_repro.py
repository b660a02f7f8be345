"""From a crash or a note to a regression test."""

import runpy
from pathlib import Path

import pytest

from eventcore import Crashed, Match
from eventcore.games.gardens import Gardens
from eventcore.games.gardens.rules.events import Spun
from replays import read_log
from tests import planted
from tests.logs import forge, lines_of, texts

MANUAL = ["--chance", "manual", "-p", "Ana", "-p", "Leo"]
THIRD_CLOUD = [*["spin", "arrow cloud", "cloud nw", "end"] * 2, "spin", "arrow cloud", "cloud nw"]
NASTY = "\"\"\"'''\\\n); raise SystemExit(\x1b[31m[bold]{x}"


def run_test(path):
    [test] = [value for name, value in runpy.run_path(path).items() if name.startswith("test_")]
    test()


@pytest.fixture
def crashed(run, install):
    install("games", **planted.ENTRY_POINTS)
    typed = "\n".join(THIRD_CLOUD)
    return run("play", "full-sky", "--log", "a.jsonl", *MANUAL, typed=typed, status=1)


def test_a_crash_is_recorded_and_the_player_can_go_on(run, crashed):
    assert "Please send a.jsonl" in crashed.err
    crash = read_log("a.jsonl").records[-1]
    assert (crash.stage, crash.move) == ("rules", "cloud nw")
    assert crash.frames[-1].file == "eventcore/games/gardens/rules/rules.py"
    assert {"engine", "rules", "python"} <= {*crash.versions}
    run("move", "a.jsonl", "cloud se")
    assert texts(read_log("a.jsonl"))[-1] == "cloud se"


def test_a_crash_record_has_no_home_path_and_no_local_variable():
    match, password = Match.start("gardens", ["Ana", "Leo"]), "hunter2"
    with pytest.raises(Crashed), match.watching("drawing"):
        raise OSError(f"{Path.home()}/a, /home/ana/b, C:\\Users\\Leo\\c")
    record = repr(match.history.records[-1])
    assert match.history.records[-1].message == "~/a, ~/b, ~\\c"
    assert password not in record
    assert str(Path(__file__).parent) not in record


def test_repro_exits_1_until_the_bug_is_gone_and_so_does_its_test(run, crashed, monkeypatch):
    report = run("repro", "a.jsonl", "--pytest", "test_it.py", status=1).out
    assert "a crash in move 11 'cloud nw'" in report
    assert "Traceback" in report
    with pytest.raises(Crashed):
        run_test("test_it.py")
    monkeypatch.delattr(planted.FullSky, "legal")
    assert "It no longer happens" in run("repro", "a.jsonl").out
    run_test("test_it.py")


def test_repro_exits_125_when_the_position_cannot_be_reached(run, crashed, monkeypatch):
    decide = Gardens.decide
    monkeypatch.setattr(
        planted.FullSky,
        "decide",
        lambda game, state, move: [Spun(2)] if str(move) == "spin" else decide(game, state, move),
    )
    assert "position cannot be reached" in run("repro", "a.jsonl", status=125).out


def test_repro_exits_125_without_the_game(run, crashed):
    lines = lines_of("a.jsonl")
    lines[0]["game"] = "unheard-of"
    forge("b.jsonl", lines)
    assert "no game called" in run("repro", "b.jsonl", status=125).out


def test_a_broken_invariant_is_told_apart(run, monkeypatch):
    run("new", "gardens", "a.jsonl", *MANUAL)
    run("move", "a.jsonl", "spin", "arrow cloud")
    broken = lambda _game, state: iter(["no clouds"] * (state.phase == "cloud"))  # noqa: E731
    monkeypatch.setattr(Gardens, "broken_invariants", broken)
    assert "broken invariant at move 2" in run("verify", "a.jsonl", status=1).out
    run("repro", "a.jsonl", status=1)


def test_a_bots_crash_is_reproduced(run, install):
    install("bots", clumsy="tests.planted:Clumsy")
    run("new", "gardens", "a.jsonl", "-p", "bot:clumsy", "-p", "bot:clumsy", "--seed", 1, status=1)
    assert read_log("a.jsonl").records[-1].stage == "bot"
    run("repro", "a.jsonl", "--pytest", "test_it.py", status=1)
    with pytest.raises(Crashed, match="StopIteration"):
        run_test("test_it.py")


def test_a_fault_in_the_drawing_is_recorded_once_and_play_goes_on(run, monkeypatch):
    monkeypatch.setattr(Gardens, "draw", lambda *_arguments: 1 / 0)
    run("play", "gardens", "--log", "a.jsonl", *MANUAL, typed="spin\narrow drop\nend")
    assert [line["_type"] for line in lines_of("a.jsonl")[1:]] == ["crash", "move", "move", "move"]
    run("repro", "a.jsonl", "--pytest", "test_it.py", status=1)
    with pytest.raises(Crashed, match="ZeroDivisionError"):
        run_test("test_it.py")


def test_a_notes_test_fails_until_it_is_filled_in_and_its_text_stays_text(run):
    box = run("components", "gardens").out.replace("clouds = 8", "clouds = 1")
    Path("box.toml").write_text(box)
    set_up = ["--chance", "manual", "-p", NASTY, "-p", "Leo", "--components", "box.toml"]
    run("new", "gardens", "a.jsonl", *set_up)
    run("move", "a.jsonl", *THIRD_CLOUD[:3])
    run("note", "a.jsonl", NASTY)
    Path("box.toml").unlink()
    assert "\x1b" not in run("repro", "a.jsonl", "--pytest", "test_it.py").out
    assert runpy.run_path("test_it.py")["NOTE"] == NASTY
    with pytest.raises(AssertionError):
        run_test("test_it.py")
    test = Path("test_it.py")
    test.write_text(test.read_text().replace("EXPECTED = None", "EXPECTED = RECORDED"))
    run_test("test_it.py")


def test_a_board_of_the_wrong_type_is_reproduced(run, monkeypatch):
    monkeypatch.setattr(Gardens, "draw", lambda *_arguments: "a board")
    run("play", "gardens", "--log", "a.jsonl")
    assert "`draw` must return a rich.text.Text" in run("repro", "a.jsonl", status=1).out
