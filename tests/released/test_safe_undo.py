"""The release let `--undo safe` go back any distance, a step at a time. Such a log is sound."""

from pathlib import Path

from replays import read_log

LOG = "logs/safe-undo.jsonl"


def test_it_opens_whole_and_verifies(run):
    history = read_log(LOG)
    # Two turns with a draw in each, six undos back to the start, and another first draw.
    assert (history.header.undo, len(history.records)) == ("safe", 6 + 6 + 2)
    assert [move.move for move in history.moves] == ["spin", "arrow sun blue"]
    assert "arrow drop" in run("replay", LOG, "--plain", "--undone").out
    run("verify", LOG)
    run("repro", LOG)


def test_it_plays_on_and_a_slip_can_still_be_undone(run):
    stored = Path(LOG).read_bytes()
    run("move", LOG, "end", "spin", "arrow cloud")
    run("undo", LOG)
    run("play", LOG, typed="arrow drop\n")
    moves = [move.move for move in read_log(LOG).moves]
    assert moves[:5] == ["spin", "arrow sun blue", "end", "spin", "arrow drop"]
    assert Path(LOG).read_bytes().startswith(stored)
    run("verify", LOG)
