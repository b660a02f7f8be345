"""A long search by an evaluation plays nearly equal moves on for a few turns."""

from random import Random

import pytest

from eventcore import Result
from eventcore.bots.search import search
from tests.eventcore.bots.games import Orchard, made


def searched(kind, iterations, **how):
    game = made(kind)
    return search(game, game.start(), Random(0), iterations=iterations, **how)


def ranking(found):
    return [each.move.number for each in found]


def test_it_sees_a_gain_that_lies_beyond_the_tree():
    assert ranking(searched(Orchard, 400, plays_on=False)) == [0, 1, 2]
    assert ranking(searched(Orchard, 400)) == [1, 0, 2]


def test_the_luck_that_lines_share_is_taken_out_of_the_scores():
    def close_scores(iterations):
        return sum(each.scores[0] for each in searched(Orchard, iterations)[:2])

    assert close_scores(400) == pytest.approx(close_scores(100))


def test_a_clear_choice_takes_no_more_than_the_tree():
    class Clear(Orchard):
        first_look = (0.5, 0.3, 0.2)

    assert searched(Clear, 1_000_000) == searched(Clear, 100, plays_on=False)


def test_a_game_without_chance_spends_everything_on_its_tree():
    class Certain(Orchard):
        movers = (1, 2) * 8

    assert sum(each.visits - 1 for each in searched(Certain, 400)) == 399


def test_a_sure_win_is_never_traded_for_a_likely_one():
    class NearlyWon(Orchard):
        first_look = (0.99, 0.99, 0.2)

        def decide(self, state, move):
            wins = not state.numbers and move.number == 0
            return [*super().decide(state, move), *[Result("win", (1,))] * wins]

    best = searched(NearlyWon, 400)[0]
    assert (best.move.number, best.scores) == (0, [1, 0])
