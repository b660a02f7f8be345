import json
import shlex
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
    assert "Ana.space: 10 -> 12" in shown
    assert stands() == ["spin", "arrow footprints red", *TWO_TURNS[2:]]
    assert Path("a.jsonl").read_bytes().startswith(before)
    assert "Note: lucky" in run("replay", "a.jsonl", "--at", 5).out
    run("verify", "a.jsonl")


def test_a_later_move_that_becomes_illegal_is_named_and_nothing_changes(run, table):
    table()
    before = Path("a.jsonl").read_bytes()
    assert "move 3, 'end'" in run("amend", "a.jsonl", 2, "arrow cloud", status=1).err
    assert Path("a.jsonl").read_bytes() == before
    assert (
        "last 4 moves were dropped" in run("amend", "a.jsonl", 2, "arrow cloud", "--drop-rest").out
    )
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
    assert "differ after move 2" in run("diff", "a.jsonl", "a.jsonl@1", status=1).out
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


def command_after(words, text):
    """The arguments of each command that a message ends a line with."""
    line = text.split(words)[1].splitlines()[0]
    return [shlex.split(command)[1:] for command in line.split(" && ")]


STRAY = ["spin", "arrow cloud", "cloud nw", "end", "spin"]


def test_a_range_gives_way_to_fewer_moves_and_keeps_its_notes(run, table):
    table(moves=STRAY)
    run("note", "a.jsonl", "really?", "--at", 3)
    said = run("amend", "a.jsonl", "2-3", "arrow drop").out
    assert "Moves 2-3 are now 'stop the arrow on the drop' in place of 'stop the " in said
    assert "cloud', 'put a cloud over the north-west garden'." in said
    assert "The next 2 moves were played again." in said
    assert stands() == TWO_TURNS[:4]
    assert "really?" in run("replay", "a.jsonl").out
    run("amend", "a.jsonl", 2, "arrow cloud, cloud nw")
    assert stands() == STRAY
    run("play", "a.jsonl", typed="amend 2-3 arrow drop")
    assert stands() == TWO_TURNS[:4]
    run("verify", "a.jsonl")


@pytest.mark.parametrize(
    ("numbers", "status"), [("3-2", 2), ("x", 2), ("0-2", 1), ("5-999999999", 1)]
)
def test_a_senseless_range_is_refused(run, table, numbers, status):
    table()
    run("amend", "a.jsonl", numbers, "end", status=status)
    assert stands() == TWO_TURNS


def test_a_range_holds_no_move_of_another_seat_or_a_bot(run, table):
    table()
    assert "move 4 is Leo's" in run("amend", "a.jsonl", "3-6", "end", "--seat", 1, status=1).err
    run("new", "gardens", "b.jsonl", "-p", "Ana", "-p", "bot:greedy", "--seed", 7)
    run("move", "b.jsonl", "spin", "end")
    assert "nobody typed move 4" in run("amend", "b.jsonl", "3-4", "end", status=1).err


@pytest.mark.parametrize("policy", ["free", "safe", "off"])
def test_the_way_back_that_an_amendment_prints_works(run, table, policy):
    table("--chance", "manual", "--undo", policy)
    if policy == "free":
        run("undo", "a.jsonl")  # The line that is returned to is then longer than what stood.
    before = stands()
    said = run("amend", "a.jsonl", 2, "arrow cloud", "--drop-rest", "--reason", "seen").out
    assert "played again" not in said
    for command in command_after("To go back: ", said):
        run(*command)
    assert stands() == before
    run("verify", "a.jsonl")


def test_a_refusal_names_the_way_out(run, table):
    table("--chance", "manual", "--undo", "off")
    amend = ("amend", "a.jsonl", 2, "arrow cloud")
    assert "amend --reason" in run(*amend, status=1).err
    assert "--drop-rest" in run(*amend, "--reason", "x", status=1).err
    guess = run("amend", "a.jsonl", 2, "arrow clowd", "--reason", "x", status=1).err
    assert guess.rstrip().endswith("'arrow cloud'?")
    run(*amend, "--reason", "x", "--drop-rest")
    assert "redo --line 1 --reason" in run("redo", "a.jsonl", "--line", 1, status=1).err
    run("result", "a.jsonl", "Ana")
    assert "eventcore result a.jsonl none" in run(*amend, status=1).err


def test_an_abandoned_line_is_verified_and_not_added_to(run, table):
    table()
    run("undo", "a.jsonl", "--to", 1)
    assert "ok, 6 moves" in run("verify", "a.jsonl@1").out
    assert "redo a.jsonl --line 1" in run("amend", "a.jsonl@1", 2, "end", status=2).err


@pytest.mark.parametrize(
    "result",
    [
        ["Leo"],
        ["draw"],
        ["resign:Ana"],
        ["3-5"],
        ["4-4"],
        ["3-5", "--winner", "Ana", "--reason", "it's so"],
    ],
)
def test_a_fork_says_how_to_record_a_declared_result_again(run, table, result):
    table()
    run("result", "a.jsonl", *result)
    [command] = command_after("record it again: ", run("fork", "a.jsonl", "b.jsonl").err)
    run(*command)
    old, new = (read_log(log).declared for log in ("a.jsonl", "b.jsonl"))
    assert (new.result, new.cause, new.reason) == (old.result, old.cause, old.reason)


def test_a_fork_with_another_box_says_how_the_position_differs(run, table):
    table()
    assert (
        "differs from the original's" in run("fork", "a.jsonl", "b.jsonl", "--set", "drops=30").out
    )


def test_a_cut_amendment_is_called_one(run, table):
    table()
    run("amend", "a.jsonl", 2, "arrow footprints red")
    Path("a.jsonl").write_bytes(Path("a.jsonl").read_bytes()[:-20])
    assert "last amendment was cut short" in run("verify", "a.jsonl").err


@pytest.mark.usefixtures("examples")
@pytest.mark.parametrize(("policy", "is_kept"), [("safe", True), ("off", True), ("free", False)])
def test_a_refusal_that_tells_of_a_reveal_leaves_it_standing(run, policy, is_kept):
    run("new", "goofspiel", "a.jsonl", "-p", "Ana", "-p", "bot:random", "--undo", policy)
    refusal = run("move", "a.jsonl", "bid 5", "bid 5", status=1).err
    assert ("before it stands" in refusal) == is_kept
    assert any(move.by == 1 for move in read_log("a.jsonl").moves) == is_kept


@pytest.mark.usefixtures("examples")
def test_replay_says_that_it_keeps_abandoned_lines_secret(run):
    run("new", "goofspiel", "a.jsonl", "-p", "Ana", "-p", "Leo")
    assert "Abandoned lines may show" in run("replay", "a.jsonl", "--undone").out
    assert "Abandoned lines may show" not in run("replay", "a.jsonl", "--undone", "--all").out
