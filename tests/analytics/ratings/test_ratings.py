import json
import math
from itertools import combinations
from pathlib import Path
from random import Random

import choix
import numpy as np
import pytest

from analytics.ratings import all_at_once, covariance, duels, rating
from analytics.ratings.duels import Seats
from analytics.ratings.rating import ELO
from analytics.tournament.sprt import expected_score
from eventcore import BadInput
from tests.logs import GOLDEN

TRUE = {"a": 150, "b": 40, "c": -60, "d": -130}


def game(first, second, score):
    return {first: 1 - score, second: score}


def rate(clusters, **how):
    """A cluster is a list of games, and a game gives each name's place, in seat order."""
    games = [(n, each) for n, cluster in enumerate(clusters) for each in cluster]
    rows = [
        (number, name, seat, place, seat == 0, cluster)
        for number, (cluster, each) in enumerate(games)
        for seat, (name, place) in enumerate(each.items())
    ]
    numbers, names, *others = map(np.array, zip(*rows, strict=True))
    names, players = np.unique(names, return_inverse=True)
    overlap = [
        [[*other] for other in clusters[n]].count([*each]) * max(len({*each.values()}) + 1, 3) / 3
        for n, each in games
    ]
    return all_at_once.rate(
        Seats(numbers, players, *others, np.array(overlap)[numbers]), names, **how
    )


def rated(*games, **how):
    return {each.name: each for each in rate([[each] for each in games], **how).players}


def finishing_order(random, names):
    """By the Plackett–Luce model."""
    times = {name: random.expovariate(10 ** (TRUE[name] / 400)) for name in names}
    return {name: place for place, name in enumerate(sorted(names, key=times.get), 1)}


def test_the_fit_is_choixs_maximum_likelihood():
    random, names = Random(0), [*TRUE]
    duels = [random.sample(range(4), 2) for _game in range(60)]
    expected = choix.ilsr_pairwise(4, duels, alpha=0, tol=1e-12) * ELO
    found = rated(*(game(names[winner], names[loser], 1) for winner, loser in duels))
    assert [found[name].elo for name in names] == pytest.approx(
        expected - expected.mean(), abs=1e-4
    )


def test_finishing_orders_are_choixs_pairs_exactly_and_its_rankings_in_the_long_run():
    random, names = Random(0), [*TRUE]
    games = [finishing_order(random, random.sample(names, size)) for size in [3, 4] * 2000]
    orders = [[*map(names.index, each)] for each in games]
    pairs = [pair for order in orders for pair in combinations(order, 2)]
    found = rated(*games)
    elos = [found[name].elo for name in names]
    assert elos == pytest.approx(choix.ilsr_pairwise(4, pairs, tol=1e-12) * ELO, abs=1e-4)
    assert elos == pytest.approx(choix.ilsr_rankings(4, orders) * ELO, abs=3)


def test_ratings_average_zero_however_uneven_the_numbers_of_games():
    games = [game("a", "b", score) for score in [1, 1, 0] * 30]
    games += [game(*pair, score) for pair in ("bc", "cd", "de", "ea") for score in (1, 0.5)]
    assert sum(each.elo for each in rated(*games).values()) == pytest.approx(0, abs=1e-7)


def test_working_in_strips_changes_nothing(monkeypatch):
    random = Random(0)
    games = [
        game(str(n), str((n + 1) % 90), random.choice([0, 0.5, 0.5, 1])) for n in [*range(90)] * 6
    ]

    def figures():
        return [x or 0 for each in rated(*games).values() for x in (each.low, each.los)]

    whole = figures()
    monkeypatch.setattr(covariance, "ROWS_AT_ONCE", 7)
    assert figures() == pytest.approx(whole)


def test_ten_to_one_is_400_points_and_draws_count_half():
    found = rated(*[game("a", "b", 1)] * 9, *[game("b", "a", 0.5)] * 2)
    assert (found["a"].elo, found["b"].elo) == pytest.approx((200, -200))
    assert found["a"].los > 0.99


