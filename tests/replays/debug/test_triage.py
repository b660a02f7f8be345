"""Many logs, grouped by cause."""

import gzip
import json
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from msgspec.structs import replace

from eventcore import Crashed, Match
from eventcore.games.ed_and_wolf import EdAndWolf
from eventcore.games.gardens import Gardens
from eventcore.games.gardens.rules.events import Sowed, Walked
from eventcore.log.records import Crash, Frame
from replays import read_log, write_log
from replays.debug.causes import of_crash
from tests.logs import forge, lines_of, make_log, play_randomly
from tests.replays.debug.test_oddities import change, last, refuse, walk_further
from tests.replays.debug.test_repro import NASTY, run_test

BROKEN = {"cloud", "sow"}
DECIDE = Gardens.decide


def buggy(game, state, move):
    """Two bugs in one function, with one type of error. Their messages differ between games."""
    if "cloud" in BROKEN and str(move).startswith("cloud"):
        raise ValueError(f"no sky for {move} in seat {state.seat}")
    if "sow" in BROKEN and str(move) == "sow":
        raise ValueError(f"no soil in {state.sun}")
    return DECIDE(game, state, move)


def crash_log(path, seed, game="gardens"):
    match = Match.start(game, ["Ana", "Leo"], seed=str(seed))
    with suppress(Crashed):
        play_randomly(match, seed=seed)
    write_log(path, match.history)
    return match.history


def broken(monkeypatch, *moves):
    monkeypatch.setattr(f"{__name__}.BROKEN", {*moves})
    monkeypatch.setattr(Gardens, "decide", buggy)


@pytest.fixture
def inbox(run, monkeypatch):
    make_log("in/sound.jsonl", moves=2)
    for move, seeds in {"cloud": (1, 2, 3, 4), "sow": (1, 2)}.items():
        broken(monkeypatch, move)
        for seed in seeds:
            crash_log(f"in/{move}{seed}.jsonl", seed)
    broken(monkeypatch, "cloud", "sow")


def findings(run, *arguments, status=1):
    return json.loads(run("repro", *arguments, "--json", status=status).out)["findings"]


def test_a_pasted_log_is_sent_to_repair(run):
    make_log("in/sound.jsonl", moves=2)
    assert "repair" not in run("repro", "in").out
    Path("in/pasted.jsonl").write_text("Hello!\n> " + Path("in/sound.jsonl").read_text())
    assert "`eventcore repair`" in run("repro", "in", status=None).out


def test_two_bugs_in_one_function_are_two_causes_and_a_fix_ends_one(run, inbox, monkeypatch):
    found = findings(run, "in")
    assert [(each["kind"], each["status"]) for each in found] == [("crash", "recurs")] * 2
    assert sorted(each["summary"].split()[4] for each in found) == ["sky", "soil"]
    broken(monkeypatch, "cloud")
    assert {each["status"]: each["logs"] for each in findings(run, "in")}["gone"]
    broken(monkeypatch)
    [gone] = findings(run, "in", status=0)
    assert (gone["status"], len(gone["logs"])) == ("gone", 6)
    shortest = min(gone["logs"], key=lambda path: len(read_log(path).moves))
    assert gone["shortest"] == shortest


@pytest.mark.parametrize("is_fixed", [False, True])
def test_a_crash_is_the_same_in_a_version_whose_lines_had_moved(run, monkeypatch, is_fixed):
    broken(monkeypatch, "cloud")
    for seed in (1, 2):
        crash_log(f"{seed}.jsonl", seed)
    lines = lines_of("2.jsonl")
    lines[-1]["versions"]["engine"] = "0.9"
    lines[-1]["frames"][-1]["line"] += 40
    forge("2.jsonl", lines)
    broken(monkeypatch, *[] if is_fixed else ["cloud"])
    [found] = findings(run, ".", status=0 if is_fixed else 1)
    assert (len(found["logs"]), found["versions"]["engine"][0]) == (2, "0.9")


