"""Lines are read in blocks and checked in runs, and where those end must not show."""

import pytest

from eventcore import Match
from replays import DamagedLog, read_log, read_logs, write_log
from replays.files import reader, splitting
from replays.files.writer import as_bytes


@pytest.fixture(params=[(7, 1), (700, 5), (splitting._BLOCK, reader._AHEAD)], autouse=True)
def _sizes(request, monkeypatch):
    monkeypatch.setattr(splitting, "_BLOCK", request.param[0])
    monkeypatch.setattr(reader, "_AHEAD", request.param[1])


@pytest.fixture
def history():
    match = Match.start("gardens", ["Ana", "Leo"], chance="manual")
    for n in range(1, 21):
        match.play(match.legal[-1])
        if n == 12:
            match.note("a remark")
            match.undo()
    return match.history


def test_each_game_of_a_file_is_read_whole(tmp_path, history):
    lines = history.lines()
    lines[9] = lines[9].replace(b"\n", b"\r\n\n")
    (path := tmp_path / "three.jsonl").write_bytes(b"".join(lines) + as_bytes(history)[:-1] * 2)
    found = [(each.records, each.moves, each.lines()) for each in read_logs(path)]
    assert found == [(history.records, history.moves, history.lines())] * 3


def test_a_changed_line_is_named(tmp_path, history):
    for n in range(1, len(history.records) + 1):
        lines = history.lines()
        lines[n] = lines[n].replace(b'"time":', b'"time":1')
        (path := tmp_path / "changed.jsonl").write_bytes(b"".join(lines))
        with pytest.raises(DamagedLog, match=f"line {n + 1}: its hash does not match"):
            read_log(path)


@pytest.mark.parametrize("end", [b"\r", b" "])
@pytest.mark.parametrize("count", [1, 2, 9])
def test_a_last_line_with_a_stray_end_can_be_copied_and_played_on(tmp_path, history, count, end):
    (path := tmp_path / "cut.jsonl").write_bytes(b"".join(history.lines()[:count])[:-1] + end)
    match = Match(read_log(path))
    match.play(match.legal[0])
    write_log(copy := tmp_path / "copy.jsonl", match.history)
    assert read_log(copy).records == match.history.records
