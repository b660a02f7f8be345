import json
from pathlib import Path

import pytest

from eventcore import load_game
from eventcore.rules.notation import local_text, parse_move
from eventcore.translation import speaking

# What each game's `local_words` changed in the first release.
WORDS = json.loads(Path(__file__).with_name("spanish_words.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", WORDS)
def test_every_word_is_still_understood(name):
    game, words = load_game(name), WORDS[name]
    with speaking("es"):
        today = game.local_words()
        unseen = set(words)
        for text, move in game.moves_by_text.items():
            parts = text.split()
            if unseen.intersection(parts) or any(words.get(w, w) != today.get(w, w) for w in parts):
                unseen.difference_update(parts)
                typed = " ".join(words.get(word, word) for word in parts)
                assert parse_move(game, [move], typed) == move, typed
    assert not {word for text in game.moves_by_text for word in text.split()} & unseen


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("no", "cloud nw"), ("ne", "cloud ne"), ("so", "cloud sw"), ("n no", "cloud nw")],
)
def test_the_old_short_forms_choose_among_the_four_gardens(typed, meant):
    game = load_game("gardens")
    clouds = [move for text, move in game.moves_by_text.items() if text.startswith("cloud")]
    with speaking("es"):
        assert str(parse_move(game, clouds, typed)) == meant
        assert local_text(game, "cloud nw") == "nube noroeste"
