"""Bots in games of several deals, with hands that only their holders see."""

from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from hearts import Hearts
from hearts.rules import HeartsRules, Options
from msgspec.structs import replace

from eventcore import Match, Result, Settings
from eventcore.bots.search import budget, horizon, search
from eventcore.bots.search.blind import blind_play
from eventcore.bots.search.goal import goal_of
from eventcore.bots.unseen import Worlds, fitting
from eventcore.coach import commentary, hints
from eventcore.coach.review import review
from eventcore.errors import NoWorld
from eventcore.log.sides import seen_events
from eventcore.play.players import parse_entrants
from eventcore.testing import check_game
from tests.eventcore.bots.games import Picking, made
from tests.eventcore.bots.spies import Spies

SPIES = {players: made(Spies, players) for players in (2, 3, 4)}
HEARTS = HeartsRules(4, Options(one_deal=True), Settings())


def typed(game, moves):
    match = Match.seat(game, parse_entrants([*"ABCD"][: len(game.seats)]), chance="manual")
    for move in moves.split(", "):
        match.play(move)
    return match


def played(game, seed, bot="bot:random"):
    match = Match.seat(game, parse_entrants([bot] * len(game.seats)), seed=seed)
    match.advance()
    return match


def choices(match, tries=6):
    side = match.side(match.to_move)
    found = (
        search(match.game, side.state, Random(seed), iterations=4, seen=side.moves)
        for seed in range(tries)
    )
    return {str(each[0].move) for each in found}


@pytest.mark.parametrize("game", [*SPIES.values(), HEARTS], ids=["2", "3", "4", "hearts"])
@pytest.mark.parametrize("seed", range(4))
def test_a_late_position_is_explained_from_the_present_deal_alone(game, seed):
    match = played(game, seed)
    n = len(match.history.moves) - (12 if game is HEARTS else 1)
    side = match.side(seat := match.history.moves[n].by)
    world = Worlds.fitting(game, side.moves[:n], seat, Random(0)).sample()
    assert len(world.steps) < 25 or game is HEARTS
    whole = seen = world.start
    for step in world.steps:
        seen = game.fold(seen, seen_events(game, whole, step.events, seat))
        whole = game.fold(whole, game.decide_for(whole, step.by, step.move))
    assert (whole, seen) == (world.state, side.state_at(n))


def test_it_never_throws_the_round_away():
    match = typed(SPIES[3], "deal crown, deal spy, deal accuser, deal clerk")
    assert choices(match) == {"lay clerk"}


def test_it_names_the_card_that_it_was_shown():
    moves = "deal spy, deal judge, deal accuser, lay spy, deal clerk, lay clerk, deal clerk"
    assert choices(typed(SPIES[2], moves)) == {"accuse judge"}


def test_a_hint_says_how_far_it_looks(monkeypatch):
    monkeypatch.setattr(hints, "ITERATIONS", 2)
    match = typed(SPIES[3], "deal crown, deal spy, deal accuser, deal clerk")
    lines = commentary.hinted(match.history, hints.hint(match))
    assert lines[0] == "Estimated score at the end of this deal:"
    assert lines[-1].endswith("lay crown (0.0)")
    assert horizon(HEARTS) == "game"


def test_the_chances_in_a_review_add_up_to_one():
    found = review(played(SPIES[3], 1).history.first(25), iterations=1)
    assert [sum(each) for each in found.chances] == pytest.approx([1] * 26)


def test_rivals_share_a_tie_and_partners_do_not():
    class Partners(Spies):
        teams = ((1, 3), (2, 4))

    assert goal_of(SPIES[3]).chances(Result("win", (1, 2))) == [0.5, 0.5, 0]
    assert goal_of(made(Partners, 4)).chances(Result("win", (1, 3))) == [1, 0, 1, 0]


def test_an_authors_guesses_replace_the_engines(monkeypatch):
    class Certain(Spies):
        def guess_position(self, side, seat, seen, random):
            return side.__replace__(hands=(side.hands[0], ("crown",)))

    monkeypatch.setattr(Worlds, "fitting", None)
    assert choices(typed(made(Certain), "deal accuser, deal spy, deal clerk")) == {"accuse crown"}


