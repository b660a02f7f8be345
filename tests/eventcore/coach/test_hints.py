import pytest
from tic_tac_toe import TicTacToe

from eventcore import Settings, load_game
from eventcore.coach import hints
from eventcore.testing import given
from eventcore.wording import speaking
from tests.eventcore.games.ed_and_wolf.positions import GAME, at

OPEN = {"display": "fern lotus thyme", "unseen_plants": "iris moss orchid poppy rose sunflower"}


@pytest.fixture(autouse=True)
def _short_hints(monkeypatch):
    monkeypatch.setattr(hints, "ITERATIONS", 60)
    monkeypatch.setattr(hints, "SECONDS", 600)


def advice(state, game=GAME):
    return {str(each.move): each for each in hints.advise(game, state, game.to_move(state), ())}


def test_a_reason_says_what_is_saved_and_what_is_left():
    state = at(ed={"crystals": "black blue blue green yellow"}, step="end", **OPEN).state
    found = advice(state)
    assert found["save lotus"].reason == "saves the lotus and leaves a green crystal for the thyme"
    assert found["end"].reason == (
        "turns up no new plant for your rival and leaves you enough for the lotus"
    )
    with speaking("es"):
        assert advice(state)["save lotus"].reason.startswith("salva la planta «loto» y te deja")


def test_a_reason_follows_the_line_past_the_first_move():
    ed = {"crystals": "blue blue green yellow", "objects": "chalks"}
    rival = {"crystals": "black blue blue yellow"}
    move, best = next(iter(advice(at(ed=ed, wolf=rival, step="end", **OPEN).state).items()))
    assert (move, best.reason) == (
        "use chalks",
        "swaps a green crystal for a black crystal, uses up the chalks and saves the lotus before "
        "your rival can",
    )


def test_a_reason_names_a_toll():
    state = at("well:EW\nhall", **OPEN).state
    assert "gets a yellow crystal, costs 1 Time card" in advice(state)["go south"].reason


def test_gardens_says_whom_a_cloud_waters():
    game = load_game("gardens", 2)
    found = advice(given(game, "spin", "arrow cloud").state, game)
    assert all(each.reason.startswith("waters") for each in found.values())
    assert any("waters nobody" in each.reason for each in found.values())


def test_any_game_says_what_search_has_proved():
    game = TicTacToe(2, Settings(), Settings())
    winning = advice(given(game, "mark a1", "mark a2", "mark b1", "mark b2").state, game)
    assert winning["mark c1"].reason == "wins the game"
    fork = advice(given(game, "mark a1", "mark b1", "mark b2", "mark c3").state, game)
    assert next(iter(fork.values())).reason == "wins against any defence"


def test_moves_that_come_to_the_same_are_too_close_to_call(run):
    run("new", "ed-and-wolf", "a.jsonl", "-p", "Ana", "-p", "Leo", "--seed", 1)
    run("move", "a.jsonl", "explore")
    assert "Too close to call: 'place " in run("hint", "a.jsonl").out


def test_a_clear_best_move_is_not(examples, run):
    run("new", "tic-tac-toe", "a.jsonl", "-p", "Ana", "-p", "Leo")
    run("move", "a.jsonl", "a1", "b2", "a2", "c1")
    said = run("hint", "a.jsonl").out
    assert "mark a3 (100%): wins the game" in said
    assert "Too close" not in said
