"""Logs as they arrive by mail and chat."""

import gzip
import json
import time
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from eventcore import BadInput
from replays import DamagedLog, read_log, read_logs
from tests.logs import GOLDEN, forge, lines_of, make_log, texts
from tests.strategies import JSON, places_in

CLEAN = (GOLDEN / "gardens.jsonl").read_bytes()
LINES = CLEAN.splitlines(keepends=True)


def rewritten(**how):
    lines = [dict(reversed(json.loads(line).items())) for line in LINES]
    return "".join(json.dumps(line, **how) + "\n" for line in lines).encode()


def read(tmp_path, data):
    (tmp_path / "a.jsonl").write_bytes(data)
    return read_log(tmp_path / "a.jsonl")


HARMLESS = {
    "CRLF": CLEAN.replace(b"\n", b"\r\n"),
    "a BOM": b"\xef\xbb\xbf" + CLEAN,
    "blank lines": b"\n" + CLEAN.replace(b"\n", b"\n \n\n"),
    "trailing spaces": CLEAN.replace(b"\n", b" \t\n"),
    "no final newline": CLEAN[:-1],
    "reordered keys": rewritten(ensure_ascii=False),
    "escaped accents": rewritten(ensure_ascii=True),
    "gzip": gzip.compress(CLEAN),
    "all of them": gzip.compress(b"\xef\xbb\xbf" + rewritten().replace(b"\n", b" \r\n\r\n")[:-5]),
}


@pytest.mark.parametrize("change", HARMLESS)
def test_it_reads_as_the_clean_file_does(tmp_path, change):
    clean, found = read(tmp_path, CLEAN), read(tmp_path, HARMLESS[change])
    assert (found.header, found.records) == (clean.header, clean.records)


REFUSED = {
    "UTF-16": CLEAN.decode().encode("utf-16"),
    "not UTF-8": CLEAN.replace("ñ".encode(), b"\xf1"),
    "bare carriage return": CLEAN.replace(b"\n", b"\r"),
    "quoted as in a mail": b"".join(b"> " + line for line in LINES),
    "code fence": b"```json\n" + CLEAN + b"```\n",
    "spread over several lines": rewritten(indent=1),
    "zip archive": b"PK\3\4" + CLEAN,
    "gzip file is cut short": gzip.compress(CLEAN)[:-200],
    "the file is empty": b"",
    "not a log's header": b"".join(LINES[1:]),
    "limit of 1 MiB": LINES[0] + b"x" * 3_000_000,
    "nested too deeply": LINES[0] + b"[" * 100_000 + b"\n",
    "limit of 32": LINES[0] + b'{"a":' * 40 + b"1" + b"}" * 40 + b"\n",
    "100 times its size": gzip.compress(LINES[0] + (b" " * 9_999 + b"\n") * 10_000),
    "limit of 1,000,000 lines": LINES[0] + b"\n" * 1_100_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_anything_else_is_refused_quickly_with_its_cause(tmp_path, cause):
    began = time.process_time()
    with pytest.raises(DamagedLog, match=cause):
        read(tmp_path, REFUSED[cause])
    assert time.process_time() - began < 10


@pytest.mark.parametrize(
    "lines",
    [
        [*LINES[:4], LINES[4].replace(b'"seat":1', b'"seat":2'), *LINES[5:]],
        [*LINES[:4], *LINES[5:]],
        [*LINES[:4], LINES[5], LINES[4], *LINES[6:]],
        [*LINES[:4], *LINES[3:]],
        [*LINES[:4], LINES[4][:50] + b"\n", *LINES[5:]],
    ],
    ids=["changed", "dropped", "reordered", "repeated", "cut"],
)
def test_a_bad_line_is_reported_with_its_number(tmp_path, lines):
    with pytest.raises(DamagedLog, match=": line 5: "):
        read(tmp_path, b"".join(lines))


@pytest.mark.parametrize(
    ("place", "change", "message"),
    [
        (0, {"format": 2}, "line 1: the log has format 2"),
        (0, {"game": "os"}, "line 1: no game called 'os' is installed"),
        (3, {"extra": 1}, "line 4: .*unknown field `extra`"),
        (3, {"events": [{"_type": "flew"}]}, "line 4: .*'flew'"),
        (3, {"_type": "chat"}, "line 4: .*'chat'"),
        (3, {"time": 1.5}, "line 4: .*not a whole one"),
        (3, {"n": 9}, "line 4: move 9 cannot follow move 2"),
    ],
)
def test_nothing_unknown_is_skipped(tmp_path, place, change, message):
    lines = lines_of(GOLDEN / "gardens.jsonl")
    lines[place] |= change
    forge(tmp_path / "a.jsonl", lines)
    with pytest.raises(DamagedLog, match=message):
        read_log(tmp_path / "a.jsonl")


def test_logs_concatenate_and_damage_costs_only_its_game(run):
    last = make_log("last.jsonl", "ed-and-wolf")
    damaged = CLEAN.replace(b'"n":7', b'"n":8')
    Path("all.jsonl").write_bytes(CLEAN[:-1] + damaged + Path("last.jsonl").read_bytes())
    assert read_log("all.jsonl#1").result
    assert texts(read_log("all.jsonl#3")) == texts(last.history)
    report = run("verify", "all.jsonl", status=1).out
    assert f"all.jsonl#2: line {len(LINES) + 7}: damaged file" in report
    assert "2 of 3 games are sound" in report
    assert "holds several games" in run("show", "all.jsonl", status=2).err
    assert "read-only" in run("move", "all.jsonl#3", "end", status=2).err


@settings(max_examples=300)
@given(st.integers(0, 4_000), st.integers(0, 300), st.binary(max_size=10))
def test_changed_bytes_never_change_a_move_unnoticed(tmp_path_factory, start, length, junk):
    clean, path = b"".join(LINES[:15]), tmp_path_factory.getbasetemp() / "fuzzed.jsonl"
    path.write_bytes(clean[:start] + junk + clean[start + length :])
    with suppress(BadInput):
        for history in read_logs(path):
            assert (
                history.records
                == read_log(GOLDEN / "gardens.jsonl").records[: len(history.records)]
            )


COMMANDS = [
    ["show"],
    ["show", "--json"],
    ["replay", "--changes", "--undone"],
    ["replay", "--json", "--legal"],
    ["replay", "--html", "a.html"],
    ["verify"],
    ["repro"],
    ["undo"],
]


@pytest.mark.parametrize("name", ["manual.jsonl", "fork.jsonl"])
@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_no_forged_log_is_taken_for_a_bug(run, name, data):
    lines = lines_of(GOLDEN / name)
    places = [p for p in places_in(data.draw(st.sampled_from(lines))) if p[1] != "_type"]
    holder, key = data.draw(st.sampled_from(places))
    holder[key] = data.draw(st.integers(0, 30) | JSON if key not in ("at", "hash") else st.text())
    forge("a.jsonl", lines)
    for command, *flags in COMMANDS:
        assert "is a bug" not in run(command, "a.jsonl", *flags, status=None).err
