import json
from pathlib import Path

import pytest

from eventcore.games.gardens import Gardens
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


@pytest.mark.parametrize("tried", ["sow", "end"])
def test_safe_undo_lets_no_amendment_look_at_a_coming_draw(run, table, tried):
    table("--seed", "7", "--undo", "safe", moves=["spin", "end"])
    refusal = run("amend", "a.jsonl", 3, "end", "spin", tried, status=1).err
    assert "a new draw or reveal" in refusal
    assert len(stands()) == 3
    run("amend", "a.jsonl", 3, "end", "spin", "end", "--reason", "the referee saw it")


@pytest.mark.usefixtures("examples")
def test_safe_undo_lets_no_amendment_look_at_hidden_cards(run):
    run("new", "goofspiel", "a.jsonl", "-p", "Ana", "-p", "Leo", "--chance", "manual")
    run("move", "a.jsonl", "prize 1", "1: bid 5")
    refusal = run("amend", "a.jsonl", 2, "bid 6", "bid 7", "prize 1", status=1).err
    assert "a new draw or reveal" in refusal


def test_a_seat_neither_makes_nor_drops_anothers_move(run, table):
    table()
    before = Path("a.jsonl").read_bytes()
    dropping = run("amend", "a.jsonl", 2, "arrow cloud", "--drop-rest", "--seat", 1, status=1)
    assert "move 4 is Leo's" in dropping.err
    making = run("amend", "a.jsonl", 6, "end", "spin", "--seat", 2, status=1)
    assert "Ana would be to move" in making.err
    assert Path("a.jsonl").read_bytes() == before
    run("amend", "a.jsonl", 2, "arrow cloud", "cloud nw", "--seat", 1)


@pytest.mark.usefixtures("examples")
def test_the_rules_reason_against_a_later_move_is_as_secret_as_the_hand(run):
    run("new", "goofspiel", "a.jsonl", "-p", "Ana", "-p", "Leo", "--seed", 1)
    run("move", "a.jsonl", "1: bid 1", "2: bid 2", "2: bid 3")
    refusal = run("amend", "a.jsonl", 3, "bid 3", "--reason", "misheard", status=1).err
    assert "move 5, '?', could no longer be played: that cannot be played now" in refusal


@pytest.mark.usefixtures("examples")
@pytest.mark.parametrize("moves", [["bid"], ["bid 6", "bid"]])
def test_half_a_move_is_completed_from_a_hand_only_for_its_seat(run, moves):
    run("new", "goofspiel", "a.jsonl", "-p", "Ana", "-p", "Leo")
    run("move", "a.jsonl", "2: bid 5")
    assert "'bid 1'" not in run("amend", "a.jsonl", 2, *moves, status=1).err
    assert "'bid 1'" in run("amend", "a.jsonl", 2, "bid", "--seat", 2, status=1).err


def test_a_crash_in_the_corrected_game_says_how_to_record_it(run, table, monkeypatch):
    table()
    before, decide = Path("a.jsonl").read_bytes(), Gardens.decide
    monkeypatch.setattr(
        Gardens, "decide", lambda *args: 1 / 0 if str(args[2]) == "cloud nw" else decide(*args)
    )
    said = " ".join(run("amend", "a.jsonl", 2, "arrow cloud", "cloud nw", status=1).err.split())
    assert "ZeroDivisionError" in said
    assert "`fork --at 1`" in said
    assert Path("a.jsonl").read_bytes() == before
