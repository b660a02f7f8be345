from collections import Counter
from itertools import combinations
from random import Random

import pytest

from analytics.tournament import schedule, swiss


def seat_counts(rounds, name, seats):
    taken = Counter(t.index(name) for each in rounds for t in each.tables if name in t)
    return [taken[seat] for seat in range(seats)]


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("count", [4, 5, 8])
def test_a_round_robin_has_every_table_once_with_fair_seats(count, seats):
    names = [*"abcdefgh"[:count]]
    rounds = schedule.one_pass("round-robin", names, seats)
    tables = [tuple(sorted(table)) for each in rounds for table in each.tables]
    assert sorted(tables) == [*combinations(names, seats)]
    for each in rounds:
        assert len({name for table in each.tables for name in table}) == seats * len(each.tables)
    for name in names:
        taken = seat_counts(rounds, name, seats)
        assert max(taken) - min(taken) <= (1 if seats == 2 else 2)


def test_a_gauntlet_has_its_first_entrant_at_every_table():
    tables = [each.tables[0] for each in schedule.one_pass("gauntlet", "abcd", 2)]
    assert sorted("".join(sorted(table)) for table in tables) == ["ab", "ac", "ad"]


def play_swiss(count, seats, rounds, seed):
    points, earlier, random = dict.fromkeys(map(str, range(count)), 0), [], Random(seed)
    for _round in range(rounds):
        ranked = dict(sorted(points.items(), key=lambda item: -item[1]))
        earlier.append(paired := swiss.pair(ranked, earlier, seats))
        seated = [name for table in paired.tables for name in table]
        assert sorted([*seated, *paired.byes]) == sorted(points)
        for name in (*paired.byes, *map(random.choice, paired.tables)):
            points[name] += 1
    return earlier


@pytest.mark.parametrize(
    ("count", "seats", "rounds"),
    [(4, 2, 3), (7, 2, 4), (16, 2, 7), (9, 3, 2), (17, 3, 4), (26, 4, 3)],
)
@pytest.mark.parametrize("seed", range(3))
def test_swiss_has_no_avoidable_rematch_no_second_bye_and_fair_seats(count, seats, rounds, seed):
    played = play_swiss(count, seats, rounds, seed)
    met = Counter(frozenset(two) for r in played for t in r.tables for two in combinations(t, 2))
    assert max(met.values()) == 1
    assert max(Counter(name for each in played for name in each.byes).values(), default=1) == 1
    for name in map(str, range(count)):
        taken = seat_counts(played, name, seats)
        assert max(taken) - min(taken) <= 2


def test_swiss_pairs_winners_with_winners_and_goes_on_when_all_have_met():
    first = schedule.Round((("a", "b"), ("c", "d")))
    second = swiss.pair({"a": 1, "c": 1, "b": 0, "d": 0}, [first], 2)
    assert [{*table} for table in second.tables] == [{"a", "c"}, {"b", "d"}]
    assert len(play_swiss(4, 2, 6, 0)) == 6
