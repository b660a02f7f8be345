"""Each fault of docs/log-format.md, injected."""

import errno
import gzip
import os
import signal
import subprocess
from pathlib import Path

import pytest

from eventcore import BadInput, Match
from replays import LogFile, NotSaved, read_log, read_logs, write_log
from tests.logs import files_limited_to, make_log, texts

MANUAL = ["--chance", "manual", "-p", "Ana", "-p", "Leo"]
TURN = ["spin", "arrow footprints red", "end"]


def test_a_log_cut_at_any_byte_opens_with_every_whole_move_and_can_be_played_on(tmp_path):
    path = tmp_path / "a.jsonl"
    match = make_log(path, moves=3, players=["Begoña", "Leo"], chance="manual")
    match.note("¿sí? {}")
    match.undo()
    path.unlink()
    LogFile.create(path, match)
    whole = path.read_bytes()
    for cut in range(whole.index(b"\n"), len(whole) + 1):
        path.write_bytes(whole[:cut])
        kept = whole[: cut + 1].count(b"\n") - 1
        warnings = []
        file = LogFile(path, warnings.append)
        assert file.match.history.records == match.history.records[:kept]
        file.match.play(file.match.legal[0])
        file.save()
        assert read_log(path).records == file.match.history.records
        assert bool(warnings) == (b"\n" not in whole[cut - 1 : cut + 1])


def test_a_torn_line_is_mentioned(run):
    make_log("a.jsonl", moves=1, chance="manual")
    Path("a.jsonl").write_bytes(Path("a.jsonl").read_bytes() + b'{"_type":"mo\0\0\0')
    assert "cut short" in run("show", "a.jsonl").err
    assert "cut off a torn last line" in run("move", "a.jsonl", "arrow drop").err
    assert not run("verify", "a.jsonl").err


@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT", "SIGHUP", None])
@pytest.mark.posix
def test_a_move_that_was_seen_is_on_disk_however_play_ends(eventcore, tmp_path, ending):
    log, pipe = tmp_path / "a.jsonl", subprocess.PIPE
    command = [*eventcore, "play", "gardens", "--log", log, *MANUAL]
    with subprocess.Popen(
        command,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        text=True,
        preexec_fn=lambda: [signal.signal(each, signal.SIG_DFL) for each in (2, 1)],
    ) as process:
        process.stdin.write("\n".join(TURN * 40) + "\n")
        process.stdin.flush()
        next(line for line in process.stdout if line.startswith("  20 "))
        if ending:
            process.send_signal(signal.Signals[ending])
        out, errors = process.communicate()
    seen = [
        int(line[:4]) for line in out.splitlines() if line[:4].strip().isdigit() and ": " in line
    ]
    moves = texts(read_log(log))
    assert len(moves) >= max(seen, default=20)
    assert moves == (TURN * 40)[: len(moves)]
    assert "Traceback" not in errors


@pytest.mark.posix
def test_a_full_disk_refuses_the_move_and_keeps_the_log_whole(eventcore, run):
    run("new", "gardens", "a.jsonl", *MANUAL)
    room = Path("a.jsonl").stat().st_size + 1_000
    full = subprocess.run(
        [*eventcore, "play", "a.jsonl"],
        input="\n".join(TURN * 10),
        capture_output=True,
        text=True,
        preexec_fn=files_limited_to(room),
    )
    assert full.returncode == 2
    assert "That was not saved, so it does not count" in full.stderr
    kept = len(read_log("a.jsonl").moves)
    assert f"{kept:>4} " in full.stdout
    assert f"\n{kept + 1:>4} " not in full.stdout
    run("move", "a.jsonl", TURN[kept % 3])
    assert not run("verify", "a.jsonl").err


def test_a_failed_sync_takes_the_move_back(tmp_path, monkeypatch):
    file = LogFile.create(tmp_path / "a.jsonl", Match.start("gardens", ["Ana", "Leo"]))
    before = file.path.read_bytes()

    def fail(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    file.match.play("spin")
    with pytest.raises(NotSaved, match="the disk is full"):
        file.save()
    assert (file.path.read_bytes(), file.match.history.moves) == (before, [])


def test_a_record_costs_one_sync(tmp_path, monkeypatch):
    file, syncs = LogFile.create(tmp_path / "a.jsonl", Match.start("gardens", ["Ana", "Leo"])), []
    monkeypatch.setattr(os, "fsync", syncs.append)
    file.match.play("spin")
    file.save()
    assert len(syncs) == 1


def test_the_slower_of_two_writers_is_told_and_catches_up(tmp_path):
    make_log(path := tmp_path / "a.jsonl", moves=1, chance="manual")
    first, second = LogFile(path), LogFile(path)
    first.match.play("arrow drop")
    second.match.play("arrow cloud")
    first.save()
    with pytest.raises(NotSaved, match="another program"):
        second.save()
    assert texts(second.match.history) == texts(read_log(path)) == ["spin", "arrow drop"]


def test_processes_writing_at_once_neither_interleave_nor_fork(eventcore, run):
    run("new", "gardens", "a.jsonl", *MANUAL)
    command = [*eventcore, "move", "a.jsonl", *TURN * 20]
    writers = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _writer in range(6)]
    assert [writer.wait() for writer in writers] == [0] * 6
    assert texts(read_log("a.jsonl")) == TURN * 120


