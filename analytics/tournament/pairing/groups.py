"""Swiss pairing at tables of three or more. No quick exact method is known, so it is a search.

It fills the tables by rank, and then has two players change places for as long as that helps.
"""

from collections.abc import Sequence
from itertools import groupby
from random import Random
from typing import Final

import numpy as np

from analytics.tournament.pairing.field import Field, Group, Numbers
from analytics.tournament.pairing.seating import LOPSIDED

# Each cost outweighs what one exchange can change in those after it. Straying a table costs 1.
UNDUE_BYE: Final = 1 << 58
REMATCH: Final = 1 << 44
SMALL_AGAIN: Final = 1 << 39
HIGH_BYE: Final = 1 << 29
GAP: Final = 1 << 11
BARRED: Final = 1 << 62

STEPS: Final = 2000
"""The most exchanges that are tried in order to be rid of the last rematches."""
LOOKED_AT: Final = 16
"""The most players whose exchanges are weighed in one step."""


def grouped(field: Field, sizes: Sequence[int], seeded: bool) -> list[Group]:
    """Splits the field into tables of the given sizes, largest first.

    Anybody left over has a bye.
    """
    room = _Room(field, sizes, seeded)
    room.settle()
    room.part_old_opponents()
    if len(room.troubled()) and sizes[-1] < sizes[0]:
        room.insist_on_turns()
        room.part_old_opponents()
    room.settle()
    room.free_seats()
    return [room.group(table) for table in range(len(sizes))]


def _by_rank(field: Field, sizes: Sequence[int], seeded: bool) -> Numbers:
    """Each player's table, if nobody had met. A bye is a table of one, after the others."""
    places = np.arange(len(field))
    resting = np.lexsort((-places, field.favours))[: len(field) - sum(sizes)]
    playing = np.setdiff1d(places, resting)
    tables = np.empty_like(places)
    tables[resting] = len(sizes) + np.arange(len(resting))
    tables[playing] = np.repeat(np.arange(len(sizes)), sizes)
    if seeded:
        for _points, run in groupby(playing, key=field.points.item):
            players = [*run]
            tables[players] = _snake(tables[players].tolist())
    return tables


def _snake(chairs: list[int]) -> list[int]:
    """Deals out the free chairs, known by their tables: down the tables, back up, and so on."""
    rows = [(row, table) for table, run in groupby(chairs) for row, _chair in enumerate(run)]
    rows.sort(key=lambda chair: (chair[0], -chair[1] if chair[0] % 2 else chair[1]))
    return [table for _row, table in rows]


class _Room:
    def __init__(self, field: Field, sizes: Sequence[int], seeded: bool) -> None:
        self.field = field
        self.tables = len(sizes)
        self.everybody = np.arange(len(field))
        self.at = _by_rank(field, sizes, seeded)
        self.together = REMATCH * field.met + GAP * field.gaps(128)

        # What each player would cost at each table, with those who are there now.
        self.costs = abs(np.subtract.outer(self.at, np.arange(self.at.max() + 1)))
        self.small = [table for table, size in enumerate(sizes) if size < sizes[0]]
        self.small_again = np.minimum(field.small_tables - field.small_tables.min(), 7)[:, None]
        self.costs[:, self.small] += SMALL_AGAIN * self.small_again
        due = field.favours[self.at >= self.tables].max(initial=0)
        bye = UNDUE_BYE * np.sign(field.favours - due) + HIGH_BYE * self.everybody[::-1]
        self.costs[:, self.tables :] = bye[:, None]
        for player, table in enumerate(self.at):
            self.costs[:, table] += self.together[player]

    def group(self, table: int) -> Group:
        return tuple(np.flatnonzero(self.at == table).tolist())

    def troubled(self) -> Numbers:
        """The players whose place at a table costs as much as a rematch."""
        now = self.costs[self.everybody, self.at]
        return np.flatnonzero((now >= REMATCH) & (self.at < self.tables))

    def insist_on_turns(self) -> None:
        """Makes players take turns at the small tables, once rematches cannot be avoided anyway."""
        self.costs[:, self.small] += 2 * REMATCH * np.maximum(self.small_again - 1, 0)

    def changes(self, players: Numbers) -> Numbers:
        """What it would cost for each of `players` to change places with each of the field."""
        now, tables = self.costs[self.everybody, self.at], self.at[players]
        going = self.costs[players][:, self.at] - now[players, None]
        coming = self.costs[:, tables].T - now
        changes: Numbers = going + coming - 2 * self.together[players]
        changes[tables[:, None] == self.at] = BARRED
        return changes

    def exchange(self, a: int, b: int) -> None:
        difference = self.together[b] - self.together[a]
        self.costs[:, self.at[a]] += difference
        self.costs[:, self.at[b]] -= difference
        self.at[[a, b]] = self.at[[b, a]]

    def settle(self) -> None:
        """Makes exchanges until none helps."""
        has_changed = True
        while has_changed:
            has_changed = False
            for player in range(len(self.field)):
                (changes,) = self.changes(np.array([player]))
                if changes.min() < 0:
                    self.exchange(player, int(changes.argmin()))
                    has_changed = True

    def part_old_opponents(self) -> None:
        """A tabu search.

        It makes the best exchange even if that is worse, and then leaves those two players alone
        for a while.
        """
        random, rests_until = Random(0), np.zeros_like(self.at)
        cost, least, since_best = 0, 0, list[tuple[int, int]]()
        for step in range(min(STEPS, 4 * len(self.field) ** 2)):
            if not len(troubled := self.troubled()):
                break
            players = np.roll(troubled, -int(random.random() * len(troubled)))[:LOOKED_AT]
            changes = self.changes(players)
            is_resting = rests_until > step
            is_tabu = is_resting[players, None] | is_resting
            changes[is_tabu & (changes >= least - cost)] = BARRED
            row, b = divmod(int(changes.argmin()), len(self.field))
            if changes[row, b] > UNDUE_BYE // 2:
                continue
            a = int(players[row])
            self.exchange(a, b)
            rests_until[[a, b]] = [step + 2 + int(random.random() * 4) for _each in (a, b)]
            cost += int(changes[row, b])
            since_best.append((a, b))
            if cost < least:
                least, since_best = cost, []
        for a, b in reversed(since_best):
            self.exchange(a, b)

    def free_seats(self) -> None:
        """Breaks up a table that cannot be seated fairly, unless that would cause a rematch."""
        for table in range(self.tables):
            if not self._unfairness(table):
                continue
            players = np.array(self.group(table))
            changes = self.changes(players)
            for choice in np.argsort(changes, axis=None, kind="stable")[: 4 * LOOKED_AT]:
                row, b = divmod(int(choice), len(self.field))
                if changes[row, b] > REMATCH // 2:
                    break
                a, both = int(players[row]), (table, int(self.at[b]))
                before = sum(map(self._unfairness, both))
                self.exchange(a, b)
                if sum(map(self._unfairness, both)) < before:
                    break
                self.exchange(a, b)

    def _unfairness(self, table: int) -> int:
        if table >= self.tables:
            return 0
        cost, _order = self.field.seating.fairest(
            tuple(self.field.names[player] for player in self.group(table))
        )
        return cost // LOPSIDED
