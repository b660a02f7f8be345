from collections import Counter
from itertools import count, islice
from random import Random

import pytest
from msgspec.structs import replace

from eventcore import Match, load_game
from eventcore.bots.search import budget, search
from eventcore.bots.unseen import Worlds, fitting
from eventcore.errors import NoWorld
from eventcore.log.sides import seen_events
from eventcore.play.players import parse_entrants
from tests.eventcore.bots.games import FollowSuit, HiddenDice, HoldThree, Picked, SealedOffers, made
from tests.games.eights import CrazyEights, DoubleEights


def after_random_moves(game, moves, seed):
    match = Match.seat(game, parse_entrants(["bot:random"] * len(game.seats)), seed=seed)
    while len(match.history.moves) < moves and not match.result:
        match.step()
    return match


def typed(game, *moves):
    match = Match.seat(game, parse_entrants(["Ana", "Leo"]), chance="manual")
    for move in moves:
        match.play(move)
    return match


def sampler(match, seat):
    return Worlds.fitting(match.game, match.side(seat).moves, seat, Random(0))


def state_seen(game, world, seat):
    whole = seen = world.start
    for step in world.steps:
        assert step.move in game.legal_for(whole, step.by)
        seen = game.fold(seen, seen_events(game, whole, step.events, seat))
        whole = game.fold(whole, game.decide_for(whole, step.by, step.move))
    assert whole == world.state
    return seen


@pytest.mark.parametrize("seat", [0, 1, 2])
@pytest.mark.parametrize("seed", range(3))
def test_hands_from_a_full_deck_fit_all_that_was_played_later(seed, seat):
    match = after_random_moves(made(FollowSuit), 70, seed)
    found = sampler(match, seat)
    assert found.effort < 30_000
    samples = [found.sample() for _ in range(5)]
    assert all(state_seen(match.game, each, seat) == match.side(seat).state for each in samples)
    assert len({each.state for each in samples}) > 1


@pytest.mark.parametrize("kind", [CrazyEights, DoubleEights])
@pytest.mark.parametrize("players", [2, 4])
def test_hands_are_found_and_varied_after_the_discards_were_reshuffled(kind, players, monkeypatch):
    monkeypatch.setattr(fitting, "MAX_EFFORT", 40_000)
    game = made(kind, players)
    matches = (after_random_moves(game, 250, seed) for seed in count())
    varieties = []
    for match in islice((each for each in matches if not each.result), 2):
        found = sampler(match, 1)
        samples = [found.sample() for _ in range(5)]
        assert all(state_seen(game, each, 1) == match.side(1).state for each in samples)
        varieties.append(len({each.state for each in samples}))
    assert max(varieties) > 2


@pytest.mark.parametrize("players", [2, 4])
def test_bids_made_at_once_are_known_once_shown_and_open_until_then(examples, players):
    match = after_random_moves(load_game("goofspiel", players), 10 * (players + 1) + 2, 1)
    found = sampler(match, 2)
    states = [found.sample().state for _ in range(40)]
    assert {state.hands for state in states} == {match.state.hands}
    assert {state.bids[0][1] for state in states} == set(match.state.hands[0])


def test_a_hidden_card_is_any_of_the_others(examples):
    found = sampler(typed(load_game("kuhn-poker"), "deal Q", "deal K"), 1)
    cards = Counter(found.sample().state.cards for _ in range(1000))
    assert cards.keys() == {("Q", "J"), ("Q", "K")}
    assert cards["Q", "J"] == pytest.approx(500, abs=60)


def test_hidden_draws_follow_the_odds_given_what_was_told():
    found = sampler(typed(made(HiddenDice), "pick 1", "pick 1"), 1)
    firsts = Counter(found.sample().state.numbers[0] for _ in range(10_000))
    assert [firsts[n] / 10_000 for n in range(3)] == pytest.approx([0.3, 0.4, 0.3], abs=0.05)


@pytest.mark.parametrize("seat", [0, 1, 2])
def test_a_hidden_move_among_too_many_to_list_is_found_from_what_was_shown(seat):
    match = after_random_moves(made(SealedOffers), 4, 1)
    assert sampler(match, seat).sample().state == match.state


@pytest.mark.parametrize("seed", range(5))
def test_such_a_move_is_also_found_when_only_its_rough_size_is_shown(seed):
    class Rough(SealedOffers):
        def decide(self, state, move):
            return super().decide(state, replace(move, coins=move.coins // 10, gems=0))

    match = after_random_moves(made(Rough), 2, seed)
    assert sampler(match, 1).sample().state == match.state


def impossible_dice():
    match = typed(made(HiddenDice), "pick 1", "pick 1")
    first, second = match.side(1).moves
    return match, [first, replace(second, events=(Picked(None), Picked(9)))]


def test_it_says_when_nothing_fits(monkeypatch):
    monkeypatch.setattr(fitting, "MAX_EFFORT", 2_000)
    match, seen = impossible_dice()
    with pytest.raises(NoWorld, match="explains move 2"):
        Worlds.fitting(match.game, seen, 1, Random(0))


def test_a_search_with_a_time_limit_stops_looking_for_a_fit(monkeypatch):
    monkeypatch.setattr(budget, "SECONDS_FOR_A_FIT", 0)
    match, seen = impossible_dice()
    with pytest.raises(NoWorld, match="not enough time"):
        search(match.game, match.side(1).state, Random(0), seconds=0.05, seat=1, seen=seen)


def may_hold_a_two(match):
    """The 2 was laid in the first filling of the deck, and has not been seen since."""
    laid, (own, _theirs) = match.state.laid, match.state.hands
    return "2" in laid[:6] and "2" not in (*laid[6:], *own)


def test_a_seats_number_does_not_pin_the_card_of_that_number_in_a_reshuffled_deck():
    matches = (after_random_moves(made(HoldThree), 26, seed) for seed in count())
    for match in islice((each for each in matches if may_hold_a_two(each)), 3):
        found = sampler(match, 1)
        assert {"2" in found.sample().state.hands[1] for _ in range(200)} == {True, False}
