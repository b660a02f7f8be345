"""A knockout's bracket: the best two seeds can meet only in the final."""

from collections.abc import Collection, Sequence

from analytics.tournament.pairing.schedule import Round
from analytics.tournament.pairing.seating import Seating


def rounds_for(entrants: int) -> int:
    return (entrants - 1).bit_length()


def pair(seeds: Sequence[str], left: Collection[str], earlier: Sequence[Round]) -> Round:
    """The next round for those who are `left`. The gaps in the first are the top seeds' byes."""
    bracket = [0]
    for _round in range(rounds_for(len(seeds))):
        bracket = [each for seed in bracket for each in (seed, 2 * len(bracket) - 1 - seed)]
    width = 2 ** (len(earlier) + 1)
    groups = [
        [seeds[n] for n in sorted(bracket[start:][:width]) if n < len(seeds) and seeds[n] in left]
        for start in range(0, len(bracket), width)
    ]
    seating = Seating(table for each in earlier for table in each.tables)
    return Round(
        tuple(seating.seat((*group,)) for group in groups if len(group) == 2),
        tuple(group[0] for group in groups if len(group) == 1),
    )
