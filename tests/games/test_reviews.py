"""A review of a card game."""

import re
from statistics import pstdev

from cli.terminal import reviews
from eventcore import Match, Settings
from eventcore.bots.unseen import fitting
from eventcore.coach import commentary
from eventcore.coach.estimates import Estimator
from eventcore.coach.review import Review, Swing, review
from eventcore.play.players import parse_entrants
from replays.page import page
from tests.eventcore.bots.games import made
from tests.eventcore.bots.test_worlds import after_random_moves
from tests.games.eights import CrazyEights
from tests.games.lanterns import Lanterns
from tests.games.test_bots import DEAL, Euchre, Options, euchre


def seesaw(history):
    """A review whose chances change at every move."""
    pairs, swings = len(history.names) // 2, [Swing() for _seat in history.names]
    chances = [[n % 2, 1 - n % 2] * pairs for n in range(len(history.moves) + 1)]
    return Review(chances, swings, [], 0, swings)


def test_a_deal_is_one_row(capsys):
    history = euchre(Euchre(4, Options(), Settings()), "pass").history
    reviews.say_review(history, seesaw(history))
    rows = capsys.readouterr().out.split("\n\n")[0].splitlines()[3:]
    assert [row[:22].strip() for row in rows] == ["21 21 draws", "22 A: pass"]


def test_a_cooperative_game_shows_its_score_and_no_flat_chance(capsys):
    game = Lanterns(2, Settings(), Settings())
    match = Match.seat(game, parse_entrants(["Ana", "Leo"]), chance="manual")
    for move in [*DEAL.split(", "), "whisper 2 1", "hang 1"]:
        match.play(move)
    reviews.say_review(match.history, found := seesaw(match.history))
    assert 'id="chart"' not in page(match.history, found)
    shown = capsys.readouterr().out
    assert "%" not in shown
    assert re.search(r"10 Leo: hang 1 +1\n", shown)


def test_estimates_of_a_long_and_open_game_agree_with_each_other():
    history = after_random_moves(made(CrazyEights), 11, 1).history
    chances = [Estimator(history, None, seed).value(history.state)[0] for seed in range(8)]
    assert pstdev(chances) < 0.06


def test_a_move_with_no_guess_at_the_cards_is_left_out_and_the_rest_is_told(monkeypatch):
    history = after_random_moves(made(CrazyEights), 30, 2).history
    monkeypatch.setattr(fitting, "MAX_EFFORT", 0)
    found = review(history, 1)
    assert len(found.chances) == 31
    said = f"could not guess the hidden cards at move {found.unjudged[0]},"
    assert said in commentary.caveat(history, found)
