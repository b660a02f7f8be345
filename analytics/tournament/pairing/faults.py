"""Finds a Swiss round's rematches and its byes given out of turn, and the reason for each."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from analytics.tournament.pairing.field import Field, Group
from analytics.tournament.pairing.notes import Rematch, UndueBye, Why
from analytics.tournament.pairing.rounds import Round, Table


def by_hand(tables: Sequence[Table], earlier: Sequence[Round]) -> Iterator[Rematch]:
    for table in tables:
        here = {*table}
        shared = (here.intersection(old) for each in earlier for old in each.tables)
        met = {frozenset(two) for names in shared for two in combinations(names, 2)}
        if again := [two for two in combinations(table, 2) if frozenset(two) in met]:
            yield Rematch(table[0], "by hand", True, (*again,))


def rematches(field: Field, groups: Sequence[Group], *, some_by_hand: bool) -> Iterator[Rematch]:
    is_exact = all(len(group) <= 2 for group in groups)
    why: Why
    for group in groups:
        again = [two for two in combinations(group, 2) if field.met[two]]
        if not again:
            continue
        strangers = {n: int((field.met[n] == 0).sum()) - 1 for two in again for n in two}
        player = min(strangers, key=strangers.__getitem__)
        if not strangers[player]:
            why = "met all"
        elif strangers[player] < len(group) - 1:
            why = "few left"
        else:
            why = "no way" if is_exact else "none found"
        pairs = tuple((field.names[a], field.names[b]) for a, b in again)
        yield Rematch(field.names[player], why, some_by_hand, pairs)


def byes(field: Field, resting: Sequence[int], *, some_by_hand: bool) -> Iterator[UndueBye]:
    playing = sorted({*range(len(field))} - {*resting})
    why: Why
    for player in resting:
        if not field.favours[player]:
            continue
        if not playing:
            why = "no table"
        elif field.favours[playing].min() < field.favours[player]:
            why = "rematch"
        else:
            why = "all had one" if field.byes[playing].all() else "all rested"
        yield UndueBye(field.names[player], why, some_by_hand, bool(field.byes[player]))
