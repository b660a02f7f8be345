"""A long search by an evaluation plays nearly equal moves on for a few turns."""

from random import Random

import pytest

from eventcore import CHANCE, Odds, Result
from eventcore.bots.search import search
from tests.eventcore.bots.games import Orchard, Picked, Picking, Picks, made


def searched(kind, iterations, seed=0, players=2, **how):
    game = made(kind, players)
    return search(game, game.start(), Random(seed), iterations=iterations, **how)


def ranking(found):
    return [each.move.number for each in found]


def test_it_sees_a_gain_that_lies_beyond_the_tree():
    assert ranking(searched(Orchard, 400, plays_on=False)) == [0, 1, 2]
    assert ranking(searched(Orchard, 400)) == [1, 0, 2]


def test_lines_share_their_luck_so_moves_that_are_alike_stay_level():
    class Alike(Orchard):
        first_look = (0.5, 0.2, 0.5)

    first, second, _third = (each.scores[0] for each in searched(Alike, 400))
    by_the_tree = [each.scores[0] for each in searched(Alike, 100)]
    assert first + second == pytest.approx(sum(by_the_tree[:2]), abs=0.002)
    assert first - second <= by_the_tree[0] - by_the_tree[1] + 1e-9


def test_a_line_makes_the_best_moves_and_has_new_luck_in_each_draw():
    class Skilful(Orchard):
        """The gain needs a good second choice, and two throws that differ."""

        def evaluate(self, state):
            picks = state.numbers
            gains = picks[:1] == (1,) and picks[4:5] == (2,) and picks[1] != picks[3]
            chance = (self.first_look[picks[0]] if picks else 0.5) + 0.1 * gains
            return chance, 1 - chance

    assert ranking(searched(Skilful, 400, plays_on=False))[0] == 0
    assert ranking(searched(Skilful, 400))[0] == 1


def test_a_line_keeps_a_refutation_that_the_tree_found():
    class Trap(Orchard):
        """Pick 1 is answered by two moves, of which the first looks bad."""

        movers = (1, 2, 2, CHANCE, *Orchard.movers)

        def evaluate(self, state):
            first, reply = state.numbers[:1], state.numbers[1:3]
            tempting = 0.49 if reply == (1, 1) else 0.56 if reply[:1] == (1,) else 0.55
            chance = {(): 0.5, (0,): 0.52, (1,): tempting, (2,): 0.2}[first]
            return chance, 1 - chance

    assert ranking(searched(Trap, 100))[0] == ranking(searched(Trap, 1_000))[0] == 0


def test_one_lucky_line_is_not_taken_for_a_better_move():
    class LongShot(Orchard):
        movers = (1, CHANCE, 2, CHANCE, 1, CHANCE)

        def odds(self, state):
            return Odds("die", self.all_moves(), [1] * 30)

        def evaluate(self, state):
            return 1 / 30, 29 / 30

        def ending(self, *numbers):
            return [Result("win", (1 if numbers[0] == numbers[-1] else 2,))]

    assert max(searched(LongShot, 400, seed)[0].scores[0] for seed in range(20)) < 0.07


def test_a_result_keeps_its_exact_score():
    class MayDraw(Orchard):
        first_look = (0.5, 0.49, 0.49)

        def decide(self, state, move):
            draws = not state.numbers and move.number == 0
            return [*super().decide(state, move), *[Result("draw")] * draws]

    assert {each.move.number: each.scores for each in searched(MayDraw, 400)}[0] == [0.5, 0.5]


def test_the_budget_holds_where_the_mover_never_changes():
    class Solo(Orchard):
        movers, looks = (1, CHANCE) * 150, 0

        def evaluate(self, state):
            Solo.looks += 1
            return (0.5,)

    searched(Solo, 400, players=1, plays_on=False)
    by_the_tree, Solo.looks = Solo.looks, 0
    searched(Solo, 400, players=1)
    assert Solo.looks <= by_the_tree


def test_two_orders_of_the_same_moves_are_one_option():
    class AnyOrder(Orchard):
        movers = (1, *Orchard.movers)

        def evolve(self, state, event):
            after = super().evolve(state, event)
            return Picks(tuple(sorted(after.numbers))) if len(after.numbers) == 2 else after

        def evaluate(self, state):
            chance = 0.5 if state.numbers[:2] in [(0,), (1,), (0, 1)] else 0.2
            return chance, 1 - chance

    assert searched(AnyOrder, 1_000_000) == searched(AnyOrder, 100)


def test_a_plan_takes_the_shortest_of_equal_ways():
    class Detour(Picking):
        """After the first pick, pick 2 ends the game. The others only put that off."""

        movers = (1,) * 4

        def decide(self, state, move):
            is_over = len(state.numbers) == 3 or (state.numbers and move.number == 2)
            return [Picked(move.number), *[Result("draw")] * bool(is_over)]

        def evaluate(self, state):
            return 0.5, 0.5

    assert [move.number for move in searched(Detour, 100)[0].then] == [2]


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
