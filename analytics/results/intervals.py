"""95% intervals for rates and means."""

from math import pi, sqrt, tan
from statistics import NormalDist
from typing import Final

Z95: Final = NormalDist().inv_cdf(0.975)


def wilson(rate: float, n: float) -> tuple[float, float]:
    centre = rate + Z95**2 / (2 * n)
    margin = Z95 * sqrt(rate * (1 - rate) / n + Z95**2 / (4 * n**2))
    scale = 1 + Z95**2 / n
    return max(0, (centre - margin) / scale), min(1, (centre + margin) / scale)


def for_rate(rate: float, variance: float, n: int, clusters: int) -> tuple[float, float]:
    """Wilson's, on as many independent games as would give this variance, and at most `n`."""
    return wilson(rate, min(n, rate * (1 - rate) / variance) if variance > 1e-15 else clusters)


def for_mean(mean: float, variance: float, clusters: int) -> tuple[float, float] | None:
    if clusters < 2:
        return None
    margin = student(clusters - 1) * sqrt(variance * clusters / (clusters - 1))
    return mean - margin, mean + margin


def student(freedom: int) -> float:
    """Student's t at 97.5%, to within 1%. Importing SciPy would take longer than all of `stats`."""
    if freedom == 1:
        return tan(pi * 0.475)
    z = Z95
    terms = [z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96]
    terms += [(3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384]
    terms += [(79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160]
    return float(sum(term / freedom**power for power, term in enumerate(terms)))
