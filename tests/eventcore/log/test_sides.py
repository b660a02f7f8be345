"""Games with secrets, and moves made at the same time, through the commands."""

import json
import re
from pathlib import Path

import pytest

from eventcore import Match
from eventcore.bots.builtin.random import RandomBot
from eventcore.log.remarks import record_hint
from eventcore.log.sides import as_seen_in
from replays import read_log
from replays.rl import Environment
from tests.logs import lines_of, make_log, texts

pytestmark = pytest.mark.usefixtures("examples")

PEOPLE = ["-p", "Ana", "-p", "Leo", "--chance", "manual"]


@pytest.fixture
def twins(run, monkeypatch):
    """What a command says of two hands that differ only in Leo's card."""
    monkeypatch.setattr("eventcore.coach.hints.SECONDS", 600)  # Or a hint varies with the load.
    for name, card in (("a", "Q"), ("b", "K")):
        run("new", "kuhn-poker", f"{name}.jsonl", *PEOPLE, "--seed", card)
        run("move", f"{name}.jsonl", "deal J", f"deal {card}")

    def twins(command, *words):
        said = [run(command, f"{name}.jsonl", *words, status=None) for name in "ab"]
        return [(each.status, re.sub(r"\b[ab]\.jsonl", "", each.out + each.err)) for each in said]

    return twins


@pytest.mark.parametrize("seat", [[], ["--seat", 1]])
@pytest.mark.parametrize(
    "command",
    [
        ["show"], ["show", "--json"], ["replay", "--changes", "--undone"], ["replay", "--moves"],
        ["replay", "--json", "--legal"], ["hint"], ["move", "bet"], ["move", "call"],
        ["move", "deal K"], ["undo"], ["amend", 2, "deal J"],
    ],
    ids=str,
)  # fmt: skip
def test_nobody_else_can_tell_a_seats_card(twins, command, seat):
    first, second = twins(*command, *seat)
    assert first == second
    assert "is a bug" not in first[1]


@pytest.mark.parametrize("flags", [["--seat", 2], ["--all"]])
def test_the_seat_can_and_so_can_whoever_asks_for_everything(twins, flags):
    first, second = twins("show", *flags)
    assert "[Q] Leo" in first[1]
    assert "[K] Leo" in second[1]


def test_all_is_shown_once_the_game_is_over(run, twins):
    query = ["sql", "SELECT move FROM moves WHERE n = 2", "a.jsonl", "--csv"]
    assert run(*query).out == "move\n"
    run("review", "a.jsonl", status=2)
    run("move", "a.jsonl", "bet", "fold")
    assert "[Q] Leo" in run("show", "a.jsonl").out
    assert "[?] Leo" in run("show", "a.jsonl", "--seat", 1).out
    assert run(*query).out == "move\ndeal Q\n"
    assert "revealed" in run("undo", "a.jsonl", status=1).err


def test_a_shared_log_holds_nothing_that_depends_on_a_secret(run, twins):
    twins("note", "Leo has a queen")
    for name in "ab":
        run("share", f"{name}.jsonl", f"{name}-1.jsonl", "--seat", 1)
    first, second = (
        [line | {"time": 0, "hash": "", "id": ""} for line in lines_of(f"{n}-1.jsonl")]
        for n in "ab"
    )
    assert first == second
    assert "seed" not in first[0]
    whole = lines_of("a.jsonl")
    for secret in (whole[0]["id"], *(line["hash"] for line in whole)):
        assert secret not in Path("a-1.jsonl").read_text()
    assert texts(read_log("a-1.jsonl")) == ["deal J", "?"]


@pytest.mark.parametrize("game", ["gardens", "goofspiel"])
def test_a_shared_log_replays_but_is_not_played_verified_or_counted(run, game):
    make_log("logs/a.jsonl", game, moves=10_000)
    run("share", "logs/a.jsonl", "logs/b.jsonl")
    assert read_log("logs/b.jsonl").result == read_log("logs/a.jsonl").result
    assert "cannot be fully verified" in run("verify", "logs/b.jsonl").out
    run("replay", "logs/b.jsonl", "--html", "b.html")
    assert "cannot be fully verified" in Path("b.html").read_text()
    for command in (["play"], ["fork", "c.jsonl"], ["share", "c.jsonl"]):
        assert "shared" in run(command[0], "logs/b.jsonl", *command[1:], status=2).err
    found = json.loads(run("stats", "logs", "--json").out)
    assert (found["leagues"][0]["variant"]["games"], found["left_out"]) == (1, {"shared": 1})