def test_a_library_or_a_comprehension_is_not_blamed():
    def crash(*frames):
        frames = tuple(Frame(file, 1, function) for file, function in frames)
        fields = {"move": None, "error": "IndexError", "message": "", "versions": {}}
        return of_crash(Crash(at="", stage="rules", frames=frames, time=0, **fields))

    ours = ("war/rules.py", "deal")
    assert crash(ours, ("war/rules.py", "<listcomp>"), ("random.py", "choice")) == crash(ours)


@pytest.mark.parametrize(
    ("kind", "how", "told"), [(Walked, walk_further, "walked.steps"), (Sowed, refuse, "too-dry")]
)
def test_one_change_of_rules_is_one_divergence(run, monkeypatch, kind, how, told):
    for seed in "1234":
        make_log(f"{seed}.jsonl", moves=200, seed=seed)
    change(monkeypatch, "decide", kind, how)
    [found] = findings(run, ".")
    assert (found["kind"], len(found["logs"]), found["status"]) == ("divergence", 4, "recurs")
    assert told in found["summary"]


def test_notes_on_like_moves_are_one_cause_until_the_move_changes(run, monkeypatch):
    for seed, text in enumerate([NASTY, "too soon"]):
        match = Match.start("gardens", ["Ana", "Leo"], seed=str(seed + 1))
        while not any(move.move == "sow" for move in match.history.moves):
            play_randomly(match, len(match.history.moves) + 1, seed=len(match.history.moves))
        match.note(text, last(match.history, Sowed).n)
        write_log(f"{seed}.jsonl", match.history)
    [found] = findings(run, ".", status=0)
    assert (found["status"], found["notes"]) == ("unknown", [NASTY, "too soon"])
    assert "\x1b" not in run("repro", ".").out
    change(monkeypatch, "decide", Sowed, lambda event: replace(event, drops=0))
    assert [(f["kind"], f["status"]) for f in findings(run, ".", status=0)] == [("note", "gone")]


def test_bad_logs_stop_nothing_and_workers_agree_with_one_core(run, inbox, monkeypatch):
    whole = Path("in/cloud1.jsonl").read_bytes()
    Path("in/cut.jsonl").write_bytes(whole[:-40])
    Path("in/empty.jsonl").touch()
    Path("in/half.jsonl.gz").write_bytes(gzip.compress(whole)[:200])
    Path("in/gone.jsonl").symlink_to("nowhere")
    alone = findings(run, "in", "--jobs", 1)
    assert sum(len(each["logs"]) for each in alone if each["kind"] == "damaged") == 4
    monkeypatch.setattr("cli.commands.bugs.many_logs.LINES_IN_A_BATCH", 1)
    assert findings(run, "in", "--jobs", 2) == alone
    verdict = json.loads(run("verify", "in", "--json", "--jobs", 2, status=1).out)
    assert verdict["games"] == 11
    assert {"log": "in/empty.jsonl", "line": 1, "kind": "damaged file"}.items() <= next(
        each for each in verdict["failures"] if "empty" in each["log"]
    ).items()


@pytest.mark.parametrize(
    ("fate", "told"),
    [
        (lambda: time.sleep(5), "did not end in time"),
        (lambda: os.kill(os.getpid(), signal.SIGKILL), "signal 9"),
        (lambda: sys.exit(3), "exit status 3"),
    ],
    ids=["hang", "kill", "exit"],
)
@pytest.mark.parametrize("jobs", [1, 2])
def test_rules_that_hang_or_kill_their_process_cost_one_log(run, monkeypatch, fate, told, jobs):
    for name, game in {"a": "gardens", "b": "ed-and-wolf", "c": "gardens"}.items():
        make_log(f"{name}.jsonl", game, moves=4)
    monkeypatch.setattr(EdAndWolf, "decide", lambda *_arguments: fate())
    flags = "--jobs", jobs, "--timeout", 0.5 if "time" in told else 10
    [found] = findings(run, ".", "--pytest", "out", *flags)
    assert (found["kind"], found["logs"], found["test"]) == ("crash", ["b.jsonl"], None)
    assert told in found["summary"]
    assert "2 of 3 games are sound" in run("verify", ".", *flags, status=1).out


