"""Every command and flag of each release's docs/cli.md."""

import re
import shlex
from pathlib import Path

import pytest

from tests.released.stored import FIRST, SECOND, cases

BOX = "--seed 1 --option coop=true --components tournaments/short.toml"
SET_UP = f"{BOX} --chance seeded --undo off --tag a=b"
FILTERS = (
    "--game gardens -p greedy --tag club=north --since 2020-01-01 --until 2100-01-01 --seats 2 "
    "--option coop=false --box 90ac60b2 --pool --strict --jobs 1"
)
# Each is run in order. What is not here is run by the tests beside these.
FIRST_CALLS = {
    "playing": [
        f"play gardens -p Ana -p Leo {SET_UP} --no-hints --log a.jsonl --pace 0",
        "play last",
        "recent -n 1",
        "games",
        "rules gardens --lang es",
        "components gardens",
        "--lang en --ascii -v --log-json show a.jsonl --at 0",
        "show 'simulation/gardens-0c4b37d5-000001-000004.jsonl.gz#3' --ascii --verbose --log-json",
        "--version",
    ],
    "stepping": [
        f"new gardens a.jsonl -p Ana -p Hal=bot:mcts,iterations=5 {SET_UP} --no-hints",
        "new gardens b.jsonl -p Ana -p Leo --seed 7",
        "move b.jsonl spin end",
        "undo b.jsonl --to 0",
        "redo b.jsonl",
        "hint b.jsonl",
        "note b.jsonl odd --at 1",
        *(
            f"result b.jsonl {result} --reason said"
            for who in ["Ana", "2"]
            for result in [who, f"win:{who}", f"no-show:{who}", f"resign:{who}", f"forfeit:{who}"]
        ),
        *(f"result b.jsonl {each} --reason said" for each in ["draw", "nobody", "1/2-1/2"]),
    ],
    "debugging": [
        "replay logs/safe-undo.jsonl --plain --undone --changes --at 1",
        "replay logs/safe-undo.jsonl --moves",
        "replay logs/safe-undo.jsonl --html a.html --review",
        "fork logs/gardens.jsonl a.jsonl --at 5 -p A -p B --seed 2 --chance manual --undo safe "
        "--tag a=b",
        "diff a.jsonl a.jsonl",
        "repro crash/crash.jsonl --line 64 --pytest test_a.py",
        f"fuzz gardens --games 1 --out found --seconds 1 -p Ana -p Leo {BOX}",
        "schema gardens",
    ],
    "analysing": [
        f"simulate gardens sims --games 1 -p bot:random -p bot:greedy {SET_UP} --gzip --jobs 1",
        f"stats logs {FILTERS}",
        f"ratings logs {FILTERS} --first-seat",
        f"report logs {FILTERS} --first-seat --html a.html --title Club",
        "sql --schema",
        "sql 'SELECT * FROM sowings' logs --csv --strict --jobs 1",
        "export logs --to tables --format csv --strict --jobs 1",
        "export logs --to packed --format parquet",
    ],
}
SECOND_CALLS = {
    "correcting": [
        "new gardens a.jsonl -p Ana -p Leo --set clouds=6 --chance manual",
        "move a.jsonl spin 'arrow drop' end --seat 1 --after 0 --as-played",
        "amend a.jsonl 2-3 'arrow cloud' 'cloud nw' --drop-rest --reason said --after 3",
        "redo a.jsonl --line 1 --reason said",
        "undo a.jsonl --seat 1 --after 3",
        "fork a.jsonl b.jsonl --set clouds=7 --option coop=false --components boxes/short.toml",
        "result b.jsonl Ana=52,Leo=47 --winner Leo",
        "share a.jsonl c.jsonl --seat 2",
        "diff a.jsonl a.jsonl --all",
    ],
    "analysing": [
        "simulate gardens sweep --vary clouds=1,2 --games 1 --jobs 1",
        "ratings sheets/club.csv --columns date=date --same Bea=Ana2",
        "report sheets/club.csv logs --site public",
    ],
}
CALLS = {FIRST: FIRST_CALLS, SECOND: SECOND_CALLS}


def flags_of(text):
    """Each spelling of each flag, with a value if it takes one."""
    options = text.partition("\nOptions:\n")[2]
    for short, long, value in re.findall(r"^  (?:(-\w), )?(--[\w-]+)( \S)?", options, re.MULTILINE):
        if long != "--help":
            yield f"{long}=1" if value else long
            if short:
                yield f"{short}1" if value else short


@pytest.mark.parametrize(("release", "count"), cases({FIRST: [30], SECOND: [33]}))
def test_every_command_takes_every_flag(run, count):
    page = Path("docs/cli.md").read_text(encoding="utf-8")
    commands = re.findall(r"^### (\w+)\n\n```text\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert len(commands) == count
    for command, text in commands:
        # Flags are parsed before help is shown, and their values only after.
        for asking in ("-h", "--help"):
            assert f"eventcore {command}" in run(command, *flags_of(text), asking).out


def test_completion_is_still_offered(run):
    assert {"--install-completion", "--show-completion"} <= {*run("--help").out.split()}


@pytest.mark.parametrize(("release", "job"), cases(CALLS))
def test_calls_succeed(run, release, job):
    for call in CALLS[release][job]:
        run(*shlex.split(call))


def test_exit_statuses(run):
    run("move", "logs/safe-undo.jsonl", "spin", status=1)
    run("diff", "logs/safe-undo.jsonl", "logs/gardens.jsonl", status=1)
    run("show", "missing.jsonl", status=2)
    run("show", "logs/gardens.jsonl", "--no-such-flag", "--help", status=2)


def test_repair_copies_the_sound_lines(run):
    sound = Path("logs/gardens.jsonl").read_bytes()
    Path("damaged.jsonl").write_bytes(sound + b"{garbled}\n")
    run("verify", "damaged.jsonl", status=1)
    run("repair", "damaged.jsonl", "mended.jsonl")
    assert Path("mended.jsonl").read_bytes() == sound