def test_a_matchs_published_interval():
    """From fastchess's tests: 40.70 ± 30.43 by games, and 55.58 ± 27.65 by pairs."""
    singles = [[game("a", "b", score)] for score in [1] * 136 + [0] * 96 + [0.5] * 111]
    scores = [(0, 1), (0, 0.5), (0.5, 0.5), (1, 0.5), (1, 0)]
    pairs = [
        [game("a", "b", first), game("b", "a", second)]
        for (first, second), n in zip(scores, [34, 54, 63, 64, 75], strict=True)
        for _pair in range(n)
    ]
    for clusters, lead, margin in [(singles, 40.70, 30.43), (pairs, 55.58, 27.65)]:
        best = rate(clusters).players[0]
        assert 2 * best.elo == pytest.approx(lead, abs=0.01)
        assert best.high - best.low == pytest.approx(margin, rel=0.01)


def test_perfect_scores_and_groups_that_never_met_are_flagged():
    found = rated(game("a", "b", 1), game("b", "c", 1), game("b", "c", 0.5), game("x", "y", 0.5))
    assert (found["a"].flag, found["a"].elo, found["a"].low) == ("won-all", None, None)
    assert found["b"].elo == pytest.approx(-found["c"].elo)
    assert (found["x"].elo, found["x"].group, found["b"].group) == (0, 2, 1)


def single_games(random):
    for a, b in [*combinations(TRUE, 2)] * 15:
        yield [game(a, b, int(random.random() < expected_score(TRUE[a] - TRUE[b])))]


def pairs_with_shared_luck(random):
    for a, b in [*combinations(TRUE, 2)] * 15:
        luck, odds = random.random(), expected_score(TRUE[a] - TRUE[b])
        again = luck if random.random() < 0.7 else random.random()
        yield [game(a, b, int(luck < odds)), game(b, a, int(again < 1 - odds))]


def repeated_games(random):
    for cluster in single_games(random):
        yield cluster * 2


def tables_of_four(random):
    """With one winner, the losers tie, so the truth is the fit to the exact odds."""
    for winner in random.choices([*TRUE], [4, 3, 2, 1], k=60):
        yield [{name: 1 + (name != winner) for name in TRUE}]


def finishing_orders(random):
    return [[finishing_order(random, random.sample([*TRUE], size))] for size in [2, 3, 4] * 20]


def eight_finishing_orders(random):
    return [[finishing_order(random, TRUE)] for _game in range(8)]


@pytest.mark.parametrize(
    "games",
    [
        single_games,
        pairs_with_shared_luck,
        repeated_games,
        tables_of_four,
        finishing_orders,
        eight_finishing_orders,
    ],
)
def test_95_percent_intervals_cover_about_95_percent(games, capsys):
    truth, random = TRUE, Random(0)
    if games is tables_of_four:
        exact = [[{name: 1 + (name != winner) for name in TRUE}] for winner in "aaaabbbccd"]
        truth = {each.name: each.elo for each in rate(exact).players}
    players = [each for _trial in range(300) for each in rate([*games(random)]).players]
    players = [each for each in players if not each.flag]
    covered = sum(each.low <= truth[each.name] <= each.high for each in players) / len(players)
    with capsys.disabled():
        print(f"\n{games.__name__}: {covered:.1%} covered")
    assert 0.93 <= covered <= 0.975


def test_the_first_seats_worth():
    clusters = [[game(*seating, score)] for score in [0] + [1] * 10 for seating in ("ab", "ba")]
    found = rate(clusters, first_seat=True)
    assert found.first_seat.elo == pytest.approx(400)
    assert rate(clusters[2:], first_seat=True).first_seat.elo is None
    assert rate(clusters[::2], first_seat=True).first_seat.elo is None


def test_logs_are_rated_by_set_up_without_cooperative_games(run):
    run("simulate", "gardens", "logs", "--games", 3, "--option", "coop=true", "--jobs", 1)
    found = json.loads(run("ratings", "logs", GOLDEN, "--json").out)
    assert "Bradley–Terry" in found["model"]
    assert found["left_out"]["cooperative"] == 3
    assert {"name", "games", "elo", "low", "high"} <= {*found["players"][0]}