def test_logs_that_this_version_cannot_read_do_not_pass(run):
    for name in "ab":
        make_log(f"{name}.jsonl", moves=2)
    lines = lines_of("b.jsonl")
    lines[1]["events"][0]["_type"] = "renamed"
    forge("b.jsonl", lines)
    assert "Unreadable: " in run("repro", ".", status=125).out


def test_a_pasted_log_is_one_log_and_other_files_are_mentioned(run):
    make_log("a.jsonl", moves=2)
    header, rest = Path("a.jsonl").read_text().split("\n", 1)
    Path("pasted.jsonl").write_text(header.replace(',"seed"', ',\n"seed"') + "\n" + rest)
    Path("mail.txt").write_text("Hello")
    said = run("repro", ".")
    assert "Logs: 2," in said.out
    assert "mail.txt" in said.err


def test_a_note_after_a_draw_is_also_about_the_move_before_the_draw(run, monkeypatch):
    run("new", "gardens", "a.jsonl", "-p", "Ana", "-p", "Leo", "--seed", 1)
    run("move", "a.jsonl", "spin")
    run("note", "a.jsonl", "I may not spin")
    monkeypatch.setattr("replays.debug.shrink.PATIENCE", 50)
    [found] = findings(run, "a.jsonl", "--pytest", "out", status=0)
    with pytest.raises(AssertionError, match="I may not spin"):
        run_test(found["test"])
    change(monkeypatch, "decide", type(read_log("a.jsonl").moves[0].events[0]), refuse)
    run_test(found["test"])


def test_a_cause_gets_its_test_even_if_shrinking_meets_a_fatal_move(run, monkeypatch):
    broken(monkeypatch, "cloud")
    crash_log("in/a.jsonl", 1)
    monkeypatch.setattr("cli.commands.bugs.triage.shrink_case", lambda *_arguments: os._exit(1))
    [found] = findings(run, "in", "--pytest", "out")
    with pytest.raises(Crashed, match="no sky"):
        run_test(found["test"])


def test_each_cause_gets_a_short_test_that_is_never_overwritten(run, inbox, monkeypatch):
    monkeypatch.setattr("replays.debug.shrink.PATIENCE", 50)
    tests = {f["summary"].split()[4]: f["test"] for f in findings(run, "in", "--pytest", "out")}
    assert [len(read_log(log).moves) < 9 for log in Path("out").glob("*.jsonl")] == [True] * 2
    Path(tests["sky"]).write_text(edited := Path(tests["sky"]).read_text() + "# Mine.\n")
    run("repro", "in", "--pytest", "out", status=1)
    assert Path(tests["sky"]).read_text() == edited
    broken(monkeypatch, "sow")
    run_test(tests["sky"])
    with pytest.raises(Crashed, match="no soil"):
        run_test(tests["soil"])


def test_an_unfinished_games_secrets_wait_for_all(run, examples, monkeypatch):
    from kuhn_poker import KuhnPoker

    decide = KuhnPoker.decide
    leaky = lambda game, state, move: (  # noqa: E731
        {}["the king"] if game.to_move(state) else decide(game, state, move)
    )
    monkeypatch.setattr(KuhnPoker, "decide", leaky)
    for seed in (1, 2):
        crash_log(f"in/{seed}.jsonl", seed, "kuhn-poker")
    said = run("repro", "in", "--pytest", "out", status=1).out + str(findings(run, "in"))
    assert "KeyError" in said
    assert "king" not in said
    assert not Path("out").exists()
    assert "the king" in run("repro", "in", "--all", status=1).out


