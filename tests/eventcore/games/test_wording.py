import re

import pytest

from eventcore import Match, load_game
from eventcore.rules.notation import parse_move
from eventcore.wording import speaking

BAD_COUNT = re.compile(
    r"\b0 (?!\])[^\W\d]+|\b1 (\w+ )?(drops|clouds|cards|plants|tiles|gotas|nubes|Cartas|plantas)\b"
    r"|queda(n)? 0|have 0|tienes 0|quedan 1\b|cristales (negro|azul|verde|amarillo)\b"
)


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(("name", "players"), [("gardens", 4), ("ed-and-wolf", 2)])
def test_counts_of_none_and_of_one_are_worded_as_people_would(name, players, language):
    match = Match.start(name, [f"{each}=bot:random" for each in "ABCD"[:players]], seed="2")
    match.advance()
    game, history = match.game, match.history
    with speaking(language):
        texts = [game.draw(history.state, history.names).plain]
        for n, move in enumerate(history.moves):
            state = history.state_at(n)
            texts += [game.narrate(event, history.names) for event in move.events]
            texts += [game.describe(state, each) for each in game.legal(state)[:9]]
    assert [text for text in texts if BAD_COUNT.search(text)] == []


@pytest.mark.parametrize(
    ("name", "language", "typed", "meant"),
    [
        ("gardens", "es", "nube noroeste", "cloud nw"),
        ("gardens", "es", "nube sudeste", "cloud se"),
        ("gardens", "es", "coger árbol", "take tree"),
        ("gardens", "es", "cultivar planton", "grow sapling"),
        ("gardens", "en", "cloud north-west", "cloud nw"),
        ("ed-and-wolf", "es", "ir al norte", "go north"),
        ("ed-and-wolf", "es", "volar reloj de sol", "fly sundial"),
        ("ed-and-wolf", "es", "volar Cuarto de Ed", "fly eds-room"),
        ("ed-and-wolf", "en", "fly Ed's Room", "fly eds-room"),
    ],
)
def test_a_move_may_be_typed_as_it_is_said_or_as_the_board_has_it(name, language, typed, meant):
    with speaking(language):
        assert str(parse_move(load_game(name), (), typed)) == meant
