import json
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest

from analytics.ratings.ladder import START, RatedGame, climb
from analytics.ratings.rating import ELO
from analytics.ratings.sides import Side
from analytics.ratings.skills import DRIFT, NEWCOMER
from tests.logs import GOLDEN


def game(*names, places=None):
    places = places or range(1, len(names) + 1)
    return RatedGame("", None, [Side(n.split("+"), p) for n, p in zip(names, places, strict=True)])


def rungs(*games):
    return {each.name: each for each in climb(games).players}


def club(random, players, rounds, table, team=1, only_winner=False):
    """Strengths as the ladder assumes them, random tables, and Plackett–Luce finishing orders."""
    true, games = random.normal(0, NEWCOMER, players), []
    for _round in range(rounds):
        true += random.normal(0, DRIFT, players)
        for teams in random.permutation(players).reshape(-1, table, team):
            order = teams[np.argsort(-true[teams].sum(1) / ELO - random.gumbel(size=table))]
            names = ["+".join(map(str, side)) for side in order]
            games.append(game(*names, places=only_winner and [1, *[2] * (table - 1)]))
    return true, games


CLUBS = {
    "8 players, 3 rounds": (150, {"players": 8, "rounds": 3, "table": 2}),
    "pairs": (15, {"players": 24, "rounds": 30, "table": 2}),
    "long careers": (10, {"players": 24, "rounds": 100, "table": 2}),
    "orders of four": (15, {"players": 24, "rounds": 15, "table": 4}),
    "winners of four": (15, {"players": 24, "rounds": 15, "table": 4, "only_winner": True}),
    "orders of twelve": (15, {"players": 24, "rounds": 4, "table": 12}),
    "two against two": (15, {"players": 24, "rounds": 30, "table": 2, "team": 2}),
}


@pytest.mark.parametrize("kind", CLUBS)
def test_intervals_cover_the_truth_and_forecasts_beat_elos(kind, capsys):
    random, (trials, how) = np.random.default_rng(0), CLUBS[kind]
    held, predictions = [], []
    for _trial in range(trials):
        true, games = club(random, **how)
        ladder = climb(games)
        # Results show only differences, so the truth is a player's lead over the field.
        true += fmean(each.rating for each in ladder.players) - true.mean()
        held += [each.low <= true[int(each.name)] <= each.high for each in ladder.players]
        predictions.append(ladder.prediction)
    ours, elos = ([getattr(each, who) for each in predictions] for who in ("ladder", "elo"))
    loss, called = (
        [fmean(getattr(each, figure) for each in side) for side in (ours, elos)]
        for figure in ("log_loss", "called")
    )
    with capsys.disabled():
        print(
            f"\n{kind}: {fmean(held):.1%} covered; log loss {loss[0]:.3f} against {loss[1]:.3f};"
            f" called {called[0]:.1%} against {called[1]:.1%}"
        )
    assert 0.92 <= fmean(held) <= 0.985
    assert loss[0] < loss[1]


def test_a_first_win_is_near_what_bayes_rule_gives():
    own, rival = np.meshgrid(*[np.linspace(-1000, 1000, 201)] * 2)
    belief = np.exp(-(own**2 + rival**2) / 2 / NEWCOMER**2) / (1 + 10 ** ((rival - own) / 400))
    mean = np.average(own, weights=belief)
    deviation = np.average((own - mean) ** 2, weights=belief) ** 0.5
    found = rungs(game("a", "b"))["a"]
    assert found.rating - START == pytest.approx(mean, rel=0.1)
    assert found.high - found.rating == pytest.approx(1.96 * deviation, rel=0.02)


@pytest.mark.parametrize("places", [range(1, 41), [1, *[2] * 39]])
def test_one_game_at_a_huge_table_leaves_everybody_in_doubt(places):
    found = rungs(game(*map(str, range(40)), places=places))
    assert min(each.high - each.low for each in found.values()) > 600


def test_ties_and_team_mates_move_alike_and_guests_are_newcomers():
    found = rungs(game("a+b", "c", "d", "", places=[1, 2, 2, 4]), game("e", ""), game("f", "g"))
    assert found["a"].rating == found["b"].rating > found["c"].rating == found["d"].rating
    assert found["e"].rating == found["f"].rating
    assert "" not in found


def test_a_game_is_foretold_before_it_is_learnt():
    first = climb([game("a", "b")]).prediction
    assert first.ladder == first.elo
    assert (first.elo.log_loss, first.elo.brier, first.elo.called) == (np.log(2), 0.25, 0.5)
    second = climb([game("a", "b")] * 2).prediction
    assert second.elo.brier == pytest.approx((0.25 + (1 / (1 + 10 ** (32 / 400))) ** 2) / 2)
    assert second.elo.called == 0.75


def ladder_of(run, text, *flags):
    Path("club.csv").write_text(text)
    return json.loads(run("ratings", "club.csv", "--ladder", "--json", *flags).out)


def test_eight_players_after_three_rounds_are_all_rated(run):
    games = ["ab", "cd", "ef", "gh", "ac", "eg", "bd", "fh", "ae", "cg", "bf", "dh"]
    found = ladder_of(run, "winner,loser\n" + "".join(f"P{a},P{b}\n" for a, b in games))
    assert [len(each["history"]) for each in found["players"]] == [3] * 8
    assert all(each["low"] < each["rating"] < each["high"] for each in found["players"])
    assert (found["players"][0]["name"], found["undated"]) == ("Pa", 12)
    assert "--ladder" in run("ratings", "club.csv").out
    said = run("ratings", "club.csv", "--ladder").out
    assert "12 games with no date" in said
    assert "Plain Elo" in said


def test_games_go_by_date_then_line_and_an_undated_one_follows_the_row_above(run):
    dates = ["2024-03-01", "", *["2024-02-01"] * 9, "2024-01-01"]
    found = ladder_of(run, "date,winner,loser\n" + "".join(f"{d},Ana,Leo\n" for d in dates))
    history = found["players"][0]["history"]
    assert [int(each["game_id"].split("#")[-1]) for each in history] == [12, *range(3, 12), 1, 2]
    assert history[0]["date"] == "2024-01-01T00:00:00Z"


def test_a_trf_file_goes_by_rounds_though_it_lists_players(run):
    rounds = [
        "   2 w 1     3 b 1",
        "   1 b 0     4 w 1",
        "   4 w 1     1 w 0",
        "   3 b 0     2 b 0",
    ]
    lines = [f"001 {n:4}      {f'P{n}':77}{games}\n" for n, games in enumerate(rounds, 1)]
    Path("open.trf").write_text("012 Open\n" + "".join(lines))
    found = json.loads(run("ratings", "open.trf", "--ladder", "--json").out)
    assert found["games"] == 4
    assert [
        each["history"][0]["rating"] > START for each in found["players"] if each["name"] == "P3"
    ] == [True]


def test_titles_count_together_unless_one_is_chosen(run):
    text = "game,winner,loser\nGo,Ana,Leo\nChess,Leo,Ana\n"
    assert ladder_of(run, text)["titles"] == ["Chess", "Go"]
    assert "All 2 titles count together" in run("ratings", "club.csv", "--ladder").out
    assert ladder_of(run, text, "--game", "go")["games"] == 1
    assert ladder_of(run, text, "--game", "hex")["players"] == []


def test_logs_make_a_ladder_too(run):
    assert json.loads(run("ratings", GOLDEN, "--ladder", "--json").out)["players"]
    assert "going first" in run("ratings", GOLDEN, "--ladder", "--first-seat", status=2).err
