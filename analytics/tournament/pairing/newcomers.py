"""Fits more tables into a schedule that is under way."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import Final

from msgspec.structs import replace

from analytics.tournament.pairing.reseating import reseated
from analytics.tournament.pairing.rounds import Round, Table

CHOICES: Final = 16
"""How many of each player's idle rounds are tried before a table gets a new round."""


def fitted(rounds: Sequence[Round], first_open: int, tables: Iterable[Table]) -> list[Round]:
    fixed, old = rounds[:first_open], rounds[first_open:]
    timetable = _Timetable(old)
    for table in tables:
        timetable.add(table)
    played = [table for each in fixed for table in each.tables]
    seated = iter(reseated(played, [table for each in timetable.rounds for table in each]))
    new = [tuple(islice(seated, len(each))) for each in timetable.rounds]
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

    def _idle(self, *names: str, latest_first: bool = False) -> Iterator[int]:
        """The rounds in which none of them plays."""
        free = (1 << len(self.rounds)) - 1
        for name in names:
            free &= ~self._busy[name]
        while free:
            number = (free if latest_first else free & -free).bit_length() - 1
            yield number
            free ^= 1 << number

    def _make_room(self, a: str, b: str) -> int | None:
        """Moves b's game out of a round where a is idle, and so on with whatever is in its way.

        This is a Kempe chain: its games change places between two rounds.
        """
        # The latest rounds are the emptiest, so a chain ends soonest there.
        idle = self._idle(a, latest_first=True), self._idle(b)
        for wanted, spare in product(*(islice(rounds, CHOICES) for rounds in idle)):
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
