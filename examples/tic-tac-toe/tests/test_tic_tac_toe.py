from functools import cache

from tic_tac_toe import Marked

from eventcore import Result, load_game
from eventcore.testing import check_game, given

GAME = load_game("tic-tac-toe")


def test_what_the_engine_expects_of_every_game():
    check_game(GAME)


def test_three_in_a_row_win():
    position = given(GAME, "mark a1", "mark a2", "mark b1", "mark b2")
    position.when("mark b2").then_refused("square-taken")
    position.when("mark c1").then(Marked(1, "c1"), Result("win", (1,)))


def test_the_known_counts_of_games_and_positions():
    @cache
    def games_from(state):
        return sum(games_from(GAME.after(state, move)) for move in GAME.legal(state)) or 1

    assert games_from(GAME.start()) == 255_168
    assert games_from.cache_info().currsize == 5_478
