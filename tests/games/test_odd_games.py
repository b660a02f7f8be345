"""The search in games that are unlike those it was tuned on."""

from random import Random

from msgspec.structs import replace

from eventcore import CHANCE, Event, Match, Result
from eventcore.bots.search.bluffing import _Trees
from eventcore.bots.search.goal import goal_of
from eventcore.bots.unseen import Worlds, fitting
from eventcore.coach.review import review
from eventcore.play.players import parse_entrants
from eventcore.present import story
from tests.eventcore.testing.games import Cards, Draw, Drew, Murmured, Play, made
from tests.games.eights import CrazyEights


def at_random(game, moves):
    match = Match.seat(game, parse_entrants(["bot:random"] * len(game.seats)), seed="1")
    while not match.result and len(match.history.moves) < moves:
        match.step()
    return match


class DealtUnseen(Cards):
    """Seat 1 draws ten cards, unseen until the last. Then seat 2 names a number."""

    def to_move(self, state):
        return 2 if state.turns else CHANCE

    def legal(self, state):
        return () if state.result else [Play(1), Play(2)] if state.turns else self.odds(state).moves

    def decide(self, state, move):
        if isinstance(move, Draw):
            return [Drew(1, move.card), *[Murmured()] * (len(state.hands[0]) == 9)]
        return [Result("win", (2 if move.card in state.hands[0] else 1,))]

    def evolve(self, state, event):
        is_dealt = isinstance(event, Murmured)
        return replace(state, turns=1) if is_dealt else super().evolve(state, event)

    def as_seen(self, event, seat, state):
        return None if isinstance(event, Drew) and seat != 1 else event


def test_a_long_run_of_moves_may_go_wholly_unseen(monkeypatch):
    monkeypatch.setattr(fitting, "MAX_EFFORT", 2_000)
    match = at_random(made(DealtUnseen), 10)
    worlds = Worlds.before_its_move(match.game, match.side(2).moves, 2, Random(0))
    hands = {worlds.sample().state.hands[0] for _world in range(5)}
    assert len(hands) > 1
    assert {*map(len, hands)} == {10}


def test_chances_add_up_to_one_at_most_whatever_the_evaluation_says():
    class Hopeful(Cards):
        def evaluate(self, state):
            return [0.6] * 3

    found = review(at_random(made(Hopeful, 3), 11).history, 1)
    assert max(map(sum, found.chances)) < 1.0001


def test_the_order_inside_a_set_does_not_split_a_seats_tree():
    class Showed(Event):
        cards: frozenset[int]

    game = made(Cards)
    trees = _Trees(goal_of(game), Random(0))
    one, other = (
        trees._told(trees.roots, game.start(), 1, Play(1), [Showed(frozenset(cards))])
        for cards in ([0, 8], [8, 0])
    )
    assert one[2] is other[2]


def test_a_hidden_card_is_not_listed_beside_the_move_that_took_it():
    side = at_random(made(CrazyEights), 30).side(0)
    summaries = [turn.summary for turn in story.last_turns(side, 20)]
    assert any(each.startswith("draw, ") for each in summaries)
    assert not any("1 draw" in each for each in summaries[1:])
