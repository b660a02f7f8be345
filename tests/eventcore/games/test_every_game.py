import pytest

from eventcore import load_game
from eventcore.play.registry import GAMES
from eventcore.testing import check_game


def set_ups():
    for name in GAMES.names():
        game = GAMES[name]
        for players in game.seat_counts:
            yield name, players, {}
        for option in game.options_type.__struct_encode_fields__:
            yield name, game.seat_counts[0], {option: True}


@pytest.mark.parametrize(("name", "players", "options"), list(set_ups()), ids=str)
def test_the_properties_of_every_game(name, players, options):
    check_game(load_game(name, players, options), seeds=range(4))
