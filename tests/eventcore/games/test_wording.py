import re

import pytest

from eventcore import Match, load_game
from eventcore.present import narration
from eventcore.rules.notation import parse_move
from eventcore.translation import speaking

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


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("name", ["gardens", "ed-and-wolf"])
def test_every_move_has_words_of_its_own(name, language):
    game = load_game(name)
    with speaking(language):
        words = {narration.in_words(game, text) for text in game.moves_by_text}
    assert len(words) == len(game.moves_by_text)
    assert not [each for each in words if re.search(r"\b(90|180|270|nw)\b|eds-room", each)]


@pytest.mark.parametrize(
    ("name", "move", "words"),
    [
        ("ed-and-wolf", "place west 180", "lay the tile to the west, upside down"),
        ("ed-and-wolf", "card thief-3", "turn over the Thief card (3)"),
        ("gardens", "arrow footprints red", "stop the arrow on the red footprints"),
        ("gardens", "a move of older rules", "a move of older rules"),
    ],
)
def test_a_move_in_words(name, move, words):
    assert narration.in_words(load_game(name), move) == words


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("gardens", r"Winter wins\. Still to plant: A, \d.*; B, \d.*\."),
        ("ed-and-wolf", r".*(wins!|draw\.|lose\.) Plants saved: A \d, B \d\."),
    ],
)
def test_a_game_ends_with_one_verdict_and_the_score(name, verdict):
    match = Match.start(name, ["A=bot:random", "B=bot:random"], seed="2")
    match.advance()
    assert re.fullmatch(verdict, narration.standing(match.history, len(match.history.moves)))
