"""Who meets whom in a round robin or a gauntlet, and in which seats."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, islice
from typing import Final

from msgspec import Struct

from analytics.tournament.pairing import original
from analytics.tournament.pairing.newcomers import fitted
from analytics.tournament.pairing.rounds import Round, Table, packed, rotated
from analytics.tournament.pairing.seating import Seating

OPENINGS: Final = 4
"""How many rounds are tried as the first of a later pass."""

LastSeats = dict[str, tuple[int, ...]]


class LineUp(Struct, frozen=True):
    """Who is entered from a round on, and how often they are all to meet."""

    first_round: int
    names: tuple[str, ...]
    repeats: int


def whole(
    format: str, line_ups: Sequence[LineUp], seats: int, *, berger: bool
) -> tuple[Iterable[Round], int]:
    """All the rounds, and how many. There may be millions, so they are worked out as needed."""
    rounds: Iterable[Round] = ()
    names, total, repeats = line_ups[0].names, 0, 0
    for line_up in line_ups:
        known, more = {*names}, line_up.repeats - repeats
        newcomers = [name for name in line_up.names if name not in known]
        if (newcomers or more > 0) and (idle := line_up.first_round - 1 - total) > 0:
            # A small group has waited for the others.
            rounds, total = chain(rounds, [Round(())] * idle), total + idle
        if newcomers:
            rounds = with_newcomers(
                [*rounds], line_up.first_round - 1, format, names, newcomers, seats, repeats
            )
            names, total = (*names, *newcomers), len(rounds)
        if more > 0:
            one = one_pass(format, names, seats, berger=berger)
            passes = repeated(one, line_up.repeats, berger=berger)
            rounds = chain(rounds, islice(passes, repeats * len(one), None))
            total, repeats = total + more * len(one), line_up.repeats
    return rounds, total


def one_pass(format: str, names: Sequence[str], seats: int, *, berger: bool = True) -> list[Round]:
    """The rounds in which everybody meets once.

    Without `berger`, it is the schedule of a folder of format 1.
    """
    if seats == 1:
        return [Round(tuple((name,) for name in names))]
    if not berger:
        return original.one_pass(format, names, seats)
    if format == "round-robin" and seats == 2:
        return list(_berger(names))
    seating = Seating()
    return [Round(tuple(map(seating.seat, each))) for each in packed(_tables(format, names, seats))]


def repeated(rounds: Sequence[Round], repeats: int, *, berger: bool = True) -> Iterator[Round]:
    """Each pass moves everybody on one seat. No pass depends on how many follow it.

    With `berger`, a pass puts its first rounds last if that spares somebody a third game running
    in one seat. FIDE reorders the end of the pass before, but that may have been played already.
    """
    last: LastSeats = {}
    for repeat in range(repeats):
        turned = [Round(tuple(rotated(t, repeat) for t in each.tables)) for each in rounds]
        if berger and turned:
            starts = range(min(OPENINGS, len(turned)) if repeat else 1)
            orders = (turned[start:] + turned[:start] for start in starts)
            turned = min(orders, key=lambda order: _follow(order, dict(last)))
            _follow(turned, last)
        yield from turned


def with_newcomers(
    rounds: Sequence[Round],
    first_open: int,
    format: str,
    names: Sequence[str],
    newcomers: Sequence[str],
    seats: int,
    repeats: int,
) -> list[Round]:
    """The whole schedule, with each table of a newcomer added `repeats` times.

    The rounds before `first_open` are kept. A later table may change its round and its seats.
    """
    if not (new := {*newcomers}):
        return [*rounds]
    tables = [t for t in _tables(format, [*names, *newcomers], seats) if new.intersection(t)]
    return fitted(rounds, first_open, (rotated(t, n) for n in range(repeats) for t in tables))


def _tables(format: str, names: Sequence[str], seats: int) -> Iterable[Table]:
    if format == "gauntlet" and seats > 1:
        return ((names[0], *rivals) for rivals in combinations(names[1:], seats - 1))
    return combinations(names, seats)


def _berger(names: Sequence[str]) -> Iterator[Round]:
    """The tables of FIDE's handbook, C.05, annex 1. In an odd field, the last number is nobody."""
    half = (len(names) + 1) // 2
    last = 2 * half - 1
    for number in range(last):
        pivot = number * half % last
        pairs = [(last, pivot) if number % 2 else (pivot, last)] if last < len(names) else []
        pairs += [((pivot + step) % last, (pivot - step) % last) for step in range(1, half)]
        yield Round(tuple((names[a], names[b]) for a, b in pairs))


def _follow(rounds: Iterable[Round], last: LastSeats) -> int:
    """Updates everybody's `last` two seats, and counts who gets a seat three times in a row."""
    runs = 0
    for each in rounds:
        for table in each.tables:
            for seat, name in enumerate(table):
                before = last.get(name, ())
                runs += before == (seat, seat)
                last[name] = (*before[-1:], seat)
    return runs
