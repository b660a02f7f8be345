import json
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from eventcore import Match
from replays import read_log
from tests.conftest import ROOT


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
        (program("import os; os.kill(os.getpid(), 9)"), "crashed with signal 9"),
        ("seconds=0.3," + program("import time; time.sleep(99)"), "no answer in 0.3 s"),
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


SPAWNS = """
import subprocess, sys
sleep = [sys.executable, "-c", "import time; time.sleep(99)", sys.argv[1]]
subprocess.Popen(sleep, start_new_session=True)
subprocess.Popen(sleep, env={})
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
        while not mark.exists() and process.poll() is None:
            time.sleep(0.05)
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
