import json
from pathlib import Path

import pytest

from replays import read_log
from tests.logs import texts

TWO_TURNS = ["spin", "arrow drop", "end", "spin", "arrow drop", "end"]


@pytest.fixture
def table(run):
    def table(*flags, moves=TWO_TURNS):
        run(
            "new",
            "gardens",
            "a.jsonl",
            "-p",
            "Ana",
            "-p",
            "Leo",
            *(flags or ["--chance", "manual"]),
        )
        run("move", "a.jsonl", *moves)

    return table


def stands(log="a.jsonl"):
    return texts(read_log(log))


def test_a_slip_is_corrected_and_what_followed_is_kept_with_its_notes(run, table):
    table()
    run("note", "a.jsonl", "lucky", "--at", 5)
    before = Path("a.jsonl").read_bytes()
    shown = run("amend", "a.jsonl", 2, "arrow foot red").out
    assert "players[0].space: 10 -> 12" in shown
    assert stands() == ["spin", "arrow footprints red", *TWO_TURNS[2:]]
    assert Path("a.jsonl").read_bytes().startswith(before)
    assert "Note: lucky" in run("replay", "a.jsonl", "--at", 5).out
    run("verify", "a.jsonl")


def test_a_later_move_that_becomes_illegal_is_named_and_nothing_changes(run, table):
    table()
    before = Path("a.jsonl").read_bytes()
    assert "move 3, 'end'" in run("amend", "a.jsonl", 2, "arrow cloud", status=1).err
    assert Path("a.jsonl").read_bytes() == before
    assert "rest was dropped" in run("amend", "a.jsonl", 2, "arrow cloud", "--drop-rest").out
    assert stands() == ["spin", "arrow cloud"]


@pytest.mark.parametrize(
    ("n", "move", "message"),
    [(9, "spin", "from 1 to 6"), (2, "arrow drop", "already is"), (1, "end", "spin once")],
)
def test_a_senseless_amendment_is_refused(run, table, n, move, message):
    table()
    assert message in run("amend", "a.jsonl", n, move, status=1).err


def test_a_seeded_draw_cannot_be_amended(run, table):
    table("--seed", "7", moves=["spin"])
    assert "nobody typed" in run("amend", "a.jsonl", 2, "arrow drop", "--reason", "x", status=1).err


@pytest.mark.parametrize("policy", ["safe", "off"])
def test_only_a_reason_goes_past_the_undo_policy(run, table, policy):
    table("--chance", "manual", "--undo", policy)
    run("amend", "a.jsonl", 2, "arrow sun blue", status=1)
    run("amend", "a.jsonl", 2, "arrow footprints red", "--reason", "the referee saw it")
    assert "the referee saw it" in run("replay", "a.jsonl").out
    run("redo", "a.jsonl", "--line", 1, status=1)
    run("verify", "a.jsonl")


def test_it_is_a_word_at_the_prompt(run, table):
    table()
    run("play", "a.jsonl", typed="amend 5 arrow cloud, cloud nw\nspin")
    assert stands()[4:] == ["arrow cloud", "cloud nw", "end", "spin"]


def test_an_abandoned_line_is_shown_with_its_notes_compared_forked_and_returned_to(run, table):
    table("--seed", "7", moves=["spin", "end", "spin"])
    first = stands()
    run("note", "a.jsonl", "legal?")
    run("undo", "a.jsonl", "--to", 0)
    run("move", "a.jsonl", "spin")
    second = stands()
    shown = run("replay", "a.jsonl", "--undone").out
    assert shown.index("Abandoned line 1") < shown.index("Note: legal?")
    assert "Note: legal?" in run("replay", "a.jsonl@1").out
    assert "part after move 2" in run("diff", "a.jsonl", "a.jsonl@1", status=1).out
    run("fork", "a.jsonl@1", "b.jsonl")
    run("redo", "a.jsonl", "--line", 1)
    assert stands() == stands("b.jsonl") == first
    counts = "SELECT (SELECT count(*) FROM moves) AS a, (SELECT count(*) FROM undone_moves) AS b"
    assert json.loads(run("sql", counts, "a.jsonl", "--json").out) == [{"a": 5, "b": 2}]
    run("redo", "a.jsonl", "--line", 1)
    assert stands() == second
    assert "shows 1" in run("redo", "a.jsonl", "--line", 2, status=2).err
    run("verify", "a.jsonl")


def test_a_fork_plays_the_same_moves_with_another_box_as_far_as_they_go(run, table):
    moves = ["spin", "arrow cloud", "cloud nw", "end"] * 2
    table(moves=moves)
    run("fork", "a.jsonl", "b.jsonl", "--set", "drops=30", "--option", "coop=true")
    assert (stands("b.jsonl"), read_log("b.jsonl").game.components.drops) == (moves, 30)
    assert "move 4, 'end'" in run("fork", "b.jsonl", "c.jsonl", "--set", "clouds=1").err
    shorter = read_log("c.jsonl")
    assert (texts(shorter), shorter.game.components.drops) == (moves[:3], 30)
    run("verify", "b.jsonl", "c.jsonl")
