import re
from random import Random

import pytest
from msgspec.structs import replace
from tic_tac_toe import TicTacToe

from eventcore import Match, Settings, load_game
from eventcore.coach import commentary, hints
from eventcore.coach.reasons import edge, reason
from eventcore.present.narration import in_words
from eventcore.testing import given
from eventcore.translation import speaking
from tests.eventcore.games.ed_and_wolf.positions import GAME, HOUSE, at
from tests.logs import play_randomly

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
    assert found["save lotus"].reason == (
        "gives you 1 plant to your rival's 0 and leaves a green crystal for the thyme"
    )
    assert found["end"].reason == (
        "turns up no new plant for your rival and leaves you enough for the lotus"
    )
    with speaking("es"):
        assert advice(state)["save lotus"].reason.startswith("te pone con 1 planta")


def test_a_reason_follows_the_line_past_the_first_move():
    ed = {"crystals": "blue blue green yellow", "objects": "chalks", "time": 3}
    rival = {"crystals": "black blue blue yellow", "time": 3}
    state = at(HOUSE, ed=ed, wolf=rival, step="end", display="lotus", unseen_plants="").state
    move, best = next(iter(advice(state).items()))
    assert (move, best.reason) == (
        "use chalks",
        "lets you swap a green crystal for a black crystal and lets you save the lotus before "
        "your rival can",
    )


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        (["buy clock black black"], "helps to pay for the thyme and leaves "),
        (["buy keys black black"], "gives you its power (pass doors freely)"),
        (
            ["use chalks", "swap black blue", "swap blue green"],
            "lets you swap a black crystal for a blue crystal, then a blue crystal "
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
    assert advice(state)["end"].reason == "keeps what you have for later"


def test_a_reason_says_when_a_plant_needs_a_card_too():
    ed = {"crystals": "blue blue yellow", "hand": "brilliant"}
    state = at(ed=ed, step="end", **OPEN).state
    assert advice(state)["end"].reason.endswith("for the lotus with a Brilliant experiment")


def test_a_reason_names_a_toll():
    state = at("well:EW\nhall", **OPEN).state
    assert "costs 1 Time card, gets a yellow crystal" in advice(state)["go south"].reason


@pytest.mark.parametrize(
    ("good", "bad", "said"),
    [
        ("save lotus", "end", "saves 1 more plant"),
        ("end", "save lotus", "turns up no new plant"),
    ],
)
def test_a_better_move_is_told_by_what_the_other_lacks(good, bad, said):
    state = at(ed={"crystals": "black blue blue yellow"}, step="end", **OPEN).state
    assert said in edge(GAME, state, 1, *([GAME.moves_by_text[each]] for each in (good, bad)))


def test_walking_away_from_the_last_tiles_is_told_as_a_risk():
    match = Match.start("ed-and-wolf", ["Ana", "Leo"], seed="4")
    history = play_randomly(match, 133).history
    lines = ([match.game.moves_by_text[each]] for each in ("go west", "go north"))
    assert "time runs out" in edge(match.game, history.state_at(132), 1, *lines)


def test_a_hint_says_what_its_first_move_has_over_the_second():
    match = Match.start("gardens", ["Ana", "Leo"], chance="manual")
    match.play("spin")
    match.play("arrow cloud")
    said = commentary.hinted(match.history, hints.hint(match))
    assert said[-1].startswith("Compared with the second, the first ")


def test_gardens_says_whom_a_cloud_waters():
    game = load_game("gardens", 2)
    found = advice(given(game, "spin", "arrow cloud").state, game)
    assert all(each.reason.startswith("gives") for each in found.values())
    assert any("nobody a drop" in each.reason for each in found.values())


@pytest.mark.parametrize("name", ["gardens", "ed-and-wolf"])
def test_every_choice_has_a_reason_that_does_not_repeat_it(name):
    match = Match.start(name, ["bot:greedy"] * 2, seed="3")
    match.advance()
    game = match.game
    for record in match.history.moves:
        state = match.history.state_at(record.n - 1)
        for move in game.legal(state)[:12] if record.by != "chance" else ():
            verb, *_rest = in_words(game, move).split()
            why = reason(game, state, record.mover, [move])
            assert why, move
            assert not why.startswith(f"{verb}s ") or "you" in why, (move, why)


def test_a_hint_names_a_move_in_words_and_says_what_to_type(run):
    run("new", "ed-and-wolf", "a.jsonl", "-p", "Ana", "-p", "Leo", "--seed", 1)
    run("move", "a.jsonl", "explore")
    assert re.search(r"lay the tile to the \w+.* \[place \w+ \d+\]", run("hint", "a.jsonl").out)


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


def test_ways_to_pay_for_one_object_take_one_place(monkeypatch):
    state = at(ed={"crystals": "black blue blue green yellow"}, **OPEN).state
    legal = GAME.legal(state)
    moves = [move for move in legal if str(move).startswith("buy matches")][:3]
    moves += [move for move in legal if not str(move).startswith("buy matches")]
    model = hints.search(GAME, state, Random(0), iterations=10, seat=1)[0]
    worths = [0.6, 0.61, 0.59, 0.9, *[0.5] * len(moves)]
    found = [
        replace(model, move=move, then=(), scores=(worth, 1 - worth))
        for move, worth in zip(moves, worths, strict=False)
    ]
    monkeypatch.setattr(hints, "search", lambda *_args, **_options: found)
    first, *others = advice(state)
    assert first == str(moves[1])
    assert len({tuple(text.split()[:2]) for text in [first, *others]}) == 3
