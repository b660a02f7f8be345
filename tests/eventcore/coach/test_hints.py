import pytest
from tic_tac_toe import TicTacToe

from eventcore import Settings, load_game
from eventcore.coach import hints
from eventcore.testing import given
from eventcore.wording import speaking
from tests.eventcore.games.ed_and_wolf.positions import GAME, HOUSE, at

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
    ed = {"crystals": "blue blue green yellow", "objects": "chalks", "time": 3}
    rival = {"crystals": "black blue blue yellow", "time": 3}
    state = at(HOUSE, ed=ed, wolf=rival, step="end", display="lotus", unseen_plants="").state
    move, best = next(iter(advice(state).items()))
    assert (move, best.reason) == (
        "use chalks",
        "uses up the chalks, swaps a green crystal for a black crystal and saves the lotus before "
        "your rival can",
    )


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        (["buy clock black black"], "buys the clock for the thyme and leaves "),
        (["buy keys black black"], "buys the keys (pass doors freely)"),
        (
            ["use chalks", "swap black blue", "swap blue green"],
            "uses up the chalks, swaps a black crystal for a blue crystal, then a blue crystal "
            "for a green crystal",
        ),
        (
            ["go south", "use chalks"],
            "costs 1 Time card, gets a yellow crystal, uses up the chalks",
        ),
    ],
)
def test_a_reason_tells_each_step_and_what_a_purchase_is_for(moves, said):
    ed = {"crystals": "black black", "objects": "chalks"}
    state = after = at("well\nhall", ed=ed, **OPEN).state
    events = []
    for move in map(GAME.moves_by_text.get, moves):
        events += GAME.decide(after, move)
        after = GAME.after(after, move)
    assert GAME.hint_reason(state, events, after).startswith(said)


def test_a_reason_ends_with_the_turn_though_the_rival_is_out():
    ed = {"crystals": "black blue blue", "objects": "chalks", "time": 3}
    wolf = {"time": 0, "is_out": True}
    state = at("well\nhall", ed=ed, wolf=wolf, step="end", **OPEN).state
    assert advice(state)["end"].reason == "spends nothing more"


def test_a_reason_says_when_a_plant_needs_a_card_too():
    ed = {"crystals": "blue blue yellow", "hand": "brilliant"}
    state = at(ed=ed, step="end", **OPEN).state
    assert advice(state)["end"].reason.endswith("for the lotus with a Brilliant experiment")


def test_a_reason_names_a_toll():
    state = at("well:EW\nhall", **OPEN).state
    assert "costs 1 Time card, gets a yellow crystal" in advice(state)["go south"].reason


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
    assert run("hint", "a.jsonl").out.endswith("too close to call.\n")


def test_a_clear_best_move_is_not(examples, run):
    run("new", "tic-tac-toe", "a.jsonl", "-p", "Ana", "-p", "Leo")
    run("move", "a.jsonl", "a1", "b2", "a2", "c1")
    said = run("hint", "a.jsonl").out
    assert "mark a3 (100%): wins the game" in said
    assert "too close" not in said