def rate_sheet(run, text, *flags):
    Path("club.csv").write_text(text)
    found = json.loads(run("ratings", "club.csv", "--json", *flags).out)
    return found | {"players": {each["name"]: each for each in found["players"]}}


def test_a_sheets_finishing_orders_count_whole(run):
    games = eight_finishing_orders(Random(1))
    rows = [
        f"{n},{name},{place}\n" for n, [each] in enumerate(games) for name, place in each.items()
    ]
    found = rate_sheet(run, "match,player,place\n" + "".join(rows))["players"]
    for each in rate(games).players:
        figures = [found[each.name][field] for field in ("games", "elo", "low", "high")]
        assert figures == pytest.approx([8, each.elo, each.low, each.high])


def bg_stats(*plays):
    """A play lists each seat's player, team and whether it won. Player 0 is a guest."""
    players = [{"id": n, "name": f"P{n}", "isAnonymous": n == 0} for n in range(5)]
    plays = [
        {
            "uuid": str(n),
            "gameRefId": 1,
            "playDate": "2024-01-01 10:00:00",
            "usesTeams": True,
            "playerScores": [
                {"playerRefId": who, "team": team, "winner": won} for who, team, won in play
            ],
        }
        for n, play in enumerate(plays)
    ]
    export = {"games": [{"id": 1, "name": "Bridge"}], "players": players, "plays": plays}
    Path("plays.json").write_text(json.dumps(export))
    return "plays.json"


def test_team_mates_and_guests_are_nobodys_rivals(run):
    def bridge(won):
        return [(1, "0", won), (2, "0", won), (3, "1", not won), (0, "1", not won)]

    path = bg_stats(*map(bridge, [True, True, True, False]), [(4, "0", True), (0, "1", False)])
    found = json.loads(run("ratings", path, "--json").out)
    assert [(each["name"], each["games"], each["score"]) for each in found["players"]] == [
        ("P1", 4, 0.75),
        ("P2", 4, 0.75),
        ("P3", 4, 0.25),
    ]
    assert found["left_out"] == {"against guests": 1}


def test_a_winner_who_is_listed_first_did_not_begin(run):
    Path("more.csv").write_text("winner,loser\n" + "Ana,Leo\nLeo,Ana\n" * 20)
    seated = "first,second,result\n" + "Ana,Leo,1-0\nLeo,Ana,1-0\n" * 4 + "Ana,Leo,0-1\nLeo,Ana,0-1"
    found = rate_sheet(run, seated, "more.csv", "--first-seat")
    assert found["first_seat"][0]["elo"] == pytest.approx(400 * math.log10(4))
    assert found["players"]["Ana"]["games"] == 50
    alone = json.loads(run("ratings", "more.csv", "--first-seat", "--json").out)
    assert alone["first_seat"][0]["elo"] is None


def test_of_many_titles_only_the_most_played_get_a_table(run):
    rows = [f"Title {n},Ana,Leo\nTitle {n},Leo,Ana\n" * n for n in range(1, 10)]
    Path("club.csv").write_text("game,winner,loser\n" + "".join(rows))
    said = run("ratings", "club.csv").out
    assert said.count("Score") == 3
    assert said.index("Title 9") < said.index("Title 7") < said.index("Title 1")
    assert len(json.loads(run("ratings", "club.csv", "--json").out)["players"]) == 18


def test_what_is_past_a_limit_is_refused(run, monkeypatch):
    rows = (f"P{n},Q{n}\n" for n in range(rating.MAX_PLAYERS // 2 + 1))
    Path("club.csv").write_text("winner,loser\n" + "".join(rows))
    assert "10,002 players are past the limit" in run("ratings", "club.csv", status=2).err
    monkeypatch.setattr(duels, "MAX_DUELS", 5)
    with pytest.raises(BadInput, match="6 pairs of seats"):
        rated(TRUE)