@pytest.mark.parametrize(
    "command",
    [
        ["new", "gardens", "kept.jsonl"],
        ["play", "gardens", "--log", "kept.jsonl"],
        ["fork", "a.jsonl", "kept.jsonl"],
        ["repair", "a.jsonl", "kept.jsonl"],
        ["shrink", "a.jsonl", "kept.jsonl"],
        ["replay", "a.jsonl", "--html", "kept.jsonl"],
        ["report", "a.jsonl", "--html", "kept.jsonl"],
        ["repro", "a.jsonl", "--pytest", "kept.jsonl"],
    ],
    ids=lambda command: command[0],
)
def test_no_command_overwrites_a_log(run, command):
    make_log("a.jsonl", moves=10_000)
    run("note", "a.jsonl", "odd")
    make_log("kept.jsonl")
    before = Path("kept.jsonl").read_bytes()
    assert "already exists" in run(*command, status=2).err
    assert Path("kept.jsonl").read_bytes() == before


def test_the_match_that_a_log_was_created_from_is_the_one_that_is_saved(tmp_path):
    match = Match.start("gardens", ["Ana", "Leo"], chance="manual")
    file = LogFile.create(tmp_path / "a.jsonl", match)
    match.play("spin")
    file.save()
    (other := LogFile(file.path)).match.play("arrow drop")
    other.save()
    assert file.refresh()
    match.play("end")
    file.save()
    assert texts(read_log(file.path)) == ["spin", "arrow drop", "end"]


@pytest.mark.parametrize("command", ["replay", "report"])
@pytest.mark.posix
def test_a_full_disk_leaves_the_earlier_page_and_names_it(eventcore, run, command):
    make_log("a.jsonl", moves=10_000)
    run(command, "a.jsonl", "--html", "a.html")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    full = subprocess.run(
        [*eventcore, command, "a.jsonl", "--html", "a.html"],
        capture_output=True,
        text=True,
        preexec_fn=files_limited_to(1_000),
    )
    assert (full.returncode, full.stderr) == (2, "Error: a.html: File too large\n")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    "command", [["new", "gardens", "a/b/c.jsonl"], ["simulate", "gardens", "a/b", "--games", 1]]
)
@pytest.mark.posix
def test_new_folders_are_synced_with_the_file(run, monkeypatch, command):
    synced = set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.add(os.fstat(descriptor).st_ino))
    run(*command)
    assert {Path(folder).stat().st_ino for folder in (".", "a", "a/b")} <= synced


@pytest.mark.parametrize("padding", [b"\n", b"\r\n", b"\0" * 5_000])
def test_what_an_editor_adds_after_a_gzip_stream_loses_no_game(tmp_path, padding):
    make_log(path := tmp_path / "a.jsonl.gz")
    path.write_bytes((path.read_bytes() + padding) * 2)
    assert [len(history.moves) >= 30 for history in read_logs(path)] == [True, True]


def test_a_history_that_was_swapped_or_edited_is_refused_and_not_written(tmp_path):
    file = LogFile.create(tmp_path / "a.jsonl", Match.start("gardens", ["Ana", "Leo"]))
    file.match = file.match.rematch()
    with pytest.raises(BadInput, match="not the match that it holds"):
        file.save()
    file.match.history.header.tags["event"] = "club"
    with pytest.raises(BadInput, match="changed other than by playing"):
        write_log(tmp_path / "b.jsonl", file.match.history)
    assert not read_log(file.path).records


def test_damage_inside_a_gzip_file_says_that_the_rest_is_not_read(run):
    make_log(plain := Path("a.jsonl"))
    sound = gzip.compress(plain.read_bytes(), compresslevel=0)
    Path("b.jsonl.gz").write_bytes(sound.replace(b'"n":9', b'"n":8') + sound)
    told = [
        run("verify", "b.jsonl.gz", status=1),
        run("stats", "b.jsonl.gz", status=None),
        run("show", "b.jsonl.gz#2", status=2),
    ]
    assert "the gzip file is damaged" in run("repair", "b.jsonl.gz", "c.jsonl").out
    for each in told:
        text = " ".join((each.out + each.err).split())
        assert "the gzip file is damaged" in text
        assert "the file is read no further" in text
    assert "is damaged" not in run("stats", "b.jsonl.gz", "--lang", "es", status=None).err


def test_a_wrong_gzip_checksum_costs_no_line_before_it(run):
    moves = len(make_log(path := Path("a.jsonl.gz")).history.moves)
    path.write_bytes(path.read_bytes()[:-8] + bytes(8))
    run("repair", path, "b.jsonl")
    assert len(read_log("b.jsonl").moves) == moves


@pytest.mark.parametrize("command", [["new", "gardens"], ["play", "gardens", "--log"]])
def test_a_closed_pipe_is_a_quiet_end_and_no_crash(eventcore, tmp_path, command):
    reader, writer = os.pipe()
    os.close(reader)
    bots = ["-p", "bot:greedy", "-p", "bot:greedy"]
    ended = subprocess.run(
        [*eventcore, *command, tmp_path / "a.jsonl", *bots],
        stdin=subprocess.DEVNULL,
        stdout=writer,
        stderr=subprocess.PIPE,
    )
    os.close(writer)
    assert b"Error" not in ended.stderr
    assert b'"crash"' not in (tmp_path / "a.jsonl").read_bytes()
