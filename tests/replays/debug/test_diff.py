"""`diff` speaks the game's words."""

import re
import sys

from eventcore.games.gardens import Gardens
from tests.logs import forge, lines_of, make_log


def test_set_ups_are_named_as_they_are_chosen(run):
    run("new", "gardens", "a.jsonl", "-p", "Ana", "-p", "Leo", "--seed", 1)
    more = ["-p", "Eva", "--set", "drops=30", "--undo", "off"]
    run("new", "gardens", "b.jsonl", "-p", "Ana", "-p", "Leo", "--seed", 2, *more)
    assert run("diff", "a.jsonl", "b.jsonl", status=1).out.splitlines()[:5] == [
        "The set-ups differ:",
        "  Seed: 1 in A, and 2 in B.",
        "  Undo: free in A, and off in B.",
        "  Seat 3: nobody in A, and Eva in B.",
        "  Box, drops: 20 in A, and 30 in B.",
    ]


def test_what_differs_is_picked_out_on_each_board(run, monkeypatch):
    for name, colour in [("a.jsonl", "blue"), ("b.jsonl", "purple")]:
        run("new", "gardens", name, "-p", "Ana", "-p", "Leo", "--chance", "manual")
        run("move", name, "spin", f"arrow sun {colour}")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    said = run("diff", "a.jsonl", "b.jsonl", status=1).out
    picked = re.findall(r"\x1b\[(?:\d+;)*7(?:;\d+)*m([^\x1b]+)", said)
    assert picked
    assert "Pond:" not in picked


def test_results_are_sentences(run):
    make_log("a.jsonl", moves=4)
    run("fork", "a.jsonl", "b.jsonl")
    run("result", "b.jsonl", "draw")
    said = run("diff", "a.jsonl", "b.jsonl", status=1).out
    assert "The results differ:" in said
    assert said.endswith("It is a draw.\n")


def test_fields_are_given_only_for_what_the_game_neither_tells_nor_draws(run, monkeypatch):
    make_log("a.jsonl", moves=60)
    lines = lines_of("a.jsonl")
    place, event = next(
        (n, each) for n, line in enumerate(lines) for each in line.get("events", ())
        if each["_type"] == "sowed"
    )  # fmt: skip
    event["drops"] = 1 - event["drops"]
    forge("b.jsonl", lines[: place + 1])
    said = run("diff", "a.jsonl", "b.jsonl", status=1).out
    assert "the same move, but other events" in said
    assert said.count("≈ Pond:") == 2
    assert "pond:" not in said
    drawn = Gardens.draw
    monkeypatch.setattr(Gardens, "narrate", lambda *_any: "")
    monkeypatch.setattr(Gardens, "draw", lambda *all_three: drawn(*all_three)[:10])
    said = run("diff", "a.jsonl", "b.jsonl", status=1).out
    assert "events[0].drops: A" in said
    assert "pond: A" in said