@pytest.mark.parametrize("cut", [lambda end: end[:30], lambda end: end[:30] + b"\n", lambda _: b""])
def test_a_log_that_has_lost_its_crash_exits_125(run, monkeypatch, cut):
    broken(monkeypatch, "cloud")
    crash_log("a.jsonl", 1)
    *lines, end = Path("a.jsonl").read_bytes().splitlines(keepends=True)
    Path("b.jsonl").write_bytes(b"".join(lines) + cut(end))
    assert "ask for the whole file" in run("repro", "b.jsonl", status=125).out


def test_a_side_that_has_lost_its_note_exits_125(run, examples):
    make_log("a.jsonl", "kuhn-poker", moves=2)
    run("note", "a.jsonl", "odd")
    run("share", "a.jsonl", "b.jsonl")
    assert "ask for the host's log" in run("repro", "b.jsonl", status=125).out


def test_a_seats_report_leads_to_its_own_note_in_the_hosts_log(run, examples):
    make_log("host.jsonl", "kuhn-poker", moves=2)
    run("note", "host.jsonl", "mine", "--seat", 2)
    run("note", "host.jsonl", "theirs", "--seat", 1)
    run("share", "host.jsonl", "report.jsonl", "--seat", 2)
    assert "give the host's log" in run("repro", "report.jsonl", status=125).out
    for logs in (["report.jsonl", "host.jsonl"], ["host.jsonl", "report.jsonl"]):
        assert "Line 4 has a note on move 2: mine" in run("repro", *logs, "--all").out


@pytest.mark.parametrize("game", ["kuhn-poker", "gardens"])
@pytest.mark.parametrize("report", ["a.jsonl", "z.jsonl"])
def test_a_seats_report_and_its_hosts_log_are_one_log(run, examples, game, report):
    for log in ("host.jsonl", "other.log"):
        make_log(log, game, moves=2)
        run("note", log, f"odd in {log}", "--seat", 2)
    run("share", "host.jsonl", report, "--seat", 2)
    run("share", "other.log", "stray.jsonl", "--seat", 2)
    Path("other.log").unlink()
    found = findings(run, ".", status=0)
    assert sorted(log for each in found for log in each["logs"]) == ["host.jsonl", "stray.jsonl"]
    assert [each["reports"] for each in found if "host.jsonl" in each["logs"]] == [[report]]
    said = run("repro", ".").out
    assert "Logs: 2," in said
    assert ("odd in" in said) == (game == "gardens")
    run("repro", report, "host.jsonl", "--all", "--pytest", "out")
    assert len([*Path("out").glob("test_*.py")]) == 1


def test_nobody_is_told_to_ask_for_a_hosts_log_that_is_there(run, examples):
    make_log("host.jsonl", "kuhn-poker", moves=2)
    run("note", "host.jsonl", "odd", "--seat", 1)
    run("share", "host.jsonl", "side.jsonl", "--seat", 2)
    [found] = findings(run, ".", status=0)
    assert (found["logs"], found["reports"]) == (["host.jsonl"], ["side.jsonl"])


def test_the_debugger_stops_before_the_move_and_again_where_it_fails(run, monkeypatch):
    broken(monkeypatch, "cloud")
    crash = crash_log("a.jsonl", 1).records[-1]
    typed = "p str(move), state.phase\ncontinue\nwhere\nquit\n"
    said = run("repro", "a.jsonl", "--debug", typed=typed, status=1).out
    before, after = said.split("(Pdb) ", 2)[1:]
    assert before == f"{crash.move, 'cloud'}\n"
    assert "buggy()\n-> raise ValueError" in after
    stepped = run("repro", "a.jsonl", "--debug", typed="step\nquit\n", status=1).out
    assert "games/gardens" in stepped.split("(Pdb) ")[1]
