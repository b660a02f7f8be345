"""Who takes which seat at a table, given the seats that they have had."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import permutations
from operator import getitem
from typing import Final

from analytics.tournament.pairing.rounds import Table

# What a seat costs its player. Each outweighs a whole table's worth of those after it.
RUNNING: Final = 1 << 40
"""The cost of the same seat for a third time in a row."""
LOPSIDED: Final = 1 << 32
"""The cost of having had one seat three times more than another."""
AHEAD: Final = 1 << 8
"""The cost of each time that a player has had this seat more than their rarest one.

Having the same seat as last time costs 1.
"""


class Seating:
    def __init__(self, earlier: Iterable[Table] = ()) -> None:
        self._seats: defaultdict[str, list[int]] = defaultdict(list)
        for table in earlier:
            for seat, name in enumerate(table):
                self._seats[name].append(seat)
        self._had = defaultdict(Counter, {n: Counter(seats) for n, seats in self._seats.items()})

    def costs(self, name: str, size: int) -> list[int]:
        """What each seat at a table of `size` would cost a player."""
        had, last = [self._had[name][seat] for seat in range(size)], self._seats[name][-2:]
        rarest = min(had)
        return [
            RUNNING * (last == [seat, seat])
            + LOPSIDED * (times - rarest >= 2)
            + AHEAD * (times - rarest)
            + (last[-1:] == [seat])
            for seat, times in enumerate(had)
        ]

    def fairest(self, players: Table) -> tuple[int, Table]:
        """The cheapest way to seat some players, and its cost.

        In a tie they keep the given order.
        """
        by_player = [self.costs(name, len(players)) for name in players]
        by_seat = [*zip(*by_player, strict=True)]

        def cost(order: Iterable[int]) -> int:
            return sum(map(getitem, by_seat, order))

        if len(players) <= 5:
            order = min(permutations(range(len(players))), key=cost)
        else:
            from scipy.optimize import linear_sum_assignment

            order = linear_sum_assignment(by_seat)[1]
        return cost(order), tuple(players[n] for n in order)

    def seat(self, players: Table) -> Table:
        """Seats them in the fairest way, and remembers it."""
        _cost, table = self.fairest(players)
        for seat, name in enumerate(table):
            self._seats[name].append(seat)
            self._had[name][seat] += 1
        return table
