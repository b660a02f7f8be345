"""Who may see and move, and when secrets end."""

import re
from pathlib import Path

import pytest

from analytics import Store
from eventcore import CHANCE, SPECTATOR, Match
from replays import read_log
from replays.live import Situation

pytestmark = pytest.mark.usefixtures("examples")

HAND = re.compile(r"dealt [JQK]|\[[JQK]\]")
TABLE = "club/round-001/table-01.jsonl"


def poker(*moves):
    match = Match.start("kuhn-poker", ["Ana", "Leo"], chance="manual")
    for move in moves:
        match.play(move)
    return match.history


@pytest.mark.parametrize(
    ("seat", "is_host", "cards", "mover"),
    [
        (1, False, ("J", None), 1),
        (2, False, (None, "K"), None),
        (SPECTATOR, False, (None, None), None),
        (SPECTATOR, True, (None, None), None),
        (1, True, ("J", None), 1),
    ],
)
def test_with_secrets_each_sees_and_moves_for_one_seat(seat, is_host, cards, mover):
    now = Situation.of(poker("deal J", "deal K"), seat, is_host=is_host)
    assert (now.history.state.cards, now.mover, bool(now.legal)) == (cards, mover, bool(mover))


def test_without_secrets_the_host_moves_for_any_person():
    history = Match.start("tic-tac-toe", ["Ana", "Leo"]).history
    assert Situation.of(history, SPECTATOR, is_host=True).mover == 1
    assert Situation.of(history, SPECTATOR).mover is None


def test_the_draws_that_a_seat_is_offered_do_not_tell_a_hand():
    jack, queen = (Situation.of(poker(f"deal {card}"), 2) for card in "JQ")
    assert (jack.mover, jack.legal) == (CHANCE, queen.legal)
    assert len(Situation.of(poker("deal J"), SPECTATOR, is_host=True).legal) == 2
    assert Situation.of(poker("deal J"), SPECTATOR).mover is None


def test_a_result_that_showed_the_hands_cannot_be_taken_back(run):
    run("new", "kuhn-poker", "a.jsonl", "-p", "Ana", "-p", "Leo")
    run("move", "a.jsonl", "check")
    run("result", "a.jsonl", "resign:Leo")
    assert len(HAND.findall(run("show", "a.jsonl").out)) == 2
    assert "showed everybody" in run("result", "a.jsonl", "none", status=2).err
    run("result", "a.jsonl", "draw")
    run("fork", "a.jsonl", "b.jsonl")
    run("move", "b.jsonl", "check")


def test_a_tournaments_result_shows_no_hand_while_it_can_be_taken_back(run):
    Path("k.toml").write_text('game = "kuhn-poker"\nentrants = ["Ana", "Leo"]')
    run("tournament", "k.toml", "club")
    run("move", TABLE, "check")
    run("result", TABLE, "resign:Leo")
    run("report", "club", "--site", "site")
    (replay,) = Path("site/replays").iterdir()
    for shown in (replay.read_text(), run("show", TABLE).out, run("replay", TABLE).out):
        assert not HAND.search(shown)
    with Store(TABLE) as store:
        assert store.rows("SELECT seed, result FROM games") == [{"seed": None, "result": "win"}]
        assert store.rows("FROM moves") == []
    run("result", TABLE, "none")
    run("move", TABLE, "check")
    assert read_log(TABLE).result
    assert len(HAND.findall(run("show", TABLE).out)) == 2
