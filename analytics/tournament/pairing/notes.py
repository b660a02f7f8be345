"""Tells the organiser why a Swiss round has a rematch, or a bye for somebody not due one."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from analytics.tournament.pairing.field import Field, Group
from analytics.tournament.pairing.rounds import Round, Table


def by_hand(tables: Sequence[Table], earlier: Sequence[Round]) -> Iterator[str]:
    for table in tables:
        here = {*table}
        shared = (here.intersection(old) for each in earlier for old in each.tables)
        met = {frozenset(two) for names in shared for two in combinations(names, 2)}
        if again := [two for two in combinations(table, 2) if frozenset(two) in met]:
            yield f"{_meet_again(again)}, because they were seated by hand."


def rematches(field: Field, groups: Sequence[Group], others: str) -> Iterator[str]:
    """`others` is a word for the field, such as "player"."""
    is_exact = all(len(group) <= 2 for group in groups)
    for group in groups:
        again = [two for two in combinations(group, 2) if field.met[two]]
        if not again:
            continue
        strangers = {n: int((field.met[n] == 0).sum()) - 1 for two in again for n in two}
        player = min(strangers, key=strangers.__getitem__)
        if not strangers[player]:
            why = f"{field.names[player]} has already met every other {others}"
        elif strangers[player] < len(group) - 1:
            why = f"{field.names[player]} has too few new opponents left to fill a table"
        elif is_exact:
            why = f"there is no way to give every {others} a new opponent"
        else:
            why = f"no way was found to give every {others} only new opponents"
        names = [(field.names[a], field.names[b]) for a, b in again]
        yield f"{_meet_again(names)}, because {why}."


def byes(field: Field, resting: Sequence[int], others: str) -> Iterator[str]:
    playing = sorted({*range(len(field))} - {*resting})
    for player in resting:
        if not field.favours[player]:
            continue
        if not playing:
            why = "too few players are left for a table"
        elif field.favours[playing].min() < field.favours[player]:
            why = "giving it to somebody more due one would force a rematch"
        elif field.byes[playing].all():
            why = f"every other {others} has had one too"
        else:
            why = f"every other {others} has had a bye or a free point, or missed a game"
        what = "another bye" if field.byes[player] else "a bye after a missed game or a free point"
        yield f"{field.names[player]} has {what}, because {why}."


def _meet_again(pairs: Sequence[tuple[str, str]]) -> str:
    first, *more = (f"{a} and {b}" for a, b in pairs)
    return f"{first} meet again" + (f" (as do {'; '.join(more)})" if more else "")
