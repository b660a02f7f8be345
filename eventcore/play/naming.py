"""What people call a game: its title up to any colon, in any of our languages."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

from eventcore.errors import BadInput
from eventcore.play.registry import GAMES
from eventcore.rules.game import AnyGame
from eventcore.rules.notation import plain_words
from eventcore.translation import Language, speaking


def registered_name(typed: str) -> str:
    """`gardens` for `Jardines`, whatever its case, accents and hyphens. Else `typed` as it is."""
    for name in (typed, typed.lower()):
        if name in GAMES:
            return name
    if not (wanted := _words(typed)):
        return typed
    games = [*_sound_games()]
    found = [game for game in games if _words(game.name) == wanted] or [
        game for game in games if wanted in map(_words, _local_names(game))
    ]
    # A variant inherits its title, which goes on meaning the game that it was made from.
    originals = [game for game in found if not any(base in found for base in game.__mro__[1:])]
    return originals[0].name if len(originals) == 1 else typed


def game_called(typed: str) -> type[AnyGame]:
    return GAMES[registered_name(typed)]


def local_name(game: type[AnyGame]) -> str:
    """In the current language: `Gardens` or `Jardines`."""
    return str(game.title).partition(":")[0].strip()


def shown_name(game: type[AnyGame]) -> str:
    """What to type for a game: its local name, if the current language has one of its own."""
    with speaking("en"):
        english = local_name(game)
    return game.name if local_name(game) == english else local_name(game)


def _local_names(game: type[AnyGame]) -> list[str]:
    names = []
    for each in get_args(Language):
        with speaking(each):
            names.append(local_name(game))
    return names


def _sound_games() -> Iterator[type[AnyGame]]:
    for name in GAMES.names():
        with suppress(BadInput):
            yield GAMES[name]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", " ".join(plain_words(name)))
