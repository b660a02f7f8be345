"""Tables, and rounds of them."""

from collections.abc import Iterable, Mapping
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from analytics.tournament.pairing.notes import Rematch, UndueBye

Table = tuple[str, ...]
"""Names in seat order."""

Away = Literal["absent", "withdrew"]


class Round(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    tables: tuple[Table, ...]
    byes: tuple[str, ...] = ()
    notes: tuple[Rematch | UndueBye, ...] = ()
    away: dict[str, Away] = {}
    """The players who were known to be away. Any of them who still has a table is a no-show."""
    seeds: tuple[str, ...] = ()
    """In the round that opens a knockout or a play-off: all who are in it, the best first."""

    @property
    def players(self) -> set[str]:
        return {*self.byes, *(name for table in self.tables for name in table)}

    def renamed(self, names: Mapping[str, str]) -> Self:
        return replace(
            self,
            tables=tuple(renamed(table, names) for table in self.tables),
            byes=renamed(self.byes, names),
            notes=tuple(note.renamed(names) for note in self.notes),
            away={names.get(name, name): why for name, why in self.away.items()},
            seeds=renamed(self.seeds, names),
        )


def renamed(some: Iterable[str], names: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(names.get(name, name) for name in some)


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
