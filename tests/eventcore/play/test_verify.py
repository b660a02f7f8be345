"""`verify`, and what can be done with a log that fails it."""

from pathlib import Path

import pytest

from eventcore import Match
from eventcore.games.gardens import Gardens
from replays import read_log, write_log
from tests.logs import forge, lines_of, make_log, play_randomly, texts, write_lines

MOVES = ["spin", "arrow footprints red", "end", "spin", "arrow drop", "end"]


@pytest.fixture
def lines(run):
    run("new", "gardens", "a.jsonl", "--chance", "manual", "-p", "Ana", "-p", "Leo")
    run("move", "a.jsonl", *MOVES)
    return lines_of("a.jsonl")


@pytest.fixture
def diverged(lines):
    """As if the rules had changed since move 5 was played."""
    lines[5]["events"][1]["source"] = "rain"
    forge("old.jsonl", lines)
    return "old.jsonl"


@pytest.fixture
def fault_in(run):
    """What `verify` says of lines that another program wrote."""

    def fault_in(lines):
        forge("forged.jsonl", lines)
        return run("verify", "forged.jsonl", status=1).out

    return fault_in


def test_a_sound_log(run, lines):
    assert run("verify", "a.jsonl").out == "a.jsonl: ok, 6 moves, unfinished.\n"


def test_a_damaged_file(run, lines):
    lines[3]["by"] = 2
    write_lines("b.jsonl", lines)
    assert "line 4: damaged file" in run("verify", "b.jsonl", status=1).out


def test_an_illegal_move_is_caught_with_its_hashes_recomputed(run, lines):
    lines[3]["move"] = "sow"
    forge("b.jsonl", lines)
    assert "line 4: illegal move at move 3 'sow'" in run("verify", "b.jsonl", status=1).out


def test_other_events_are_shown_field_by_field(run, diverged):
    report = run("verify", diverged, status=1).out
    assert "line 6: different events at move 5 'arrow drop'" in report
    assert 'events[1].source: recorded "rain", expected "spinner"' in report


def test_a_draw_that_the_seed_would_not_give(run, lines):
    lines[0] |= {"chance": "seeded", "seed": "7"}
    forge("b.jsonl", lines)
    report = run("verify", "b.jsonl", status=1).out
    assert "wrong draw at move 2" in report
    assert 'move: recorded "arrow footprints red", expected "arrow' in report


def test_an_undo_that_the_policy_forbids(run, lines):
    run("undo", "a.jsonl")
    lines = lines_of("a.jsonl")
    lines[0]["undo"] = "off"
    forge("b.jsonl", lines)
    assert "broken policy at the undo" in run("verify", "b.jsonl", status=1).out


def test_a_table_that_the_rules_would_not_lay(lines, fault_in):
    lines[0]["setup"][0]["sun"] = "se"
    report = fault_in(lines)
    assert "line 1: different events at the set-up" in report
    assert 'setup[0].sun: recorded "se", expected "nw"' in report


def test_a_table_that_breaks_an_invariant(lines, fault_in, monkeypatch):
    monkeypatch.setattr(Gardens, "broken_invariants", lambda _game, _table: iter(["no moles"]))
    assert "broken invariant at the set-up: no moles" in fault_in(lines)


def test_rules_that_crash_while_laying_the_table(run, lines, fault_in, monkeypatch):
    monkeypatch.setattr(Gardens, "set_up", lambda _game: 1 / 0)
    assert "crash at the set-up: ZeroDivisionError" in fault_in(lines)
    assert "Traceback" in run("repro", "a.jsonl", status=1).out


def test_events_that_break_an_invariant_in_themselves(lines, fault_in):
    lines[5]["events"] += lines[5]["events"][1:] * 20
    assert "break the invariant 'a constant number of drops'" in fault_in(lines)


@pytest.mark.parametrize(("n", "by", "mover"), [(1, 2, "1"), (2, 1, '"chance"')])
def test_a_move_by_somebody_else(lines, fault_in, n, by, mover):
    lines[n]["by"] = by
    report = fault_in(lines)
    assert f"illegal move at move {n}" in report
    assert f"by: recorded {by}, expected {mover}" in report


@pytest.mark.parametrize(
    ("n", "recorded", "expected"),
    [(1, "spinner", "null"), (2, "die", '"spinner"'), (2, None, '"spinner"')],
)
def test_a_draw_from_another_source(lines, fault_in, n, recorded, expected):
    lines[n]["source"] = recorded
    report = fault_in(lines)
    assert f"wrong draw at move {n}" in report
    assert f"expected {expected}" in report


