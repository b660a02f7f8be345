"""Who meets whom in a round robin or a gauntlet, and in which seats."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations

from msgspec import Struct

Table = tuple[str, ...]
"""Names in seat order."""


class Round(Struct, frozen=True, forbid_unknown_fields=True):
    tables: tuple[Table, ...]
    byes: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """What the organiser should know of it, such as why two players meet again."""


class Seating:
    """Gives each player the seats that they have had least."""

    def __init__(self, earlier: Iterable[Table] = ()) -> None:
        self._had: Counter[tuple[str, int]] = Counter()
        self._last: dict[str, int] = {}
        for table in earlier:
            self._remember(table)

    def lead(self, name: str) -> int:
        """At tables of two, how many more times a player has gone first than second."""
        return self._had[name, 0] - self._had[name, 1]

    def seat(self, players: Sequence[str]) -> Table:
        def unfairness(table: Table) -> tuple[int, int]:
            had = sum(self._had[name, seat] for seat, name in enumerate(table))
            return had, sum(self._last.get(name) == seat for seat, name in enumerate(table))

        orders = permutations(players) if len(players) <= 5 else rotations(tuple(players))
        table = min(orders, key=unfairness)
        self._remember(table)
        return table

    def _remember(self, table: Table) -> None:
        for seat, name in enumerate(table):
            self._had[name, seat] += 1
            self._last[name] = seat


def rotations(table: Table) -> list[Table]:
    return [table[n:] + table[:n] for n in range(len(table))]


def one_pass(format: str, names: Sequence[str], seats: int) -> list[Round]:
    """Every meeting once. In a gauntlet, the first entrant is at every table."""
    if format == "round-robin" and seats == 2:
        return list(_circle(names))
    seating = Seating()
    if format == "gauntlet":
        rivals = combinations(names[1:], seats - 1)
        return [Round((seating.seat([names[0], *others]),)) for others in rivals]
    return [
        Round(tuple(map(seating.seat, tables))) for tables in _packed(combinations(names, seats))
    ]


def repeated(rounds: Sequence[Round], repeats: int) -> Iterator[Round]:
    """Each pass moves everybody on one seat."""
    for repeat in range(repeats):
        for each in rounds:
            yield Round(tuple(rotations(table)[repeat % len(table)] for table in each.tables))


def _circle(names: Sequence[str]) -> Iterator[Round]:
    ring = [*range(len(names) + len(names) % 2)]
    for _round in range(len(ring) - 1):
        pairs = [sorted(pair) for pair in zip(ring[: len(ring) // 2], ring[::-1], strict=False)]
        # By parity, everybody goes first in half of their games, give or take one.
        ordered = [(a, b) if (a + b) % 2 else (b, a) for a, b in pairs if b < len(names)]
        yield Round(tuple((names[a], names[b]) for a, b in ordered))
        ring.insert(1, ring.pop())


def _packed(tables: Iterable[Table]) -> list[list[Table]]:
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
