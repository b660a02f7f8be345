"""Tables, and rounds of them."""

from collections.abc import Iterable

from msgspec import Struct

Table = tuple[str, ...]
"""Names in seat order."""


class Round(Struct, frozen=True, forbid_unknown_fields=True):
    tables: tuple[Table, ...]
    byes: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """What the organiser should know of it, such as why two players meet again."""


def rotated(table: Table, places: int) -> Table:
    places %= len(table)
    return table[places:] + table[:places]


def rotations(table: Table) -> list[Table]:
    return [rotated(table, places) for places in range(len(table))]


def packed(tables: Iterable[Table]) -> list[list[Table]]:
    """Rounds in which nobody is at two tables."""
    rounds: list[list[Table]] = []
    busy: dict[str, int] = {}  # A bit for each round.
    for table in tables:
        taken = 0
        for name in table:
            taken |= busy.get(name, 0)
        free = ~taken & (taken + 1)
        if free.bit_length() > len(rounds):
            rounds.append([])
        rounds[free.bit_length() - 1].append(table)
        busy |= {name: busy.get(name, 0) | free for name in table}
    return rounds