@pytest.mark.parametrize("last", ["move", "undo", "redo"])
def test_nothing_is_played_or_taken_back_after_a_declared_result(run, fault_in, last):
    match = Match.start("gardens", ["Ana", "Leo"], chance="manual")
    match.play("spin")
    match.undo()
    match.redo()
    write_log("a.jsonl", match.history)
    lines = lines_of("a.jsonl")
    place = [line["_type"] for line in lines].index(last)
    result = {"_type": "result", "at": lines[0]["hash"], "time": 0, "reason": ""}
    lines.insert(place, result | {"kind": "win", "winners": [2], "cause": "report"})
    assert f"line {place + 2}: illegal move" in fault_in(lines)


def test_an_undo_that_hides_a_draw(run, lines, fault_in):
    run("undo", "a.jsonl", "--to", 3)
    lines = lines_of("a.jsonl")
    lines[-1]["draws"] = 0
    assert "draws: recorded 0, expected 1" in fault_in(lines)


def test_a_hint_where_hints_are_off(run, lines, fault_in):
    hint = {"_type": "hint", "at": lines[-1]["hash"], "seat": 1, "moves": ["spin"], "time": 0}
    lines[0]["hints"] = False
    assert "broken policy at the hint" in fault_in([*lines, hint])


def test_a_note_after_an_undo_leaves_the_seeded_draws_as_they_were(run):
    match = Match.start("gardens", ["Ana", "Leo"], seed="7")
    match.play("spin")
    match.advance()
    match.undo()
    match.note("once more")
    write_log("a.jsonl", play_randomly(match, 12).history)
    assert "ok, 12 moves" in run("verify", "a.jsonl").out


def test_a_fork_with_a_new_seed_keeps_the_draw_that_it_ends_on(run):
    old = make_log("a.jsonl").history
    run("fork", "a.jsonl", "b.jsonl", "--at", 2, "--seed", 2)
    assert texts(read_log("b.jsonl")) == texts(old)[:2]
    run("verify", "b.jsonl")


def test_a_folder_is_checked_to_its_end(run, diverged):
    Path("junk.jsonl").write_text("hello\n")
    assert "1 of 3 games are sound" in run("verify", ".", status=1).out


def test_a_diverged_log_replays_and_is_forked_rather_than_played_on(run, diverged):
    assert "rain" in run("replay", diverged).out
    for command in (["move", diverged, "spin"], ["play", diverged]):
        assert "eventcore fork" in run(*command, status=2).err
    assert (
        "sound only as far as move 4" in run("fork", diverged, "b.jsonl", "--at", 5, status=2).err
    )
    run("fork", diverged, "b.jsonl")
    run("move", "b.jsonl", "arrow cloud")
    assert texts(read_log("b.jsonl")) == [*MOVES[:4], "arrow cloud"]


def test_a_fork_remembers_its_origin_and_can_change_who_plays(run):
    old = make_log("a.jsonl").history
    run(
        "fork",
        "a.jsonl",
        "b.jsonl",
        "--at",
        10,
        "-p",
        "bot:greedy",
        "-p",
        "bot:random",
        "--seed",
        2,
    )
    run("play", "b.jsonl")
    new = read_log("b.jsonl")
    assert (new.header.origin.id, new.header.origin.moves) == (old.header.id, 10)
    assert new.header.id != old.header.id
    assert new.result
    assert texts(new)[:10] == texts(old)[:10]
    run("verify", "b.jsonl")


def test_diff_shows_where_two_logs_part_and_how_the_positions_differ(run, lines):
    run("fork", "a.jsonl", "b.jsonl")
    assert "Both have the same 6 moves" in run("diff", "a.jsonl", "b.jsonl").out
    run("undo", "b.jsonl", "--to", 4)
    run("move", "b.jsonl", "arrow sun blue")
    report = run("diff", "a.jsonl", "b.jsonl", status=1).out
    assert "They differ after move 4" in report
    assert report.index("sun ━━━━ north-west") < report.index("sun ━━━━ south-west")


def test_repair_keeps_what_is_sound_and_says_what_was_left_out(run, lines):
    del lines[4]
    write_lines("b.jsonl", lines)
    assert "eventcore repair" in run("show", "b.jsonl", status=2).err
    assert "Left out lines 5 to 6 (2 moves)." in run("repair", "b.jsonl", "c.jsonl").out
    assert Path("a.jsonl").read_bytes().startswith(Path("c.jsonl").read_bytes())
    assert texts(read_log("c.jsonl")) == MOVES[:3]
