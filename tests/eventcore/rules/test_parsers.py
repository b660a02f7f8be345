"""Whatever is typed or saved, a parser answers or says why not. It raises nothing else."""

import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventcore import BadInput, Refusal, load_game
from eventcore.bots.search import random_move
from eventcore.play.players import parse_entrant
from eventcore.play.registry import GAMES
from eventcore.play.step import checked_step
from eventcore.rules.notation import parse_move
from eventcore.rules.settings.reading import read_components
from tests.strategies import JSON, places_in

NAMES = ["gardens", "ed-and-wolf"]


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        ("gardens", "  SPIN ", "spin"),
        ("gardens", "sp", "spin"),
        ("gardens", "seed   grow", "grow seed"),
        ("ed-and-wolf", "go n", "go north"),
    ],
)
def test_moves_are_read_forgivingly(game, typed, meant):
    rules = load_game(game)
    assert str(parse_move(rules, rules.legal(rules.start()), typed)) == meant


def test_a_near_miss_gets_a_suggestion():
    game = load_game("gardens")
    with pytest.raises(Refusal, match="Did you mean 'spin'"):
        parse_move(game, game.legal(game.start()), "spni")


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=60)
@given(data=st.data())
def test_any_text_is_a_move_of_the_game_or_is_refused(name, data):
    game = load_game(name)
    words = sorted(
        {word[:n] for text in game.moves_by_text for word in text.split() for n in (2, 30)}
    )
    text = data.draw(st.lists(st.sampled_from(words) | st.text(), max_size=4).map(" ".join))
    with suppress(Refusal):
        assert str(parse_move(game, game.legal(game.start()), text)) in game.moves_by_text


@given(st.lists(st.sampled_from(["bot:", "exec:", "mcts", "=", ",", "seconds", "1"]) | st.text()))
def test_any_text_is_a_player_or_is_refused(parts):
    with suppress(BadInput):
        assert parse_entrant("".join(parts)).player.name


@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_any_box_is_refused_or_can_be_played_to_the_end(name, data):
    box = json.loads(json.dumps(read_components(GAMES[name])))
    words = sorted({v for holder, key in places_in(box) if isinstance(v := holder[key], str)})
    holder, key = data.draw(st.sampled_from(places_in(box)))
    if data.draw(st.booleans()):
        holder[key] = data.draw(st.sampled_from(words) | st.integers(-1, 12) | JSON)
    else:
        del holder[key]
    try:
        game = load_game(name, components=box)
    except BadInput:
        return
    state, random = game.start(), Random(0)
    while not state.result:
        state = checked_step(game, state, random_move(game, state, random)).state
    assert game.draw(state, {1: "Ana", 2: "Leo"}).plain


@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_any_bytes_are_a_box_or_are_refused(tmp_path_factory, name, data):
    text = (GAMES[name].folder() / "components.toml").read_bytes()
    start = data.draw(st.integers(0, len(text)))
    path = tmp_path_factory.getbasetemp() / "box.toml"
    path.write_bytes(text[:start] + data.draw(st.binary(max_size=8)) + text[start + 2 :])
    with suppress(BadInput):
        assert read_components(GAMES[name], path)
