import json
import shlex
import sys

import pytest
from hypothesis import given as any_of
from hypothesis import strategies as st

from eventcore import BadInput, Game, Match, MoveRange, Refusal, Result, Settings
from eventcore.coach.review import review
from eventcore.rules.many import spread
from eventcore.rules.notation import parse_move
from eventcore.testing import check_game, given
from tests.eventcore.rules.auction import MOST, Auction, Bid, Pass, Raised


def made(game=Auction, **methods):
    return type("Changed", (game,), methods)(2, Settings(), Settings())


@pytest.fixture
def auction(install):
    install("games", auction=f"{Auction.__module__}:Auction")


@any_of(st.integers(-5, 5), st.integers(-5, 20), st.integers(1, 3), st.slices(10))
def test_a_range_of_moves_behaves_as_their_list(start, stop, step, part):
    numbers = range(start, stop, step)
    lazy, listed = MoveRange(Bid, numbers, Pass()), [*map(Bid, numbers), Pass()]
    assert ([*lazy], lazy[part], lazy[-1]) == (listed, listed[part], Pass())
    for move in [*map(Bid, range(-6, 21)), Pass(), Bid("1"), None]:
        assert (move in lazy) == (move in listed)


@any_of(st.integers(1, 200), st.integers(2, 50))
def test_a_spread_has_both_ends_and_no_move_twice(count, most):
    some = [*spread(range(count), most)]
    assert some == sorted({*some, 0, count - 1})
    assert len(some) == min(count, most)


@pytest.mark.parametrize("typed", ["bid 7", "  BID   007 ", "b 7", "PÚJA 7", "pu 7"])
def test_a_move_is_read_as_people_type_it(typed):
    game = made(local_words=lambda self: {"bid": "puja"})
    assert parse_move(game, game.legal(game.start()), typed) == Bid(7)


@pytest.mark.parametrize("typed", ["", "bid", "bid x", "bid 1 2", "undo 3", "bid " + "9" * 5000])
def test_what_is_no_move_is_refused(typed):
    game = made(read_unlisted_move=lambda self, text: Bid(int(text.split(maxsplit=1)[1])))
    with pytest.raises(Refusal, match=r"not a move|too long"):
        parse_move(game, game.legal(game.start()), typed)


def test_a_log_holds_only_canonical_texts(auction):
    match = Match.start("auction", ["Ana", "Bo"])
    assert "bid 007" not in match.game.moves_by_text
    with pytest.raises(Refusal, match="not a move"):
        match.play(Bid(7.0))
    assert [match.play(move).move for move in ("bid 007", Bid(8))] == ["bid 7", "bid 8"]


def test_a_game_needs_a_list_or_a_parser():
    with pytest.raises(BadInput, match="`all_moves`, or `read_unlisted_move`"):
        check_game(made(read_unlisted_move=Game.read_unlisted_move))


def test_rules_are_tested_as_any_others():
    check_game(made(), range(3))
    position = given(made(), "bid 500")
    position.when("bid 500").then_refused("bad-bid")
    position.when("bid 123456").then(Raised(2, 123456)).when("pass").then(Result("win", (2,)))


@pytest.mark.parametrize(
    ("methods", "found"),
    [
        (
            {"read_unlisted_move": lambda self, text: Bid(int(text[4:]))},
            "'pass' cannot be read back",
        ),
        ({"decide": lambda self, state, move: [Result("draw")]}, "'bid 0' is accepted but not"),
        (
            {
                "read_unlisted_move": Game.read_unlisted_move,
                "all_moves": lambda self: map(Bid, range(MOST)),
            },
            "define `read_unlisted_move`",
        ),
    ],
)
def test_check_game_finds_a_fault(methods, found):
    with pytest.raises(AssertionError, match=found):
        check_game(made(**methods))


def test_commands_say_little(run, auction):
    examples = "There are 999999501 moves, such as 'bid 501', 'bid 1000000000' or 'pass'."
    played = run("play", "auction", "-p", "Ana", "-p", "Bo", "--log", "a.jsonl", typed="B 500\n")
    refused = run("move", "a.jsonl", "bid 4", status=1)
    for text in (played.out, refused.err, run("show", "a.jsonl").out):
        assert examples in " ".join(text.split())
        assert len(text) < 1_000
    shown = json.loads(run("show", "a.jsonl", "--json").out)
    assert (len(shown["legal"]), shown["legal_count"]) == (1_000, 999_999_501)
    run("move", "a.jsonl", "bid 600", "bid 700")
    run("amend", "a.jsonl", 2, "bid 650")
    assert "ok, 3 moves" in run("verify", "a.jsonl").out
    run("repro", "a.jsonl")
    run("fuzz", "auction", "--games", 3)


@pytest.mark.parametrize("bot", ["random", "greedy", "mcts,iterations=20"])
def test_bots_play(auction, bot):
    match = Match.start("auction", [f"bot:{bot}", "bot:random"], seed=1)
    match.advance()
    assert match.history.moves[-1].move == "pass"


def test_a_move_that_search_passed_over_is_reviewed(auction):
    match = Match.start("auction", ["Ana", "Bo"])
    match.play("bid 123456789")
    assert len(review(match.history, iterations=20).chances) == 2


def test_a_crash_is_found_and_shrunk(run, auction, monkeypatch):
    def evolve(self, state, event, sound=Auction.evolve):
        assert not (isinstance(event, Raised) and event.seat == 2)
        return sound(self, state, event)

    monkeypatch.setattr(Auction, "evolve", evolve)
    assert ": 1 moves:" in run("fuzz", "auction", "--games", 3, "--seconds", 1, status=1).out


def test_an_outside_bot_may_choose_what_it_was_not_shown(auction):
    code = """import json, sys
for line in map(json.loads, sys.stdin):
    if line["type"] == "turn":
        print(json.dumps({"move": f"bid {line['legal_count'] // 7}"}), flush=True)"""
    with Match.start(
        "auction", ["exec:" + shlex.join([sys.executable, "-c", code]), "Bo"]
    ) as match:
        assert match.step().move == f"bid {(MOST + 1) // 7}"


def test_pettingzoo_refuses(auction):
    from replays.rl import Environment

    with pytest.raises(BadInput, match="does not list its moves"):
        Environment("auction")
