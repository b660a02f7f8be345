"""What `repair` keeps of a damaged file, and that it accounts for the rest."""

import gzip
from pathlib import Path

import pytest

from replays import read_log
from tests.logs import GOLDEN, forge, lines_of

LINES = (GOLDEN / "gardens.jsonl").read_bytes().splitlines(keepends=True)[:4]
SOUND = b"".join(LINES)


@pytest.fixture
def repair(run):
    def repair(data):
        Path("a.jsonl").write_bytes(data)
        return run("repair", "a.jsonl", "b.jsonl").out

    return repair


def test_every_games_loss_is_reported(repair):
    report = repair(SOUND + b"junk\n" + SOUND + SOUND + b'{"_type":"mo')
    assert Path("b.jsonl").read_bytes() == SOUND * 3
    assert "a.jsonl#1: line 5 (1 other line)" in report
    assert "a.jsonl#3: line 14, a torn record of 12 bytes" in report


def test_a_game_with_a_damaged_header_is_left_out_whole(repair):
    report = repair(SOUND + SOUND.replace(b'"hints":true', b'"hints":false'))
    assert Path("b.jsonl").read_bytes() == SOUND
    assert "a.jsonl#2: lines 5 to 8 (1 header, 3 moves), after which nothing is kept" in report


def test_an_empty_file_has_no_lines_to_name(run):
    Path("a.jsonl").touch()
    report = run("repair", "a.jsonl", "b.jsonl", status=2).out
    assert "a.jsonl: line 1, after which nothing is kept" in report


def test_a_gzip_file_that_is_cut_short_keeps_its_whole_lines(repair):
    report = repair(gzip.compress(SOUND, compresslevel=0)[:-30])
    assert Path("b.jsonl").read_bytes() == b"".join(LINES[:3])
    assert "line 4 to the end of the file, after which 2 moves stand" in report


def test_the_moves_before_events_that_do_not_fit_are_kept(run):
    lines = lines_of(GOLDEN / "gardens.jsonl")
    lines[3]["events"] += [{"_type": "piece-taken", "seat": 1, "piece": "tree"}] * 5
    forge("a.jsonl", lines)
    run("repair", "a.jsonl", "b.jsonl")
    assert read_log("b.jsonl").records == read_log(GOLDEN / "gardens.jsonl").records[:2]
