import json
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from eventcore import BadInput, Match
from replays import read_log
from tests.conftest import ROOT
from tests.waiting import wait_until


def program(code, *arguments):
    return shlex.join([sys.executable, "-c", code, *map(str, arguments)])


def against(command):
    with Match.start("gardens", [f"Hal=exec:{command}", "bot:random"], seed="top-secret") as match:
        match.advance()
    return match.history


def running(mark):
    processes = psutil.process_iter(["cmdline"])
    return [each for each in processes if str(mark) in (each.info["cmdline"] or ())]


def survivors(mark):
    deadline = time.monotonic() + 10
    while running(mark) and time.monotonic() < deadline:
        time.sleep(0.02)
    return running(mark)


@pytest.mark.parametrize(("runner", "name"), [(sys.executable, "eager.py"), ("perl", "first.pl")])
def test_the_examples_play_a_whole_game(runner, name):
    if not shutil.which(runner):
        pytest.skip(f"{runner} is not installed")
    history = against(shlex.join([runner, str(ROOT / "examples" / "bots" / name)]))
    assert history.result
    assert not history.declared


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (program("raise SystemExit(3)"), "crashed with exit status 3"),
        pytest.param(
            program("import os; os.kill(os.getpid(), 9)"),
            "crashed with signal 9",
            marks=pytest.mark.posix,
        ),
        ("seconds=0.3,startup=0," + program("import time; time.sleep(99)"), "no answer in 0.3 s"),
        (program("while True: print(end='x' * 9999)"), "flooded"),
        (program("import sys\nwhile True: sys.stderr.write('x' * 9999)"), "flooded"),
        (program("print('hello')"), "its answer was not"),
        (program('print(\'{"move": "end"}\')'), "illegal move 'end'"),
        (program('print(\'{"move": "fly"}\')'), "illegal move 'fly'"),
        ("/no/such/program", "could not be started"),
    ],
    ids=lambda value: value[-24:],
)
def test_misbehaving_is_a_forfeit_with_its_reason(command, reason):
    declared = against(command).declared
    assert (declared.cause, declared.seat, declared.winners) == ("forfeit", 1, (2,))
    assert reason in declared.reason


EAGER = shlex.join([sys.executable, str(ROOT / "examples" / "bots" / "eager.py")])


def shell(script):
    return shlex.join(["sh", "-c", script])


@pytest.mark.posix
def test_start_up_has_its_own_allowance():
    slow = shell(f"sleep 1; exec {EAGER}")
    assert not against(f"seconds=0.5,{slow}").declared
    for limits in ("seconds=0.2,startup=0.1", "startup=0.1, seconds=0.2"):
        reason = against(f"{limits},{slow}").declared.reason
        assert reason == "it gave no answer in 0.2 s, after 0.1 s to start"


@pytest.mark.posix
def test_the_allowance_is_for_the_first_answer_only():
    stalls = shell("""read -r _; read -r _; echo '{"move": "spin"}'; sleep 99""")
    assert against(f"seconds=0.2,startup=99,{stalls}").declared.reason.endswith("in 0.2 s")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("startup=-1,true", "startup"),
        ("startup=soon,true", "startup"),
        ("startup=1,startup=2,true", "given twice"),
        ("seconds=1,startup=2", "no command"),
    ],
)
def test_a_wrong_limit_is_refused(text, error):
    with pytest.raises(BadInput, match=error):
        against(text)


@pytest.mark.parametrize(
    ("status", "reason"), [(1, "it crashed with exit status 1"), (0, "it exited without answering")]
)
@pytest.mark.posix
def test_an_exit_is_seen_though_a_child_keeps_the_output_open(status, reason):
    assert against(shell(f"sleep 300 & exit {status}")).declared.reason == reason


@pytest.mark.posix
def test_an_exit_is_seen_though_a_child_that_cannot_be_found_keeps_the_output_open(tmp_path):
    code = (
        "import subprocess, sys, pathlib\n"
        "child = subprocess.Popen(['/bin/sleep', '30'], start_new_session=True, env={})\n"
        "pathlib.Path(sys.argv[1]).write_text(str(child.pid))\n"
        "sys.exit(1)"
    )
    history = against(f"seconds=60,{program(code, tmp_path / 'pid')}")
    child = psutil.Process(int((tmp_path / "pid").read_text()))
    assert child.status() != psutil.STATUS_ZOMBIE
    child.kill()
    assert history.declared.reason == "it crashed with exit status 1"


@pytest.mark.posix
def test_a_launcher_may_leave_the_game_to_its_child():
    assert not against(shell(f"exec 3<&0; {EAGER} <&3 &")).declared


SPAWNS = """
import os, subprocess, sys
sleep = [sys.executable, "-c", "import time; time.sleep(99)", sys.argv[1]]
subprocess.Popen(sleep, start_new_session=True)
subprocess.Popen(sleep, env={"SYSTEMROOT": os.environ.get("SYSTEMROOT", "")})
open(sys.argv[1], "w").close()
if sys.argv[2] == "answers": print("oops", flush=True)
subprocess.run(sleep)
"""


def test_no_process_is_left_behind(tmp_path):
    assert against(program(SPAWNS, tmp_path / "mark", "answers")).declared
    assert not survivors(tmp_path / "mark")


def test_not_even_if_eventcore_is_killed(eventcore, tmp_path):
    mark = tmp_path / "mark"
    bots = ["-p", f"exec:{program(SPAWNS, mark, 'stalls')}", "-p", "bot:random"]
    with subprocess.Popen([*eventcore, "new", "gardens", tmp_path / "a.jsonl", *bots]) as process:
        try:
            wait_until(lambda: mark.exists() or process.poll() is not None)
        finally:
            process.kill()
    assert mark.exists()
    assert not survivors(mark)


def test_it_hears_neither_the_seed_nor_the_log_and_its_command_is_never_stored(run):
    spy = program(
        "import json, os, sys; heard = [input(), input(), dict(os.environ)]\n"
        "json.dump(heard, open('heard.json', 'w')); print('{\"move\": \"spin\"}')"
    )
    run(
        "new",
        "gardens",
        "secret.jsonl",
        "-p",
        f"Hal=exec:{spy}",
        "-p",
        "Ana",
        "--seed",
        "top-secret",
    )
    heard = Path("heard.json").read_text()
    assert "top-secret" not in heard
    assert "secret.jsonl" not in heard
    start, turn = map(json.loads, json.loads(heard)[:2])
    assert (start["type"], start["seat"], turn["legal"]) == ("start", 1, ["spin"])
    assert "heard" not in Path("secret.jsonl").read_text()


def test_resuming_takes_the_command_again(run):
    hal = f"Hal=exec:{shlex.join([sys.executable, str(ROOT / 'examples/bots/eager.py')])}"
    run("new", "gardens", "a.jsonl", "-p", "Ana", "-p", hal, "--seed", 7)
    assert "-p Hal=exec:COMMAND" in run("move", "a.jsonl", "spin", status=2).err
    run("move", "a.jsonl", "spin", "end", "-p", hal)
    assert any(move.how == "bot" for move in read_log("a.jsonl").moves)
