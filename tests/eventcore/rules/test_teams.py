import pytest

from eventcore import BadInput, Result, load_game
from eventcore.testing import check_game
from tests.partners import Doubles


class Mistyped(Doubles):
    teams = ()


class Selfish(Doubles):
    def ending(self, faces):
        return Result.of_scores(faces)


@pytest.fixture(autouse=True)
def _installed(install):
    install("games", doubles="tests.partners:Doubles")


@pytest.mark.parametrize("players", [3, 4, 6])
def test_a_game_for_partners_passes_the_checks(players):
    check_game(load_game("doubles", players), seeds=[1])


@pytest.mark.parametrize(
    "teams",
    [
        (1, 2, 1, 2),
        ((0, 2), (1, 3)),
        ((1, 3), (2,)),
        ((1, 3), (2, 3, 4)),
        ((1, 2, 3, 4),),
        ((1, 2, 3, 4), ()),
        ({1, 3}, {2, 4}),
        ("13", "24"),
        {"us": (1, 3), "them": (2, 4)},
        True,
        2,
        lambda self: ((1, 3), (2, 4)),
    ],
)
def test_mistyped_teams_get_one_clear_error(install, monkeypatch, teams):
    monkeypatch.setattr(Mistyped, "teams", teams)
    install("games", mistyped=f"{__name__}:Mistyped")
    monkeypatch.setattr(Mistyped, "name", "mistyped")
    with pytest.raises(BadInput, match="with each seat from 1 to 4 in exactly one"):
        load_game("mistyped", 4)


def test_a_result_may_not_part_partners():
    fair = load_game("doubles", 4)
    with pytest.raises(Exception, match="partners win or lose together"):
        check_game(Selfish(4, fair.options, fair.components))


def test_a_result_is_made_from_the_scores_of_the_teams():
    teams = ((2, 3), (1,), (4, 5))
    assert Result.of_teams(teams, [7, 9, 8]) == Result("win", (1,), (9, 7, 7, 8, 8))
    assert Result.of_teams(teams, [7, 9, 8], lowest_wins=True).winners == (2, 3)
    assert Result.of_teams(teams, [7, 7, 7]).kind == "draw"
    with pytest.raises(ValueError, match="3 teams need one score each"):
        Result.of_teams(teams, [9, 7, 7, 8, 8])
