"""Swiss pairing, which avoids rematches and second byes, and seeks fair seats and close scores."""

from collections.abc import Collection, Mapping, Sequence

from analytics.tournament.pairing import faults, groups, twos
from analytics.tournament.pairing.field import Field, Group
from analytics.tournament.pairing.notes import Rematch, UndueBye
from analytics.tournament.pairing.rounds import Round, rotated


def pair(
    points: Mapping[str, float],
    earlier: Sequence[Round],
    seats: int,
    *,
    fewest: int | None = None,
    seeded: bool = False,
    no_bye: Collection[str] = (),
    by_hand: Sequence[Sequence[str]] = (),
) -> Round:
    """The next round for the players of `points`, who are best first.

    `fewest` is the smallest table allowed. Those in `no_bye` get a bye only as a last resort.
    The tables `by_hand` are kept as they are.
    """
    fewest, tables = fewest or seats, [tuple(table) for table in by_hand]
    notes: list[Rematch | UndueBye] = [*faults.by_hand(tables, earlier)]
    taken = {name for table in tables for name in table}
    field = Field({n: p for n, p in points.items() if n not in taken}, earlier, seats, no_bye)

    found = _groups(field, table_sizes(len(field), seats, fewest), seeded)
    for number, group in enumerate(sorted(found)):
        players = tuple(field.names[player] for player in group)
        # Or else all the top seeds would go first.
        tables.append(field.seating.seat(rotated(players, number if seeded else 0)))
    resting = sorted({*range(len(field))}.difference(*found))
    notes += faults.rematches(field, sorted(found), some_by_hand=bool(taken))
    notes += faults.byes(field, resting, some_by_hand=bool(taken))

    rank = {name: n for n, name in enumerate(points)}
    tables.sort(key=lambda table: min(rank[name] for name in table))
    return Round(tuple(tables), tuple(field.names[n] for n in resting), notes=tuple(notes))


def table_sizes(players: int, seats: int, fewest: int) -> list[int]:
    """Seats as many as can be, at as few tables as can be, and evenly. The largest come first."""
    tables = min(-(-players // seats), players // fewest)
    seated = min(players, tables * seats)
    return [seated // tables + (table < seated % tables) for table in range(tables)]


def _groups(field: Field, sizes: list[int], seeded: bool) -> list[Group]:
    if not sizes or sizes[0] == 1:
        return [(player,) for player in range(len(sizes))]
    if sizes[0] > 2:
        return groups.grouped(field, sizes, seeded)
    if sizes[-1] == 2:
        return twos.matched(field, field.favours, seeded)
    pairs = twos.matched(field, field.small_tables, seeded)
    return [*pairs, tuple({*range(len(field))}.difference(*pairs))]
