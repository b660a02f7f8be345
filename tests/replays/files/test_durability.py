"""What reaches the disk, and what a writer notices of the others."""

import errno
import os

import pytest

from eventcore import BadInput, Match
from replays import LogFile, NotSaved, read_log, write_log
from replays.files import splitting
from replays.files.disk import write_page
from tests.logs import make_log, texts


@pytest.fixture
def history():
    return Match.start("gardens", ["Ana", "Leo"]).history


@pytest.fixture
def path(tmp_path):
    """A log that waits for the arrow to stop."""
    make_log(tmp_path / "a.jsonl", moves=1, chance="manual")
    return tmp_path / "a.jsonl"


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(errno.ENOSPC, "No space"), BadInput), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_new_log_that_cannot_be_finished_leaves_no_file(
    tmp_path, monkeypatch, history, fault, raised
):
    def fail(_descriptor):
        raise fault

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_log(tmp_path / "a.jsonl", history)
    assert not [*tmp_path.iterdir()]


@pytest.mark.posix
def test_a_new_log_is_synced_and_then_the_folder_that_names_it(tmp_path, monkeypatch, history):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    write_log(tmp_path / "a.jsonl", history)
    assert synced == [(tmp_path / "a.jsonl").stat().st_ino, tmp_path.stat().st_ino]


def test_a_torn_line_replaced_by_a_record_of_the_same_length_is_noticed(path):
    before, quick = path.read_bytes(), LogFile(path)
    quick.match.play("arrow drop")
    quick.save()
    after = path.read_bytes()

    path.write_bytes((before + b'{"_type":"mo').ljust(len(after), b"\0"))
    slow = LogFile(path)
    path.write_bytes(after)
    slow.match.play("arrow cloud")
    with pytest.raises(NotSaved, match="another program"):
        slow.save()
    assert path.read_bytes() == after


def test_a_writer_goes_on_saving_after_it_has_cut_off_a_torn_line(path):
    path.write_bytes(path.read_bytes() + b'{"_type":"mo')
    warnings = []
    file = LogFile(path, warnings.append)
    for move in ("arrow drop", "end", "spin"):
        file.match.play(move)
        file.save()
    assert texts(read_log(path)) == ["spin", "arrow drop", "end", "spin"]
    assert len(warnings) == 1


def test_a_writer_supplies_a_missing_last_newline(path):
    path.write_bytes(path.read_bytes().rstrip())
    file = LogFile(path)
    file.match.play("arrow drop")
    file.save()
    assert texts(read_log(path)) == ["spin", "arrow drop"]


def test_refresh_says_whether_another_writer_has_moved(path):
    watcher, mover = LogFile(path), LogFile(path)
    assert not watcher.refresh()
    mover.match.play("arrow drop")
    mover.save()
    assert (mover.refresh(), watcher.refresh()) == (False, True)
    assert texts(watcher.match.history) == ["spin", "arrow drop"]


@pytest.mark.parametrize("name", ["b.jsonl.gz", "B.JSONL.GZ"])
def test_a_log_is_gzipped_if_its_name_says_so_and_is_then_read_only(tmp_path, history, name):
    write_log(tmp_path / name, history)
    assert (tmp_path / name).read_bytes().startswith(b"\x1f\x8b")
    assert read_log(tmp_path / name).header == history.header
    with pytest.raises(BadInput, match="read-only"):
        LogFile(tmp_path / name)


def test_a_game_to_play_on_is_not_written_gzipped(tmp_path, history):
    with pytest.raises(BadInput, match="gzipped"):
        LogFile.create(tmp_path / "b.jsonl.gz", Match(history))
    assert not (tmp_path / "b.jsonl.gz").exists()


def test_a_file_of_two_games_is_read_only(path):
    path.write_bytes(path.read_bytes() * 2)
    with pytest.raises(BadInput, match="read-only"):
        LogFile(path)


def test_a_page_replaces_an_earlier_page(tmp_path):
    page = tmp_path / "new" / "folders" / "a.html"
    for text in ("first", "second"):
        write_page(page, f"<!DOCTYPE html>{text}")
    assert {each.name: each.read_text() for each in page.parent.iterdir()} == {
        "a.html": "<!DOCTYPE html>second"
    }


@pytest.mark.parametrize("limit", ["MAX_GAME_LINES", "MAX_GAME_BYTES"])
def test_a_writer_stops_where_a_reader_would(path, monkeypatch, limit):
    file = LogFile(path)
    file.match.play("arrow drop")
    file.save()
    file.match.play("end")
    last = file.match.history.lines()[-1]
    full = path.read_bytes() + last
    monkeypatch.setattr(splitting, limit, full.count(b"\n") if "LINES" in limit else len(full))
    file.save()
    file.match.play("spin")
    with pytest.raises(NotSaved, match="limit"):
        file.save()
    assert texts(read_log(path)) == ["spin", "arrow drop", "end"]
