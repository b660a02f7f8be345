"""How far each set-up's answers are from those of its game's first set-up."""

from math import sqrt

from msgspec import Struct

from analytics.results.intervals import Z95, student

Products = tuple[float, float, float, float]
"""Sums over the clusters of two samples: total × total, total × n, n × total, and n × n."""


class Difference(Struct, frozen=True):
    """`variant`'s answer less that of `against`. Both are places in the list of variants."""

    game: str
    name: str
    """The name of the question."""
    subject: str
    variant: int
    against: int
    value: float
    low: float | None
    high: float | None
    is_paired: bool
    """Both were played on the same seeds, and are compared seed by seed."""


class Sample(Struct, frozen=True):
    """One set-up's `n` values, which add up to `total`, in independent `clusters`."""

    clusters: int
    n: float
    total: float
    squares: Products

    @property
    def mean(self) -> float:
        return self.total / self.n

    @property
    def variance(self) -> float:
        """The variance of the mean."""
        return max(0, _about(self.squares, self.mean, self.mean)) / self.n**2


def of_rates(a: Sample, b: Sample, cross: Products | None) -> tuple[float, float]:
    """Bonett and Price's interval when paired, and Agresti and Caffo's when `cross` is None.

    Both add two made-up clusters, in which the set-ups disagree, one each way. So a difference that
    was never seen still has a width.
    """
    (size_a, n_a, p_a), (size_b, n_b, p_b) = _padded(a), _padded(b)
    variance = sum(
        (_about(sample.squares, p, p) + size**2 * (p**2 + (1 - p) ** 2)) / n**2
        for sample, size, n, p in ((a, size_a, n_a, p_a), (b, size_b, n_b, p_b))
    )
    if cross:
        made_up = size_a * size_b * ((1 - p_a) * p_b + p_a * (1 - p_b))
        variance -= 2 * (_about(cross, p_a, p_b) - made_up) / (n_a * n_b)
    margin, seen = Z95 * sqrt(max(0, variance)), a.mean - b.mean
    return max(-1, min(seen, p_a - p_b - margin)), min(1, max(seen, p_a - p_b + margin))


def of_means(a: Sample, b: Sample, cross: Products | None) -> tuple[float, float] | None:
    """Student's interval when paired, and Welch's when `cross` is None."""
    if min(a.clusters, b.clusters) < 2:
        return None
    scale_a, scale_b = (each.clusters / (each.clusters - 1) for each in (a, b))
    of_a, of_b = a.variance * scale_a, b.variance * scale_b
    variance, freedom = of_a + of_b, min(a.clusters, b.clusters) - 1
    if cross:
        variance -= 2 * sqrt(scale_a * scale_b) * _about(cross, a.mean, b.mean) / (a.n * b.n)
        # A small change alters few games, and perhaps none of these. As for rates, allow for two
        # more seeds on which the set-ups differ, here by a standard deviation.
        variance = max(0, variance) + of_a / a.clusters + of_b / b.clusters
    elif variance:
        welch = variance**2 / (of_a**2 / (a.clusters - 1) + of_b**2 / (b.clusters - 1))
        freedom = max(freedom, int(welch))
    margin = student(freedom) * sqrt(variance)
    return a.mean - b.mean - margin, a.mean - b.mean + margin


def _padded(sample: Sample) -> tuple[float, float, float]:
    """A cluster's usual size, and the count and the rate with one all true and one all false."""
    size = sample.n / sample.clusters
    return size, sample.n + 2 * size, (sample.total + size) / (sample.n + 2 * size)


def _about(products: Products, mean_a: float, mean_b: float) -> float:
    """The sum over the clusters of (total_a - mean_a * n_a) * (total_b - mean_b * n_b)."""
    totals, total_n, n_total, ns = products
    return totals - mean_b * total_n - mean_a * n_total + mean_a * mean_b * ns
