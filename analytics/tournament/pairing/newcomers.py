"""Fits more tables into a schedule that is under way."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from random import Random
from typing import Final

from msgspec.structs import replace

from analytics.tournament.pairing.rounds import Round, Table, rotated

CHAINS: Final = 64
"""Ways of making room for a table that are tried before it gets a new round."""
TURNS: Final = 20_000
"""Tables that are turned, after the first sweeps, in search of fair seats."""


def fitted(rounds: Sequence[Round], first_open: int, tables: Iterable[Table]) -> list[Round]:
    fixed, old = rounds[:first_open], rounds[first_open:]
    timetable = _Timetable(old)
    for table in tables:
        timetable.add(table)
    seats = _Seats([[*each.tables] for each in fixed] + timetable.rounds)
    seats.balance(len(fixed))
    new = [tuple(each) for each in seats.rounds[len(fixed) :]]
    kept = [replace(each, tables=tables) for each, tables in zip(old, new, strict=False)]
    return [*fixed, *kept, *map(Round, new[len(old) :])]


class _Timetable:
    def __init__(self, rounds: Sequence[Round]) -> None:
        self.rounds: list[list[Table]] = [[] for _each in rounds]
        self._at: dict[tuple[str, int], Table] = {}
        self._busy: defaultdict[str, int] = defaultdict(int)  # A bit for each round.
        for number, each in enumerate(rounds):
            for table in each.tables:
                self._put(table, number)

    def add(self, table: Table) -> None:
        number = next(self._idle(*table), None)
        if number is None and len(table) == 2:
            number = self._make_room(*table)
        if number is None:
            number = len(self.rounds)
            self.rounds.append([])
        self._put(table, number)

    def _idle(self, *names: str) -> Iterator[int]:
        """The rounds in which none of them plays."""
        free = (1 << len(self.rounds)) - 1
        for name in names:
            free &= ~self._busy[name]
        while free:
            yield (free & -free).bit_length() - 1
            free &= free - 1

    def _make_room(self, a: str, b: str) -> int | None:
        """Moves b's game out of a round where a is idle, and so on with whatever is in its way.

        This is a Kempe chain: its games change places between two rounds.
        """
        idle = [[*islice(self._idle(name), CHAINS)] for name in (a, b)]
        for wanted, spare in islice(product(*idle), CHAINS):
            chain, name, here, there = [], b, wanted, spare
            while table := self._at.get((name, here)):
                chain.append((table, here, there))
                name, here, there = table[1 - table.index(name)], there, here
            if name != a:
                for table, here, _there in chain:
                    self._take(table, here)
                for table, _here, there in chain:
                    self._put(table, there)
                return wanted
        return None

    def _put(self, table: Table, number: int) -> None:
        self.rounds[number].append(table)
        for name in table:
            self._at[name, number] = table
            self._busy[name] |= 1 << number

    def _take(self, table: Table, number: int) -> None:
        self.rounds[number].remove(table)
        for name in table:
            del self._at[name, number]
            self._busy[name] ^= 1 << number


class _Seats:
    """Turns tables, to be rid of any seat that is had three times running or too often."""

    def __init__(self, rounds: list[list[Table]]) -> None:
        self.rounds = rounds
        self._seats: defaultdict[str, list[int]] = defaultdict(list)
        self._game: dict[tuple[str, int], int] = {}  # Which of a player's games a round is.
        self._meetings: defaultdict[Table, list[tuple[int, int]]] = defaultdict(list)
        for number, tables in enumerate(rounds):
            for place, table in enumerate(tables):
                self._meetings[tuple(sorted(table))].append((number, place))
                for seat, name in enumerate(table):
                    self._game[name, number] = len(self._seats[name])
                    self._seats[name].append(seat)
        self._had = {name: Counter(seats) for name, seats in self._seats.items()}

    def balance(self, first_open: int) -> None:
        # All the meetings of the same players turn together, so that they still take turns.
        free = [each for each in self._meetings.items() if each[1][0][0] >= first_open]
        random, tables = Random(0), sum(len(meetings) for _names, meetings in free)
        sweeps = 3 + min(300, TURNS // (tables or 1))
        for sweep in range(sweeps):
            if self._is_fair():
                break
            for names, meetings in free:
                # Until near the end a small loss is risked, since it may lead out of a dead end.
                risk = 3 * random.random() ** 4 if sweep < sweeps - 3 else 0
                costs = []
                for _turn in names:
                    costs.append(self._cost(names, meetings) - (bool(costs) and risk * 2))
                    self._turn(meetings, 1)
                self._turn(meetings, costs.index(min(costs)))

    def _is_fair(self) -> bool:
        size = len(next(iter(self._meetings), ()))
        counts = ([had[seat] for seat in range(size)] for had in self._had.values())
        return all(max(each) - min(each) <= 1 for each in counts) and not any(
            _runs(seats) for seats in self._seats.values()
        )

    def _cost(self, names: Table, meetings: list[tuple[int, int]]) -> float:
        cost = 0
        for name in names:
            games = (self._game[name, number] for number, _place in meetings)
            cost += 8 * sum(_runs(self._seats[name][max(0, n - 2) : n + 3]) for n in games)
            cost += sum(times**2 for times in self._had[name].values())
        return cost

    def _turn(self, meetings: list[tuple[int, int]], places: int) -> None:
        for number, place in meetings:
            table = self.rounds[number][place] = rotated(self.rounds[number][place], places)
            for seat, name in enumerate(table):
                seats, game = self._seats[name], self._game[name, number]
                self._had[name][seats[game]] -= 1
                self._had[name][seat] += 1
                seats[game] = seat


def _runs(seats: Sequence[int]) -> int:
    return sum(a == b == c for a, b, c in zip(seats, seats[1:], seats[2:], strict=False))