def test_bots_and_agents_get_only_their_side(monkeypatch):
    turns = []
    monkeypatch.setattr(RandomBot, "choose", lambda _bot, turn: turns.append(turn) or turn.legal[0])
    Match.start("kuhn-poker", ["bot:random", "bot:random"]).advance()
    Match.start("goofspiel", ["bot:random", "bot:random"], options={"cards": 1}).advance()
    first, second, _third, last = turns
    assert (first.state.cards[1], second.state.cards[0], first.moves[1].move) == (None, None, "?")
    assert (last.state.bids, last.moves[-1].move) == (((1, None),), "?")
    (environment := Environment("kuhn-poker")).reset(seed=1)
    assert environment.render().count("[?]") == 2


def test_moves_at_once_are_taken_in_any_order_and_hidden_until_the_last(run):
    run("new", "goofspiel", "a.jsonl", "-p", "Ana", "-p", "Leo", "-p", "Sam", "--seed", 1)

    def shown(*flags):
        return json.loads(run("show", "a.jsonl", "--json", *flags).out)

    assert shown()["waiting"] == [1, 2, 3]
    assert "Sam bids 11" in run("move", "a.jsonl", "bid 11", "--seat", 3).out
    run("move", "a.jsonl", "bid 9", "--seat", 3, status=1)
    assert "Leo bids a card" in run("move", "a.jsonl", "2: bid 12").out
    assert (shown()["waiting"], shown("--seat", 1)["state"]["bids"]) == (
        [1],
        [[3, None], [2, None]],
    )
    assert "bid 12" not in run("undo", "a.jsonl").out + run("redo", "a.jsonl").out
    assert "The bids are 1, 12, 11." in run("move", "a.jsonl", "bid 1", "--seat", 1).out
    run("undo", "a.jsonl", status=1)
    run("verify", "a.jsonl")
    listed = run("replay", "a.jsonl", "--moves", "--all").out
    run(*listed.splitlines()[0].split()[2:], "--log", "b.jsonl", typed=listed)
    assert read_log("b.jsonl").state == read_log("a.jsonl").state


def test_the_last_to_move_may_name_its_seat_too(run):
    run("new", "goofspiel", "a.jsonl", "-p", "Ana", "-p", "Leo")
    assert "The bids are 3, 2." in run("move", "a.jsonl", "2: bid 2", "1: bid 3").out


@pytest.mark.parametrize("typed", ["bid", "bdi 7"])
def test_a_slip_shows_a_hand_only_to_whoever_names_the_seat(run, typed):
    run("new", "goofspiel", "a.jsonl", "-p", "Ana", "-p", "Leo")
    assert re.search(r"'bid \d", run("move", "a.jsonl", typed, "--seat", 1, status=1).err)
    assert not re.search(r"'bid \d", run("move", "a.jsonl", typed, status=1).err)


def test_an_amendment_neither_confirms_nor_names_a_hidden_move(run, twins):
    assert (
        "move 2, '?', could" in run("amend", "a.jsonl", 1, "deal Q", "--reason", "x", status=1).err
    )
    first, second = twins("amend", 2, "deal K", "--seat", 1)
    assert first == second


def test_a_side_hides_that_a_move_was_forced_and_what_another_was_advised():
    match = Match.start("kuhn-poker", ["Ana", "Leo"])
    match.advance()
    match.play("bet", "automatic")
    assert [match.side(seat).moves[-1].how for seat in (1, 2)] == ["automatic", "typed"]
    hint = record_hint(match.history, 2, match.legal)
    told = [next(as_seen_in(match.side(seat), match.history, [hint])).moves for seat in (1, 2)]
    assert told == [(), ("call", "fold")]


def test_a_bot_does_not_wait_for_a_person_who_moves_at_the_same_time():
    match = Match.start("goofspiel", ["Ana", "bot:random"])
    match.advance()
    assert (match.waiting, match.history.header.undo) == ((1,), "safe")


def test_a_pipe_that_plays_for_several_is_shown_the_spectators_side(run):
    out = run("play", "kuhn-poker", *PEOPLE, typed="deal Q\ndeal K\nbet").out
    assert not re.search(r"dealt [QK]|\[[QK]\]|> deal", out)
