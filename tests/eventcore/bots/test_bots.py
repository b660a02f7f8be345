from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from tic_tac_toe import TicTacToe

from eventcore import Match, Move, Settings, Turn, load_game
from eventcore.bots.builtin.random import RandomBot
from eventcore.bots.search import budget, search
from eventcore.play.registry import BOTS
from eventcore.testing import given
from tests.logs import texts


def played(game, bots, seed, **set_up):
    match = Match.start(game, [f"bot:{bot}" for bot in bots], seed=str(seed), **set_up)
    match.advance()
    return match


def test_greedy_plays_ed_and_wolf_with_purpose():
    tables = [played("ed-and-wolf", ["greedy"] * 2, seed).state for seed in range(10)]
    assert not any(table.stack for table in tables)
    assert sum(len(player.plants) for table in tables for player in table.players) >= 5 * 20


def test_easy_plays_ed_and_wolf_with_purpose():
    matches = [played("ed-and-wolf", ["easy", "random"], seed) for seed in range(5)]
    assert all(match.result.winners == (1,) for match in matches)
    assert sum(len(match.state.players[0].plants) for match in matches) >= 4 * 5


@pytest.mark.parametrize(("bot", "games"), [("greedy", 12), ("normal", 3)])
def test_bots_go_to_eds_room_when_they_must(bot, games):
    options = {"must_reach_room": True}
    tables = [played("ed-and-wolf", [bot] * 2, n, options=options).state for n in range(games)]
    assert all(player.has_reached_room for table in tables for player in table.players)


@pytest.mark.parametrize("game", ["gardens", "tic-tac-toe", "kuhn-poker", "goofspiel", "pig"])
def test_each_level_moves_in_any_game(examples, game):
    for level in ("easy", "normal", "hard,iterations=3"):
        match = Match.start(game, [f"bot:{level}", "bot:random"], seed="1")
        for _step in range(8):
            match.step()
        assert any(move.by == 1 for move in match.history.moves)
        assert not match.history.declared


def test_mcts_beats_random_even_on_a_small_budget():
    bots = ["mcts,iterations=5", "random"]
    assert all(played("ed-and-wolf", bots, seed).result.winners == (1,) for seed in range(2))


@pytest.mark.parametrize(("seats", "coop"), [(2, False), (3, False), (4, False), (3, True)])
def test_mcts_is_reproducible_at_any_table(seats, coop):
    games = [
        played("gardens", ["mcts,iterations=5"] * seats, 1, options={"coop": coop}) for _ in "ab"
    ]
    assert games[0].result
    assert texts(games[0].history) == texts(games[1].history)


def test_without_an_evaluation_the_search_still_blocks_a_line():
    game = TicTacToe(2, Settings(), Settings())
    state = given(game, "mark a1", "mark b2", "mark b1").state
    assert str(search(game, state, Random(0), iterations=100)[0].move) == "mark c1"


def test_a_budget_in_seconds_is_kept(monkeypatch):
    game, milliseconds = load_game("ed-and-wolf"), count()
    monkeypatch.setattr(
        budget, "time", SimpleNamespace(monotonic=lambda: next(milliseconds) / 1000)
    )
    search(game, game.start(), Random(0), seconds=0.05)
    assert 50 <= next(milliseconds) < 60


def test_a_bot_is_not_given_the_seed(monkeypatch):
    turns = []
    monkeypatch.setattr(RandomBot, "choose", lambda _bot, turn: turns.append(turn) or turn.legal[0])
    played("gardens", ["random"] * 2, "top-secret")
    assert "top-secret" not in repr(turns[-1])


class Take(Move, frozen=True, tag="take"):
    cards: list[int]

    def __str__(self):
        return " ".join(map(str, ["take", *self.cards]))


class Handfuls(TicTacToe):
    def appeal(self, state, move):
        return len(move.cards)


@pytest.mark.parametrize("bot", ["greedy", "easy"])
def test_moves_that_hold_lists_are_weighed_like_any_others(bot):
    game, legal = Handfuls(2, Settings(), Settings()), [Take([1]), Take([1, 2, 3]), Take([1, 2])]
    assert BOTS[bot](Settings()).choose(Turn(game, game.start(), 1, legal, [], 0)) == legal[1]
