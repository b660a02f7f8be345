"""Search in games that have no evaluation, or have scores or secrets."""

from functools import cache
from itertools import permutations, product
from random import Random

import pytest
from pig import Tally
from tic_tac_toe import TicTacToe

from eventcore import CHANCE, BadInput, Match, Result, load_game
from eventcore.bots.search import playouts, search
from eventcore.coach import hints
from eventcore.coach.review import review
from eventcore.play.players import parse_entrants
from eventcore.testing import given
from tests.eventcore.bots.games import FiveDice, FollowSuit, Picked, Picking, made

pytestmark = pytest.mark.usefixtures("examples")


@pytest.fixture(autouse=True)
def _short_hints(monkeypatch):
    monkeypatch.setattr(hints, "ITERATIONS", 30)


def best(game, state, iterations=20, seed=0):
    return search(game, state, Random(seed), iterations=iterations)[0]


def table(game, *players, moves=(), **header):
    match = Match.seat(game, parse_entrants(players), **header)
    for move in moves:
        match.play(move)
    return match


def kuhn(*moves):
    return table(load_game("kuhn-poker"), "Ana", "Leo", moves=moves, chance="manual")


def test_it_proves_a_forced_win_and_stops():
    game = made(TicTacToe)
    found = best(game, given(game, "mark a1", "mark a2").state, iterations=1_000_000)
    assert (found.is_proven, found.scores) == (True, [1, 0])


def test_it_answers_each_opening_of_tic_tac_toe_with_a_move_that_holds():
    game = made(TicTacToe)

    @cache
    def seconds_worth(state):
        if state.result:
            return game.scores(state.result)[1]
        worths = [seconds_worth(game.after(state, move)) for move in game.legal(state)]
        return max(worths) if game.to_move(state) == 2 else min(worths)

    for opening in game.legal(game.start()):
        state = game.after(game.start(), opening)
        assert seconds_worth(game.after(state, best(game, state, 100).move)) == 0.5


@pytest.mark.parametrize(("at_stake", "move"), [(0, "roll"), (6, "roll"), (45, "hold")])
def test_it_knows_when_to_stop_at_pig(at_stake, move):
    assert str(best(load_game("pig"), Tally((30, 30), 1, at_stake), 100).move) == move


@pytest.mark.parametrize(("lowest", "move"), [(False, "pick 2"), (True, "pick 0")])
@pytest.mark.parametrize("players", [1, 2])
def test_it_plays_for_the_score_when_every_move_wins(players, lowest, move):
    class Scored(Picking):
        lowest_wins = lowest and players == 1

        def ending(self, number):
            scores = [500 + number, 900 if lowest else 100][:players]
            return [Result.of_scores(scores, lowest_wins=lowest)]

    game = made(Scored, players)
    assert {str(best(game, game.start(), seed=seed).move) for seed in range(5)} == {move}


@pytest.mark.parametrize("has_evaluation", [False, True])
def test_five_dice_are_sampled(has_evaluation):
    class Counted(FiveDice):
        moves = 0

        def decide(self, state, move):
            Counted.moves += 1
            return super().decide(state, move)

        def evaluate(self, state):
            return [0.5, 0.5] if has_evaluation else None

    best(game := made(Counted), game.start(), 100)
    assert Counted.moves < (64 * 100 if has_evaluation else 100_000)


def test_it_names_a_high_face_of_five_dice():
    game = made(FiveDice)
    assert str(best(game, game.start(), 100).move) == "pick 6"


@pytest.mark.parametrize("ask", [Match.step, lambda match: hints.hint(match, 1)])
def test_a_game_that_never_ends_is_stopped(monkeypatch, ask):
    monkeypatch.setattr(playouts, "MAX_MOVES", 100)
    with pytest.raises(BadInput, match=r"picking cannot be searched: .* 100 moves"):
        ask(table(made(Picking), "bot:mcts", "Leo"))


def test_it_is_less_exploitable_at_kuhn_poker_than_plain_ismcts_and_bluffs():
    bets = {}
    for card, betting in product("JQK", [(), ("check",), ("bet",), ("check", "bet")]):
        seat, other = len(betting) % 2 + 1, "J" if card == "K" else "K"
        cards = (card, other) if seat == 1 else (other, card)
        side = kuhn(*(f"deal {each}" for each in cards), *betting).side(seat)
        found = search(side.game, side.state, Random(0), iterations=100, seen=side.moves)
        chosen = {str(each.move): each.visits - each.at_random for each in found}
        bets[card, betting] = chosen.get("bet", chosen.get("call")) / sum(chosen.values())
    game = load_game("kuhn-poker")

    def best_reply(seat, reaches):
        """What `seat` wins over some hands that it cannot tell apart, each with its weight."""
        state = next(iter(reaches))
        if state.result:
            return sum(each.result.scores[seat - 1] * reach for each, reach in reaches.items())
        mover, values = game.to_move(state), []
        for move in game.legal(state):
            after = {}
            for each, reach in reaches.items():
                chip = bets[each.cards[mover - 1], each.actions]
                share = chip if str(move) in ("bet", "call") else 1 - chip
                after[game.after(each, move)] = reach * (1 if mover == seat else share)
            values.append(best_reply(seat, after))
        return max(values) if mover == seat else sum(values)

    deals = [given(game, f"deal {a}", f"deal {b}").state for a, b in permutations("JQK", 2)]
    gains = [
        best_reply(seat, {deal: 1 / 6 for deal in deals if deal.cards[seat - 1] == card})
        for seat, card in product((1, 2), "JQK")
    ]
    assert sum(gains) / 2 < 0.11
    assert bets["J", ("check",)] > 0.1


