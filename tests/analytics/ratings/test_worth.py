"""A faction's worth, in clubs whose strong players have favourites."""

import re

import numpy as np
import pytest

from analytics.ratings import worth
from analytics.ratings.rating import ELO
from analytics.ratings.worth import NONE, Sittings, worths

TRUE = np.array([-90.0, -30, 30, 90])
"""The strongest players like the weakest faction."""


def club(random, players, games, sides=2, team=1, only_winner=False, spread=250):
    strength = np.sort(random.normal(0, spread, players))[::-1]
    favourite = np.arange(players) * len(TRUE) // players
    player = random.random((games, players)).argsort(axis=1)[:, : sides * team]
    is_loyal = random.random(player.shape) < 0.6
    subject = np.where(is_loyal, favourite[player], random.integers(len(TRUE), size=player.shape))
    of_sides = (strength[player] + TRUE[subject]).reshape(games, sides, team).sum(axis=2)
    place = (-of_sides / ELO - random.gumbel(size=of_sides.shape)).argsort(axis=1).argsort(axis=1)
    place = place.clip(0, 1) if only_winner else place
    return sittings(player, subject, place.repeat(team, axis=1), team)


def sittings(player, subject, place, team=1):
    player, subject, place = map(np.array, (player, subject, place))
    game, seat = np.indices(player.shape)
    return Sittings(*(each.ravel() for each in (game, seat // team, place, player, subject)))


@pytest.mark.parametrize(
    "how",
    [
        {"players": 12, "games": 400},
        {"players": 8, "games": 40},
        {"players": 100, "games": 400},
        {"players": 100, "games": 400, "spread": 80},
        {"players": 16, "games": 200, "sides": 4},
        {"players": 16, "games": 200, "sides": 4, "only_winner": True},
        {"players": 16, "games": 300, "team": 2},
    ],
    ids=str,
)
def test_intervals_cover_the_truth_where_the_win_rate_misleads(how):
    random, held, plain = np.random.default_rng(1), [], []
    for _club in range(100):
        games = club(random, **how)
        found = worths(games, 4, shown=4, are_relative=True)
        held += [each.low < true < each.high for each, true in zip(found, TRUE, strict=True)]
        won = games.place[games.subject == 0] == 0
        plain.append(won.mean() > (games.place == 0).mean())
    print(f"covered {np.mean(held):.1%}; the worst faction looked good in {np.mean(plain):.0%}")
    assert 0.925 < np.mean(held) < 0.98
    assert np.mean(plain) > 0.5 or "spread" in how


def test_the_first_seats_worth_on_each_map_is_covered():
    """The stronger player usually begins."""
    random, held = np.random.default_rng(2), []
    for _club in range(100):
        strength = np.sort(random.normal(0, 250, 12))[::-1]
        player = random.random((400, 12)).argsort(axis=1)[:, :2]
        player = np.where(random.random((400, 1)) < 0.6, np.sort(player), player)
        maps = random.integers(4, size=400)
        lead = strength[player] @ [1, -1] + TRUE[maps] + 40
        has_lost = random.logistic(size=400) > lead / ELO
        games = sittings(player, np.c_[maps, np.full(400, NONE)], np.c_[has_lost, ~has_lost] * 1)
        found = worths(games, 4, shown=4, are_relative=False)
        held += [each.low < true < each.high for each, true in zip(found, TRUE + 40, strict=True)]
    print(f"covered {np.mean(held):.1%}")
    assert 0.925 < np.mean(held) < 0.98


def flags(*games):
    """A game is a winner and a loser, each a player's letter and a subject's digit."""
    seats = [game.split() for game in games]
    player = [["abcd".index(seat[0]) for seat in game] for game in seats]
    subject = [[int(seat[1]) for seat in game] for game in seats]
    count = np.max(subject) + 1
    found = worths(
        sittings(player, subject, [[1, 2]] * len(games)), count, shown=count, are_relative=True
    )
    assert all((each.elo is None) == bool(each.flag) for each in found)
    return [each.flag for each in found]


@pytest.mark.parametrize("times", [5, 5000])
def test_a_faction_that_is_one_players_alone_cannot_be_told_from_them(times):
    mixed = ["a0 b1", "a1 b0", "b0 a1"]
    assert flags(*[*mixed, "c2 a0", "b1 c2"] * times) == [None, None, "confounded"]
    assert flags(*[*mixed, "c2 a0", "b1 c2"] * times, "c0 a1") == [None, None, None]
    assert flags(*["a0 b1", "b1 c0", "d1 a0"] * times) == ["confounded"] * 2


def test_a_faction_that_only_met_itself_has_no_rivals():
    assert flags(*["a0 b1", "a1 b0", "a2 b2"] * 5) == [None, None, "no-rivals"]


def test_too_many_players_get_no_fit(monkeypatch):
    monkeypatch.setattr(worth, "MOST_UNKNOWNS", 2)
    assert flags("a0 b1", "a1 b0") == ["too-many"] * 2


def test_factions_that_few_games_link_are_not_blamed_on_their_players():
    games = ["a0 b1", "a1 b0", "a2 c3", "c3 a2", "b4 d0"]
    assert flags(*games * 5)[2:4] == ["too-few", "confounded"]


def test_a_faction_with_a_game_or_two_has_no_elo():
    assert flags(*["a0 b1", "b0 a1"] * 3, "a2 b0") == [None, None, "too-few"]


def test_rounds_are_counted_whether_a_file_numbers_or_names_them(run, tmp_path):
    (tmp_path / "a.csv").write_text("Round,Home,Away,Result\n1,Al,Bo,2-1\n2,Cy,Bo,0-1")
    (tmp_path / "b.csv").write_text("Round,Home,Away,Result\n1,Al,Cy,2-1\nFinal,Cy,Al,3-1")
    said = run("stats", "a.csv", "b.csv", "--by", "round").out
    rows = re.findall(r"(?m)^(1|2|Final) +(\d) +\d\.\d ", said)
    assert sorted(rows) == [("1", "2"), ("2", "1"), ("Final", "1")]
