import json
import re
from itertools import combinations
from math import log
from pathlib import Path
from random import Random

import choix
import pytest

from analytics.ratings import rate
from analytics.results.outcomes import Cluster, Outcome
from analytics.tournament.sprt import expected_score
from tests.logs import GOLDEN

TRUE = {"a": 150, "b": 40, "c": -60, "d": -130}


def game(first, second, score):
    return Outcome(
        (first, second), "draw" if score == 0.5 else "win", {1: (1,), 0: (2,)}.get(score, ())
    )


def rated(*games, **how):
    return {each.name: each for each in rate([Cluster((g,)) for g in games], **how).players}


def test_the_fit_is_choixs_maximum_likelihood():
    random, names = Random(0), [*TRUE]
    duels = [random.sample(range(4), 2) for _game in range(60)]
    expected = choix.ilsr_pairwise(4, duels, alpha=0, tol=1e-12) * 400 / log(10)
    found = rated(*(game(names[winner], names[loser], 1) for winner, loser in duels))
    assert [found[name].elo for name in names] == pytest.approx(
        expected - expected.mean(), abs=1e-4
    )


def test_ten_to_one_is_400_points_and_draws_and_winter_count_half():
    winter = Outcome(("a", "b"), "nobody", ())
    found = rated(*[game("a", "b", 1)] * 9, game("b", "a", 0.5), winter)
    assert (found["a"].elo, found["b"].elo) == pytest.approx((200, -200))
    assert found["a"].los > 0.99


def test_a_matchs_published_interval():
    """From fastchess's tests: 40.70 ± 30.43 by games, and 55.58 ± 27.65 by pairs."""
    singles = [Cluster((game("a", "b", s),), n) for s, n in [(1, 136), (0, 96), (0.5, 111)]]
    scores = [(0, 1), (0, 0.5), (0.5, 0.5), (1, 0.5), (1, 0)]
    pairs = [
        Cluster((game("a", "b", first), game("b", "a", second)), n)
        for (first, second), n in zip(scores, [34, 54, 63, 64, 75], strict=True)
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
        yield Cluster((game(a, b, int(random.random() < expected_score(TRUE[a] - TRUE[b]))),))


def pairs_with_shared_luck(random):
    for a, b in [*combinations(TRUE, 2)] * 15:
        luck, odds = random.random(), expected_score(TRUE[a] - TRUE[b])
        again = luck if random.random() < 0.7 else random.random()
        yield Cluster((game(a, b, int(luck < odds)), game(b, a, int(again < 1 - odds))))


def repeated_games(random):
    for cluster in single_games(random):
        yield Cluster(cluster.games * 2)


def tables_of_four(random):
    """With one winner, the losers tie, so the truth is the fit to the exact odds."""
    for winner in random.choices(range(1, 5), [4, 3, 2, 1], k=60):
        yield Cluster((Outcome((*TRUE,), "win", (winner,)),))


@pytest.mark.parametrize(
    "games", [single_games, pairs_with_shared_luck, repeated_games, tables_of_four]
)
def test_95_percent_intervals_cover_about_95_percent(games, capsys):
    truth, random = TRUE, Random(0)
    if games is tables_of_four:
        exact = [Cluster((Outcome((*TRUE,), "win", (seat,)),), 5 - seat) for seat in range(1, 5)]
        truth = {each.name: each.elo for each in rate(exact).players}
    players = [each for _trial in range(300) for each in rate([*games(random)]).players]
    covered = sum(each.low <= truth[each.name] <= each.high for each in players) / len(players)
    with capsys.disabled():
        print(f"\n{games.__name__}: {covered:.1%} covered")
    assert 0.93 <= covered <= 0.975


def test_the_first_seats_worth():
    clusters = [
        Cluster((game(*seating, score),), count)
        for seating in ("ab", "ba")
        for score, count in [(1, 100), (0, 10)]
    ]
    found = rate(clusters, first_seat=True)
    assert found.first_seat.elo == pytest.approx(400)
    assert rate(clusters[::2], first_seat=True).first_seat.elo is None


def test_logs_are_rated_by_set_up_without_cooperative_games(run):
    run("simulate", "gardens", "logs", "--games", 3, "--option", "coop=true", "--jobs", 1)
    found = json.loads(run("ratings", "logs", GOLDEN, "--json").out)
    assert "Bradley–Terry" in found["model"]
    assert found["left_out"]["cooperative"] == 3
    assert {"name", "games", "elo", "low", "high"} <= {*found["players"][0]}


SHEET = "first,second,result\nAna,Begoña,1-0\nBegoña,Leo,1/2-1/2\nLeo,Ana,1-0\nAna,Leo,0-1\n"


@pytest.fixture
def rate_sheet(run):
    def rate_sheet(text, encoding="utf-8", status=0):
        Path("club.csv").write_bytes(text.encode(encoding))
        return run("ratings", "club.csv", "--json", status=status)

    return rate_sheet


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SHEET.replace("\n", "\r\n"),
        SHEET.replace("\n", "\r"),
        SHEET.replace(",", ";"),
        SHEET.replace(",", "\t"),
        SHEET.replace(",", " , ").replace("first", "FIRST"),
        "Club night,,\n\n" + SHEET.replace("\n", "\n,,\n"),
        "sep=;\n" + SHEET.replace(",", ";").replace("1/2-1/2", "0,5-0,5"),
        SHEET.replace("1/2-1/2", "½–½").replace("1-0", "'1-0").replace("Leo,Ana", '"leo",ANA'),
        "".join(f"note,{line}\n" for line in SHEET.splitlines()),
        SHEET.replace("Leo,Ana", "Leo,\uff21na"),
        SHEET.partition("\n")[2],
    ],
)
def test_a_sheet_as_it_is_really_saved_gives_the_same_ratings(rate_sheet, saved):
    assert rate_sheet(saved).out == rate_sheet(SHEET).out


@pytest.mark.parametrize(
    ("saved", "encoding", "message"),
    [
        (SHEET, "cp1252", "save it as CSV UTF-8"),
        (SHEET.replace("0-1", "01-Jan"), "utf-8", "line 5: .* made a date of it"),
        (SHEET + "Ana,ana,1-0", "utf-8", "line 6: Ana is both players"),
        (SHEET.replace("second", "rival"), "utf-8", "no row names the columns"),
    ],
)
def test_a_sheet_in_doubt_says_why(rate_sheet, saved, encoding, message):
    assert re.search(message, rate_sheet(saved, encoding, status=2).err)