def test_a_bot_moves_even_if_nothing_is_found_to_fit(monkeypatch, caplog):
    def give_up(*_arguments):
        raise NoWorld("nothing fits")

    monkeypatch.setattr(Worlds, "fitting", give_up)
    match = played(SPIES[2], 0, "bot:normal")
    assert match.result
    assert not match.history.declared
    assert "moves at random: nothing fits" in caplog.text


def test_timed_bots_finish_a_game_on_a_machine_too_slow_to_guess(monkeypatch, caplog):
    minutes = count(step=60)
    for module in (budget, fitting):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: next(minutes)))
    match = played(HEARTS, 0, "bot:mcts,seconds=1")
    assert match.result
    assert not match.history.declared
    assert "moves at random: there was not enough time" in caplog.text


def test_an_author_hears_of_that_first_at_any_table_size(monkeypatch):
    first_fit = fitting.first_fit

    def only_for_two(retelling, *likely):
        if len(retelling.game.seats) == 4:
            raise NoWorld("nothing fits")
        return first_fit(retelling, *likely)

    check_game(SPIES[2], seeds=[0])
    monkeypatch.setattr("eventcore.bots.unseen.first_fit", only_for_two)
    with pytest.raises(AssertionError, match=r"a bot cannot make move \d+ of a game of 4"):
        check_game(SPIES[2], seeds=[0])


def test_greedy_has_a_purpose_where_the_game_gives_no_advice():
    class Trap(Picking):
        """Pick 1 is the only one that the reply cannot beat."""

        movers = (1, 2)

        def ending(self, number, reply):
            return [Result("win", (1 if number == 1 else 2,))]

    assert {played(made(Trap), seed, "bot:greedy").result.winners for seed in range(8)} == {(1,)}


@pytest.mark.parametrize("n", [55, 70, 90, 108])
def test_the_guesses_of_hearts_keep_what_was_seen_and_who_lacks_a_suit(n):
    match = played(game := Hearts(4, HEARTS.options, Settings()), 3)
    whole, side = match.history.state_at(n), match.side(1)
    seen = [event for move in side.moves[:n] for event in move.events]
    guesses = [game.guess_position(side.state_at(n), 1, seen, Random(seed)) for seed in range(40)]
    plays = [event for event in seen if type(event).__name__ == "Played"]
    voids = {
        (e.seat, led)
        for i, e in enumerate(plays)
        if (led := plays[i - i % 4].card[-1]) not in e.card
    }
    for guess in guesses:
        assert (guess.hands[0], [*map(len, guess.hands)]) == (
            whole.hands[0],
            [*map(len, whole.hands)],
        )
        assert sorted(sum(guess.hands + guess.aside, ())) == sorted(
            sum(whole.hands + whole.aside, ())
        )
        assert not any(suit in card for seat, suit in voids for card in guess.hands[seat - 1])
    assert len({*guesses}) > 1


@pytest.mark.parametrize("one_deal", [True, False])
def test_random_games_show_where_the_points_of_a_deal_are_kept(one_deal):
    game = HEARTS if one_deal else HeartsRules(4, Options(), Settings())
    goal, start = goal_of(game), game.start()
    taken = replace(start, taken=(13, 0, 0, 0))
    end = goal.worth(Result.of_scores((13, 0, 0, 0), lowest_wins=True))
    takings, cost = blind_play(goal).takings, goal.lead(end, 1)
    assert takings.late_lead([taken] * 40, end, 1) == pytest.approx(0)
    assert takings.late_lead([start] * 39 + [taken], end, 1) == pytest.approx(cost, rel=0.1)


def test_nothing_fades_where_points_fall_only_at_the_end_of_a_deal():
    assert blind_play(goal_of(SPIES[3])).takings is None


def test_opposite_whims_make_the_moves_in_the_opposite_order():
    whims, moves = blind_play(goal_of(HEARTS)).whims(Random(0)), [*HEARTS.plays.values()]
    early = sorted(moves, key=whims.__getitem__)
    assert sorted(moves, key=whims.opposite().__getitem__) == early[::-1]


def test_a_bot_stops_once_its_move_is_clear_and_a_hint_does_not():
    side = typed(SPIES[3], "deal crown, deal spy, deal accuser, deal clerk").side(1)
    bot, hint = (
        search(SPIES[3], side.state, Random(0), iterations=4, seen=side.moves, settles=settles)[0]
        for settles in (True, False)
    )
    assert bot.move == hint.move
    assert bot.visits < hint.visits / 2
