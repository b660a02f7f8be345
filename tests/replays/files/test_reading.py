"""Logs as they arrive by mail and chat."""

import gzip
import json
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from eventcore import BadInput, Match
from replays import DamagedLog, LogFile, read_log, read_logs, write_log
from replays.files import splitting
from replays.files.address import Address
from replays.files.reader import read_games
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
    "not UTF-8": CLEAN.replace("ñ".encode(), b"\xf1"),
    "zip archive": b"PK\3\4" + CLEAN,
    "gzip file is cut short": gzip.compress(CLEAN)[:-200],
    "the file is empty": b"",
    "the header is cut short": LINES[0][:100],
    "the header was changed": CLEAN.replace(b'"hints":true', b'"hints":false'),
    "not a whole record in JSON": LINES[0] + b"Good game!\n",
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
    ("limit", "reached", "line"),
    [
        ("MAX_LINE_BYTES", len(LINES[0]), 1),
        ("MAX_GAME_LINES", len(LINES), len(LINES)),
        ("MAX_GAME_BYTES", len(CLEAN), len(LINES)),
    ],
)
def test_each_game_may_reach_a_limit_but_not_pass_it(tmp_path, monkeypatch, limit, reached, line):
    (tmp_path / "two.jsonl").write_bytes(CLEAN * 2)
    monkeypatch.setattr(splitting, limit, reached)
    assert len([*read_logs(tmp_path / "two.jsonl")]) == 2
    monkeypatch.setattr(splitting, limit, reached - 1)
    with pytest.raises(DamagedLog, match=f": line {line}: .*limit"):
        read(tmp_path, CLEAN)


def test_a_last_line_that_is_cut_but_ended_is_damage_rather_than_torn(tmp_path):
    with pytest.raises(DamagedLog, match=": line 5: "):
        read(tmp_path, b"".join(LINES[:4]) + LINES[4][:50] + b"\n")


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


@pytest.mark.parametrize("place", [0, 3])
def test_events_that_do_not_fit_the_position_are_damage_at_their_line(tmp_path, place):
    lines = lines_of(GOLDEN / "gardens.jsonl")
    taken = {"_type": "piece-taken", "seat": 1, "piece": "tree"}
    lines[place]["events" if place else "setup"] += [taken] * 5
    forge(tmp_path / "a.jsonl", lines)
    with pytest.raises(DamagedLog, match=f"line {place + 1}: its events do not fit") as refused:
        read_log(tmp_path / "a.jsonl")
    assert refused.value.has_sound_part == bool(place)
    for reader in (lambda path: [*read_logs(path)], LogFile):
        with pytest.raises(DamagedLog):
            reader(tmp_path / "a.jsonl")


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


@pytest.mark.parametrize("lost", [1, 2, 4])
def test_a_game_that_lost_its_header_is_not_blamed_on_the_game_before_it(run, lost):
    records = make_log("first.jsonl", moves=10_000).history.records
    Path("all.jsonl").write_bytes(Path("first.jsonl").read_bytes() + b"".join(LINES[lost:]))
    assert read_log("all.jsonl#1").records == records
    with pytest.raises(DamagedLog, match=f"#2: line {len(records) + 2}: it is not a log's header"):
        read_log("all.jsonl#2")


def test_a_move_that_lost_the_undo_before_it_is_damage_to_its_own_game(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(CLEAN + LINES[-2])
    with pytest.raises(DamagedLog, match=f"a.jsonl: line {len(LINES) + 1}: "):
        read_log(tmp_path / "a.jsonl")


@pytest.mark.parametrize("second", [rewritten(), b"\xef\xbb\xbf" + CLEAN], ids=["reordered", "BOM"])
def test_a_reformatted_game_is_found_after_another(tmp_path, second):
    (tmp_path / "a.jsonl").write_bytes(CLEAN + second)
    first, second = read_logs(tmp_path / "a.jsonl")
    assert first.records == second.records


def test_a_damaged_header_still_starts_a_game_of_its_own(run):
    Path("all.jsonl").write_bytes(CLEAN + CLEAN.replace(b'"header"', b'"haeder"'))
    assert read_log("all.jsonl#1").result
    with pytest.raises(DamagedLog, match="#2: "):
        read_log("all.jsonl#2")


def test_a_line_of_chat_above_the_header_is_named_rather_than_counted_as_a_game(tmp_path):
    with pytest.raises(DamagedLog, match=r"a\.jsonl: line 1: ") as refused:
        read(tmp_path, b"Here it is:\n" + CLEAN)
    assert not refused.value.has_sound_part
    assert [each.address.number for each in read_games(Address(tmp_path / "a.jsonl"))] == [None]


def test_a_header_that_is_damaged_and_glued_to_the_game_before_takes_no_move_from_it(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(CLEAN[:-1] + b"###" + CLEAN[9:])
    assert read_log(f"{tmp_path}/a.jsonl#1").records == sound_records()


@pytest.mark.parametrize(
    ("newer", "advice"),
    [({"rules": 9}, "update the game gardens"), ({"engine": "99.0.0"}, "update eventcore")],
)
def test_a_log_from_a_later_version_asks_for_an_update_and_is_never_cut(run, newer, advice):
    lines = lines_of(GOLDEN / "gardens.jsonl")
    lines[0] |= newer
    lines[3]["events"] = [{"_type": "flew"}]
    forge("a.jsonl", lines)
    refusal = " ".join(run("show", "a.jsonl", status=2).err.split())
    assert advice in refusal
    assert "repair" not in refusal
    run("repair", "a.jsonl", "b.jsonl")
    assert lines_of("b.jsonl") == lines


def test_a_file_whose_name_ends_like_a_games_number_is_that_file(run):
    Path("a.jsonl#2").write_bytes(CLEAN)
    assert read_log("a.jsonl#2").result


def test_a_first_move_played_again_starts_no_new_game(tmp_path):
    match = Match.start("gardens", ["Ana", "Leo"])
    match.play("spin")
    match.undo()
    match.play("spin")
    write_log(tmp_path / "a.jsonl", match.history)
    assert read_log(tmp_path / "a.jsonl").records == match.history.records


@cache
def sound_records():
    return read_log(GOLDEN / "gardens.jsonl").records


@settings(max_examples=300)
@given(st.integers(0, 4_000), st.integers(0, 300), st.binary(max_size=10))
def test_changed_bytes_never_change_a_move_unnoticed(tmp_path_factory, start, length, junk):
    clean, path = b"".join(LINES[:15]), tmp_path_factory.getbasetemp() / "fuzzed.jsonl"
    path.write_bytes(clean[:start] + junk + clean[start + length :])
    with suppress(BadInput):
        for history in read_logs(path):
            assert history.records == sound_records()[: len(history.records)]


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
@settings(
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(data=st.data())
def test_no_forged_log_is_taken_for_a_bug(run, name, data):
    lines = lines_of(GOLDEN / name)
    places = [p for p in places_in(data.draw(st.sampled_from(lines))) if p[1] != "_type"]
    holder, key = data.draw(st.sampled_from(places))
    holder[key] = data.draw(st.integers(0, 30) | JSON if key not in ("at", "hash") else st.text())
    forge("a.jsonl", lines)
    for command, *flags in COMMANDS:
        assert "is a bug" not in run(command, "a.jsonl", *flags, status=None).err
