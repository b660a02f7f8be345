"""Statistics for a match of two players, in logistic Elo.

`counts` are results from worst to best: losses, draws and wins of single games, or the five
scores that a pair of games can have.
"""

from collections.abc import Sequence
from math import log, log10, sqrt
from typing import Final

from analytics.results.intervals import Z95

UNSEEN: Final = 1e-3
"""Stands in for a count of zero, which keeps sweeps and runs of draws finite."""


def expected_score(elo: float) -> float:
    return float(1 / (1 + 10 ** (-elo / 400)))


def elo_of(score: float) -> float | None:
    return -400 * log10(1 / score - 1) + 0.0 if 0 < score < 1 else None


def bounds(alpha: float, beta: float) -> tuple[float, float]:
    return log(beta / (1 - alpha)), log((1 - beta) / alpha)


def log_likelihood_ratio(counts: Sequence[int], elo0: float, elo1: float) -> float:
    """For `elo1` against `elo0`, each with the likeliest distribution that has its mean."""
    if not any(counts):
        return 0
    seen = [count or UNSEEN for count in counts]
    return _log_likelihood(seen, expected_score(elo1)) - _log_likelihood(seen, expected_score(elo0))


def _log_likelihood(counts: Sequence[float], mean: float) -> float:
    """Up to a constant. The likeliest odds are the seen ones over 1 + t × (score − mean)."""
    from scipy.optimize import brentq

    terms = [(count, n / (len(counts) - 1) - mean) for n, count in enumerate(counts)]
    edge = 1 - 1e-13
    t = brentq(
        lambda t: sum(c * gap / (1 + t * gap) for c, gap in terms), -edge / (1 - mean), edge / mean
    )
    return -sum(count * log(1 + t * gap) for count, gap in terms)


def elo_difference(counts: Sequence[int]) -> tuple[float | None, float | None]:
    """The first player's lead and its 95% margin. None where the results do not bound it."""
    if not (total := sum(counts)):
        return None, None
    scores = [n / (len(counts) - 1) for n in range(len(counts))]
    mean = sum(count * score for count, score in zip(counts, scores, strict=True)) / total
    spread = sum(count * (score - mean) ** 2 for count, score in zip(counts, scores, strict=True))
    margin = Z95 * sqrt(spread) / total
    low, high = elo_of(mean - margin), elo_of(mean + margin)
    return elo_of(mean), None if low is None or high is None or not spread else (high - low) / 2
