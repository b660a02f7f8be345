"""Fair seats for the rest of a schedule, by simulated annealing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import exp
from random import Random
from typing import Final, TypeVar

from analytics.tournament.pairing.rounds import Table, rotated, rotations

Key = TypeVar("Key")

RUN: Final = 6
"""The cost of having the same seat for a third game in a row.

Having a seat n times costs n squared.
"""
SAME_AGAIN: Final = 20
"""The cost of seating the same players in the same order again. It makes them take turns."""
TRIES_EACH: Final = 300
MOST_TRIES: Final = 150_000
FIRST_HEAT: Final = 2.5


def reseated(played: Sequence[Table], to_come: Sequence[Table]) -> list[Table]:
    """Changes the seats at the tables `to_come`, so that few players have one seat too often or
    three times in a row."""
    seats, random = _Seats([*played, *to_come]), Random(0)
    meetings: defaultdict[frozenset[str], list[int]] = defaultdict(list)
    for number, table in enumerate(to_come, len(played)):
        meetings[frozenset(table)].append(number)
    tries = min(MOST_TRIES, TRIES_EACH * len(to_come))
    # A search too short to cool down slowly takes no risks.
    first_heat = FIRST_HEAT if tries >= 30 * len(to_come) else 0
    for step in range(tries):
        number = len(played) + step % len(to_come)
        if number == len(played) and seats.are_fair():
            break
        table = seats.tables[number]
        alike = meetings[frozenset(table)]
        other = alike[int(random.random() * len(alike))]
        if seats.tables[other] == table:
            change = {number: rotated(table, 1 + int(random.random() * (len(table) - 1)))}
        else:
            change = {number: seats.tables[other], other: table}
        before = {n: seats.tables[n] for n in change}
        cost, heat = seats.change(change), first_heat * (1 - step / tries)
        if cost > 0 and not (heat and random.random() < exp(-cost / heat)):
            seats.change(before)
    return seats.tables[len(played) :]


class _Seats:
    def __init__(self, tables: list[Table]) -> None:
        self.tables = tables
        self._orders = Counter(tables)
        self._seats: defaultdict[str, list[int]] = defaultdict(list)
        self._game: dict[tuple[str, int], int] = {}  # Which of a player's games a table is.
        for number, table in enumerate(tables):
            for seat, name in enumerate(table):
                self._game[name, number] = len(self._seats[name])
                self._seats[name].append(seat)
        self._had = {name: Counter(seats) for name, seats in self._seats.items()}

    def are_fair(self) -> bool:
        """Whether nothing could be better, for anybody or for any players who meet again."""
        for table, times in self._orders.items():
            if times > 1 + min(self._orders[order] for order in rotations(table)):
                return False
        for name, seats in self._seats.items():
            had = [self._had[name][seat] for seat in range(len(self.tables[0]))]
            if max(had) > 1 + min(had) or any(_runs(seats, n) for n in range(2, len(seats), 3)):
                return False
        return True

    def change(self, tables: dict[int, Table]) -> int:
        """Seats these tables anew, and says how much less fair that is."""
        cost = 0
        for number, table in tables.items():
            cost += SAME_AGAIN * _move(self._orders, self.tables[number], table)
            self.tables[number] = table
            for seat, name in enumerate(table):
                seats, game = self._seats[name], self._game[name, number]
                cost += _move(self._had[name], seats[game], seat) - RUN * _runs(seats, game)
                seats[game] = seat
                cost += RUN * _runs(seats, game)
        return cost


def _move(counts: Counter[Key], old: Key, new: Key) -> int:
    """Counts `new` in place of `old`, and gives the change in the sum of the squared counts."""
    counts[old] -= 1
    change = 2 * (counts[new] - counts[old])
    counts[new] += 1
    return change


def _runs(seats: list[int], game: int) -> int:
    """Counts the runs of three games in the same seat that include this game."""
    near = seats[max(0, game - 2) : game + 3]
    return sum(near[n] == near[n + 1] == near[n + 2] for n in range(len(near) - 2))
