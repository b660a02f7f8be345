"""The bots in games that were written from the manual alone."""

from random import Random

import pytest

from eventcore import Match, Settings
from eventcore.bots.search import search
from eventcore.bots.search.blind import blind_play
from eventcore.bots.search.goal import goal_of
from eventcore.coach import commentary, hints
from eventcore.play.players import parse_entrants
from tests.games.eights import CrazyEights, Draw
from tests.games.euchre import Euchre, Options
from tests.games.lanterns import Lanterns

LANTERNS = Lanterns(2, Settings(), Settings())


def choice(moves, seed):
    match = Match.seat(LANTERNS, parse_entrants(["Ana", "Leo"]), chance="manual")
    for move in moves.split(", "):
        match.play(move)
    side = match.side(match.to_move)
    return str(search(LANTERNS, side.state, Random(seed), iterations=10, seen=side.moves)[0].move)


DEAL = "deal r1, deal g1, deal b1, deal r2, deal g1, deal b4, deal r3, deal g4"


@pytest.mark.parametrize("seed", range(2))
def test_it_gives_a_useful_clue_and_leaves_its_own_unknown_cards(seed):
    assert choice(DEAL, seed) == "whisper 2 1"


def test_it_plays_the_card_that_a_clue_made_sure():
    assert choice(f"{DEAL}, whisper 2 1", 0) == "hang 1"


HANDS = ("JH JD AH KC AS", "9H 10H QH AC 9C", "9D 10D QD KD AD", "10C JC 9S 10S JS")


def euchre(game, moves=""):
    match = Match.seat(game, parse_entrants([*"ABCD"]), chance="manual")
    for cards in zip(*map(str.split, HANDS), strict=True):
        for card in cards:
            match.play(f"deal {card}")
    for move in ["deal KH", *filter(None, moves.split(", "))]:
        match.play(move)
    return match


def test_it_defends_although_it_cannot_score(monkeypatch):
    monkeypatch.setattr(hints, "ITERATIONS", 2)
    tricks = ", ".join(
        f"play {card}" for card in ["JH", "9H", "KH", "JD", "10H", "9S", "AH", "QH", "10S", "KC"]
    )
    match = euchre(Euchre(4, Options(), Settings()), f"order alone, discard JS, {tricks}")
    lines = commentary.hinted(match.history, hints.hint(match))
    assert lines[0] == "Estimated lead at the end of this deal:"
    assert lines[1].startswith("  play AC (-1.0)")


def test_without_scores_a_level_game_is_an_even_chance():
    class ToWin(Euchre):
        def scores(self, result):
            return super().scores(result)

    game = ToWin(4, Options(), Settings())
    assert blind_play(goal_of(game)).worth(game.start()) == [0.5] * 4
    side = euchre(game).side(1)
    best = search(game, side.state, Random(0), iterations=2, seen=side.moves)[0]
    assert 0.5 < best.scores[0] < 0.9


@pytest.mark.parametrize(("figures", "is_said"), [((12, 15, 13), True), ((12, 13, 15), False)])
def test_a_hint_says_why_its_figures_are_out_of_order(figures, is_said):
    history = Match.seat(CrazyEights(3, Settings(), Settings()), parse_entrants([*"ABC"])).history
    best = [hints.Advice(Draw(), figure, "", is_level=True) for figure in figures]
    assert ("the others' scores" in commentary.hinted(history, best)[-1]) == is_said
