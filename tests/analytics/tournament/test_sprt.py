"""The expected values are those published in fastchess's tests."""

import math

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
    ("counts", "expected"),
    [([96, 111, 136], (40.70, 30.43)), ([34, 54, 63, 64, 75], (55.58, 27.65))],
)
def test_the_elo_difference(counts, expected):
    assert sprt.elo_difference(counts) == pytest.approx(expected, abs=0.01)


def test_the_bounds():
    assert sprt.bounds(0.05, 0.05) == pytest.approx((-2.94, 2.94), abs=0.01)


@pytest.mark.parametrize("counts", [[0] * 5, [0, 0, 0, 0, 900], [1, 0, 0, 0, 0], [0, 0, 50, 0, 0]])
@pytest.mark.parametrize("elos", [(0, 5), (-1000, 1000)])
def test_sweeps_draws_and_no_games_stay_finite(counts, elos):
    assert math.isfinite(sprt.log_likelihood_ratio(counts, *elos))
    assert sprt.elo_difference(counts)[1] is None
