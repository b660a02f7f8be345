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


SET_UPS = [*set_ups()]


@pytest.mark.parametrize(("name", "players", "options"), SET_UPS, ids=str)
def test_the_properties_of_every_game(name, players, options):
    """Each set-up has two seeds of its own, so that together they play many different games."""
    first = 2 * SET_UPS.index((name, players, options))
    check_game(load_game(name, players, options), seeds=[first, first + 1])