def test_the_others_in_its_search_cannot_see_its_hidden_move():
    class GuessMyNumber(Picking):
        movers = (1, 2)

        def ending(self, number, guess):
            return [Result("win", (2 if guess == number else 1,))]

        def as_seen(self, event, seat, state):
            return Picked(None) if seat != 1 and not state.numbers else event

    game = made(GuessMyNumber)
    found = [best(game, game.start(), seed=seed) for seed in range(12)]
    assert sum(each.scores[0] for each in found) / 12 == pytest.approx(2 / 3, abs=0.1)
    assert len({each.move for each in found}) == 3


@pytest.mark.parametrize("seed", range(3))
def test_with_secrets_it_keeps_trying_a_gamble_that_random_play_loses(seed):
    class Gamble(Picking):
        """Pick 0 makes sure of 8. Pick 1 makes 10, if the next pick is the face of a die."""

        movers, numbers = (1, CHANCE, 1), range(6)

        def legal(self, state):
            return super().legal(state)[: None if state.numbers else 2]

        def ending(self, first, face, last):
            return [Result("win", (1,), (10 * (face == last) if first else 8,))]

        def as_seen(self, event, seat, state):
            return event

    game = made(Gamble, 1)
    found = search(game, game.start(), Random(seed), iterations=300)
    assert max(found, key=lambda each: each.scores).move.number == 1


@pytest.mark.parametrize("bot", ["bot:greedy", "bot:mcts,iterations=2"])
def test_bots_play_games_with_secrets(bot):
    for game in (
        load_game("kuhn-poker"),
        load_game("goofspiel", 2, {"cards": 4}),
        made(FollowSuit),
    ):
        (match := table(game, "bot:random", bot, seed=1)).advance()
        assert not match.history.declared
    (match := table(load_game("goofspiel"), "Ana", bot)).advance()
    assert [move.by for move in match.history.moves] == ["chance", 2]


def test_a_hint_is_worded_in_the_score(run):
    run("new", "kuhn-poker", "a.jsonl", "-p", "Ana", "-p", "Leo", "--chance", "manual")
    run("move", "a.jsonl", "deal J", "deal K", "bet")
    said = run("hint", "a.jsonl", "--seat", 2).out
    assert said.splitlines() == ["Estimated final score:", "  call (2.0)", "  fold (-1.0)"]


def test_a_hint_is_for_any_seat_that_has_yet_to_bid():
    (match := table(load_game("goofspiel", 2, {"cards": 2}), "Ana", "Leo", seed=1)).advance()
    assert {str(each.move) for each in hints.hint(match, 2)} == {"bid 1", "bid 2"}


def test_a_review_judges_a_move_by_what_its_player_knew():
    unlucky = review(kuhn("deal Q", "deal K", "check", "check").history, 30)
    assert 3 not in [mistake.n for mistake in unlucky.mistakes]
    worst = review(kuhn("deal J", "deal K", "bet", "fold").history, 30).mistakes[0]
    assert (worst.n, worst.better, worst.loss) == (4, "call", pytest.approx(3))


def test_a_review_takes_bids_in_any_order_and_says_what_it_does(run):
    run("new", "goofspiel", "a.jsonl", "-p", "Ana", "-p", "Leo", "--option", "cards=2")
    run("move", "a.jsonl", "2: bid 1", "1: bid 2", "2: bid 2", "1: bid 1")
    said = " ".join(run("review", "a.jsonl", "--iterations", 5).out.split())
    assert "judged only by what its player knew" in said


def test_a_loss_in_the_score_is_not_counted_in_wins(run):
    run("new", "kuhn-poker", "a.jsonl", "-p", "Ana", "-p", "Leo", "--chance", "manual")
    run("move", "a.jsonl", "deal J", "deal K", "bet", "fold")
    said = " ".join(run("review", "a.jsonl", "--iterations", 5).out.split())
    assert "cost Leo about 3.0 points, on average. Played: fold Better: call" in said


@pytest.mark.parametrize("bot", [None, "bot:greedy", "bot:mcts,iterations=2"])
def test_a_scenario_asks_a_bot_from_its_side(bot):
    scenario = given(game := load_game("kuhn-poker"), "deal J", "deal K", "bet")
    scenario.then_a_bot_can_choose(bot)
    with pytest.raises(BadInput, match="a position that moves lead to"):
        given(game, state=scenario.state).then_a_bot_can_choose(bot)


def test_a_search_that_is_not_told_the_moves_says_so():
    side = kuhn("deal J", "deal K").side(1)
    with pytest.raises(BadInput, match="do not lead to its turn"):
        best(side.game, side.state)
