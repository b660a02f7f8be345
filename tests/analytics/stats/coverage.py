"""How often the interval of a difference holds the truth, in made-up games.

`python -m tests.analytics.stats.coverage` prints the figures that docs/benchmarks.md sums up.
"""

import numpy as np

from analytics.stats.differences import Sample, of_means, of_rates

SIZES = (10, 30, 100, 1000)


def rates(first, second, kept):
    """The second set-up meets the first one's luck on a share `kept` of the seeds."""

    def play(random, seeds):
        luck, other, which = random.random((3, seeds))
        return np.where(which < kept, luck, other) < second, luck < first

    return play, second - first, of_rates


def lengths(changed):
    """Skewed lengths, of which a share `changed` grow by 20 moves on average."""

    def play(random, seeds):
        moves = random.gamma(9, 10, seeds)
        return moves + (random.random(seeds) < changed) * random.exponential(20, seeds), moves

    return play, changed * 20, of_means


def unrelated_lengths():
    return lambda random, seeds: random.gamma([[4], [9]], [[30], [10]], (2, seeds)), 30, of_means


def some_seats():
    """Each game gives 0 to 3 values, which are all true or all false."""

    def play(random, seeds):
        luck, counts = random.random(seeds), random.integers(0, 4, (2, seeds))
        counts[:, 0] = 1
        return [
            np.ma.masked_array(np.tile(luck < rate, (3, 1)), np.arange(3)[:, None] >= count)
            for rate, count in zip((0.5, 0.3), counts, strict=True)
        ]

    return play, 0.2, of_rates


CASES = {
    "50% to 50%, half the luck shared": (rates(0.5, 0.5, 0.5), True),
    "25% to 45%, all luck shared": (rates(0.25, 0.45, 1), True),
    "25% to 27%, all luck shared": (rates(0.25, 0.27, 1), True),
    "1% to 3%, half the luck shared": (rates(0.01, 0.03, 0.5), True),
    "30% to 50%, 0 to 3 values a game": (some_seats(), True),
    "25% to 45%, unpaired": (rates(0.25, 0.45, 0), False),
    "1% to 3%, unpaired": (rates(0.01, 0.03, 0), False),
    "Length, every game changed": (lengths(1), True),
    "Length, 1 game in 20 changed": (lengths(0.05), True),
    "Length, other luck on the same seeds": (unrelated_lengths(), True),
    "Length, unpaired": (unrelated_lengths(), False),
}


def sums(values):
    """Each seed's total and count."""
    if values.ndim == 1:
        return np.array([values, np.ones(len(values))], float)
    return np.array([values.filled(0).sum(0), values.count(0)], float)


def sample(own):
    total, n = own.sum(1)
    return Sample(np.count_nonzero(own[1]), n, total, tuple((own @ own.T).flat))


def coverage(case, seeds, trials):
    (play, truth, interval), is_paired = CASES[case]
    random, held = np.random.default_rng(seeds), 0
    for _trial in range(trials):
        a, b = map(sums, play(random, seeds))
        low, high = interval(sample(a), sample(b), tuple((a @ b.T).flat) if is_paired else None)
        held += low <= truth <= high
    return held / trials


if __name__ == "__main__":
    for name in CASES:
        print("|", name, "|", " | ".join(f"{coverage(name, n, 10_000):.1%}" for n in SIZES), "|")
