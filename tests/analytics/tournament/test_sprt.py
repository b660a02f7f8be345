"""The expected values are those published in fastchess's tests."""

import math
from random import Random

import pytest

from analytics.tournament import sprt


@pytest.mark.parametrize(
    ("counts", "elo0", "elo1", "expected"),
    [
        ([21_184, 40_708, 21_404], 0.5, 2.5, -1.57),
        ([223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07),
        ([871, 26175, 55983, 26678, 821], 0, 2, -4.98),
    ],
)
def test_the_log_likelihood_ratio(counts, elo0, elo1, expected):
    assert sprt.log_likelihood_ratio(counts, elo0, elo1) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("counts", "elo0", "elo1", "expected"),
    [
        ([36_027, 68_692, 36_433], 0, 2, 0.92),
        ([10_650, 20_431, 10_871], -1.75, 0.25, 2.30),
        ([365, 16618, 36229, 16974, 390], 0, 2, 2.25),
        ([127, 4883, 10712, 5150, 104], -1.75, 0.25, 3.01),
    ],
)
def test_the_ratio_in_normalized_elo(counts, elo0, elo1, expected):
    ratio = sprt.log_likelihood_ratio(counts, elo0, elo1, model="normalized")
    assert ratio == pytest.approx(expected, abs=0.01)


def test_a_sweep_in_normalized_elo():
    ratio = sprt.log_likelihood_ratio([0, 0, 0, 0, 5550], 0, 5, "normalized")
    assert ratio == pytest.approx(111.82, rel=0.001)


def odds_with_lead(elo, draws):
    """Of a pair of independent games, each `elo` × ln 10 / 800 deviations above a half."""
    t = elo * math.log(10) / 800
    edge = t * math.sqrt((1 - draws) / (1 + t * t))
    loss, win = (1 - draws - edge) / 2, (1 - draws + edge) / 2
    return [loss**2, 2 * loss * draws, draws**2 + 2 * loss * win, 2 * win * draws, win**2]


def accepts_h1(odds, elo1, risk, random):
    counts, ratio, (lower, upper) = [0] * 5, 0, sprt.bounds(risk, risk)
    while lower < ratio < upper:
        counts[random.choices(range(5), odds)[0]] += 1
        ratio = sprt.log_likelihood_ratio(counts, 0, elo1, "normalized")
    return ratio >= upper


@pytest.mark.parametrize("true_elo", [0, 100])
def test_it_errs_about_as_often_as_was_asked(true_elo):
    odds, random = odds_with_lead(true_elo, draws=0.3), Random(1)
    errors = sum(accepts_h1(odds, 100, 0.1, random) != bool(true_elo) for _ in range(200))
    assert 8 <= errors <= 28


@pytest.mark.parametrize(
    ("counts", "expected"),
    [([96, 111, 136], (40.70, 30.43)), ([34, 54, 63, 64, 75], (55.58, 27.65))],
)
def test_the_elo_difference(counts, expected):
    assert sprt.elo_difference(counts) == pytest.approx(expected, abs=0.01)


def test_the_bounds():
    assert sprt.bounds(0.05, 0.05) == pytest.approx((-2.94, 2.94), abs=0.01)


@pytest.mark.parametrize("counts", [[0] * 5, [0, 0, 0, 0, 900], [1, 0, 0, 0, 0], [0, 0, 50, 0, 0]])
@pytest.mark.parametrize("elos", [(0, 5), (-1000, 1000)])
@pytest.mark.parametrize("model", ["logistic", "normalized"])
def test_sweeps_draws_and_no_games_stay_finite(counts, elos, model):
    assert math.isfinite(sprt.log_likelihood_ratio(counts, *elos, model))
    assert sprt.elo_difference(counts)[1] is None
