"""Statistics for a match of two players, in logistic or normalised Elo.

`counts` are results from worst to best: losses, draws and wins of single games, or the five
scores that a pair of games can have.
"""

from collections.abc import Sequence
from math import dist, hypot, log, log10, sqrt
from statistics import fmean
from typing import Final, Literal

from analytics.results.intervals import Z95

Model = Literal["logistic", "normalized"]

NORMALIZED_SCALE: Final = 800 / log(10)
"""Normalised Elo for a mean score that is one standard deviation of a game above a half."""
MAX_STEPS: Final = 100
UNSEEN: Final = 1e-3
"""Stands in for a count of zero, which keeps sweeps and runs of draws finite."""


def expected_score(elo: float) -> float:
    return float(1 / (1 + 10 ** (-elo / 400)))


def elo_of(score: float) -> float | None:
    return -400 * log10(1 / score - 1) + 0.0 if 0 < score < 1 else None


def bounds(alpha: float, beta: float) -> tuple[float, float]:
    return log(beta / (1 - alpha)), log((1 - beta) / alpha)


def log_likelihood_ratio(
    counts: Sequence[int], elo0: float, elo1: float, model: Model = "logistic"
) -> float:
    """Compares `elo1` with `elo0`, taking for each the likeliest odds that give such a lead."""
    if not any(counts):
        return 0
    seen = [count or UNSEEN for count in counts]
    likeliest = {"logistic": _logistic_odds, "normalized": _normalized_odds}[model]
    odds = zip(seen, likeliest(seen, elo0), likeliest(seen, elo1), strict=True)
    return sum(count * log(p1 / p0) for count, p0, p1 in odds)


def _logistic_odds(counts: Sequence[float], elo: float) -> list[float]:
    mean = expected_score(elo)
    return _likeliest(counts, [score - mean for score in _scores(counts)])


def _normalized_odds(counts: Sequence[float], elo: float) -> list[float]:
    """The likeliest odds whose mean is a given number of standard deviations above a half.

    That condition is not linear in the odds, so its tangent stands in for it until they settle.
    """
    if elo < 0:
        return _normalized_odds(counts[::-1], -elo)[::-1]
    scores = _scores(counts)
    games = (len(counts) - 1) / 2
    lead = elo / NORMALIZED_SCALE * sqrt(games)
    # Wins and losses alone meet the condition, and a tangent there can be met too.
    mean = (1 + lead / hypot(1, lead)) / 2
    variance = mean * (1 - mean)
    for _ in range(MAX_STEPS):
        slope = lead / (2 * sqrt(variance))
        gaps = [score - 0.5 - slope * (variance + (score - mean) ** 2) for score in scores]
        odds = _likeliest(counts, gaps)
        before = mean, variance
        mean, variance = _moments(odds)
        if dist(before, (mean, variance)) < 1e-10:
            break
    return odds


def _likeliest(counts: Sequence[float], gaps: Sequence[float]) -> list[float]:
    """The likeliest odds under which `gaps` average zero: the seen ones over 1 + t × gap."""
    from scipy.optimize import brentq

    terms = list(zip(counts, gaps, strict=True))
    edge = 1 - 1e-13
    t = brentq(
        lambda t: sum(count * gap / (1 + t * gap) for count, gap in terms),
        -edge / max(gaps),
        -edge / min(gaps),
        xtol=1e-15,
    )
    return [count / sum(counts) / (1 + t * gap) for count, gap in terms]


def _scores(counts: Sequence[float]) -> list[float]:
    return [n / (len(counts) - 1) for n in range(len(counts))]


def _moments(counts: Sequence[float]) -> tuple[float, float]:
    """The mean and the variance of the score."""
    scores = _scores(counts)
    mean = fmean(scores, counts)
    return mean, fmean([(score - mean) ** 2 for score in scores], counts)


def elo_difference(counts: Sequence[int]) -> tuple[float | None, float | None]:
    """The first player's lead and its 95% margin. None where the results do not bound it."""
    if not (total := sum(counts)):
        return None, None
    mean, variance = _moments(counts)
    margin = Z95 * sqrt(variance / total)
    low, high = elo_of(mean - margin), elo_of(mean + margin)
    return elo_of(mean), None if low is None or high is None or not variance else (high - low) / 2
