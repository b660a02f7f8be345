import json
import re

import pytest
from msgspec.structs import astuple

from eventcore import BadInput, Match
from eventcore.coach import commentary
from eventcore.coach.review import Review, Swing, review
from eventcore.play.players import parse_entrants
from replays import write_log
from replays.debug.fork import fork_to_try
from tests.eventcore.bots.games import Orchard, Picking, made
from tests.logs import GOLDEN, texts


def played(game, bots, seed):
    match = Match.start(game, [f"bot:{bot}" for bot in bots], seed=str(seed))
    match.advance()
    return match.history


def thrown_away():
    match = Match.start("tic-tac-toe", ["Ana", "Leo"])
    for square in ["a1", "a2", "b1", "b2", "c3", "c2"]:
        match.play(f"mark {square}")
    return match.history


def test_a_win_that_was_thrown_away_is_found(examples):
    worst = review(thrown_away()).mistakes[0]
    assert (worst.n, worst.better) == (5, "mark c1")
    lesson = commentary.lesson(thrown_away(), worst)
    assert lesson.played == "mark c3: lets Leo win at once"
    assert lesson.better == "mark c1: wins the game"


def test_a_wasted_purchase_is_found():
    match = Match.start("ed-and-wolf", ["Ana", "Leo"], chance="manual")
    moves = (
        "plant fern, plant lotus, plant orchid, explore, tile orchard, place north 0, draw, "
        "card double, end, go north, draw, card double, end, buy lantern green green"
    )
    for move in moves.split(", "):
        match.play(move)
    worst = review(match.history).mistakes[0]
    assert worst.move == "buy lantern green green"
    lesson = commentary.lesson(match.history, worst)
    assert re.fullmatch(r"Move 14 cost Ana about \d+ wins in 100 games.", lesson.cost)
    assert lesson.played.startswith("buy the lantern with 2 green crystals: ")
    assert re.match(r"(explore|go \w+|buy .*): \w", lesson.better)


@pytest.mark.parametrize(("first", "listed"), [(1, []), (2, [1])])
def test_the_move_that_a_hint_would_give_is_not_called_a_mistake(first, listed):
    class Misleading(Orchard):
        first_look = (0.5, 0.46, 0.2)

    match = Match.seat(made(Misleading), parse_entrants(["Ana", "Leo"]), seed="1")
    match.play(f"pick {first}")
    assert [mistake.n for mistake in review(match.history).mistakes] == listed


def test_losses_too_small_to_trust_do_not_add_up_to_a_verdict():
    class Steady(Picking):
        movers = (1, 2) * 20

        def evaluate(self, state):
            chance = 0.5 - 0.01 * sum(state.numbers[::2])
            return chance, 1 - chance

    match = Match.seat(made(Steady), parse_entrants(["Ana", "Leo"]))
    for _round in range(15):
        match.play("pick 1"), match.play("pick 0")
    assert "own choices" not in next(commentary.causes(match.history, review(match.history, 3)))


def test_the_parts_add_up_and_noise_is_not_called_a_blunder():
    found = review(played("gardens", ["mcts,iterations=30"] * 2, 3))
    for swing, first, last in zip(found.swings, found.chances[0], found.chances[-1], strict=True):
        assert sum(astuple(swing)) == pytest.approx(last - first)
    assert found.mistakes == []


def test_other_seeds_and_budgets_agree_within_the_stated_uncertainty():
    match = Match.start("ed-and-wolf", ["bot:greedy"] * 2, seed="1")
    for _move in range(30):
        match.step()
    first, second = review(match.history, 5, seed=1), review(match.history, 15, seed=2)
    assert first.swings != second.swings
    for seat in (0, 1):
        rows = [each[seat] for each in (first.swings, second.swings, first.doubts, second.doubts)]
        for one, other, *doubts in zip(*map(astuple, rows), strict=True):
            assert abs(one - other) <= sum(doubts)


def test_a_cause_smaller_than_its_uncertainty_is_not_named():
    history = played("gardens", ["greedy"] * 2, 1)
    swings, doubts = [Swing(0.42, -0.05, 0, 0.13)] * 2, [Swing(0.08, 0.07, 0, 0.2)] * 2
    said = commentary.causes(history, Review([(0.5, 0.5), (1, 0)], swings, [], 0, doubts))
    assert next(said).endswith("went from 50% to 100%. What helped: luck.")


def test_it_tells_its_progress():
    history, told = played("gardens", ["greedy"] * 2, 1), []
    review(history, 3, on_progress=told.append)
    assert told == sorted(told)
    assert told[0] < 3
    assert told[-1] == len(history.moves)


def test_the_command_says_that_it_estimates_and_asks_a_pipe_nothing(run):
    said = run("review", GOLDEN / "fork.jsonl", "--iterations", 3)
    assert "These are a bot's estimates" in said.out
    assert "What decided the game" in said.out
    assert "±" not in said.out
    assert "Press" not in said.out + said.err


def test_the_seed_changes_a_search_by_playouts(examples, run, tmp_path):
    write_log(tmp_path / "a.jsonl", thrown_away())
    first, again, other = (
        json.loads(run("review", "a.jsonl", "--json", "--iterations", 2, "--seed", seed).out)
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_fork_tries_another_move_in_a_bots_place_but_not_in_chances():
    history = played("gardens", ["greedy"] * 2, 1)
    cloud = next(each for each in history.moves if each.move.startswith("cloud"))
    other = "cloud ne" if cloud.move == "cloud nw" else "cloud nw"
    forked = fork_to_try(history, cloud.n, other).history
    assert texts(forked) == [*texts(history)[: cloud.n - 1], other]
    with pytest.raises(BadInput, match="not a player's"):
        fork_to_try(history, cloud.n - 1, "arrow drop")
