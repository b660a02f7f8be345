"""The formats whose rounds follow from who is entered, whatever the results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice
from math import comb
from operator import attrgetter
from string import ascii_uppercase
from typing import ClassVar, Final

from msgspec.structs import replace

from analytics.catalogue import _
from analytics.results.scoring import Scoring, exact
from analytics.results.standings import Standing, standings
from analytics.tournament.formats.base import Group, League, ranked_by
from analytics.tournament.notes import LeftEarly, Note
from analytics.tournament.pairing import knockout, schedule
from analytics.tournament.pairing.rounds import Round
from analytics.tournament.pairing.schedule import LineUp
from eventcore import BadInput

MAX_TABLES: Final = 40_000
"""The most tables that it may take for everybody to meet once."""


class _Scheduled(League):
    name: ClassVar[str]

    def check(self, *more_keys: str) -> None:
        super().check(*more_keys)
        sizes = [len(line_ups[-1].names) for line_ups in self._groups]
        if len(sizes) > 1 and min(sizes) < max(2, self.terms.seats):
            raise BadInput(
                _(
                    "groups: {count} entrants are too few for {groups} groups at tables of {seats}",
                    count=sum(sizes),
                    groups=len(sizes),
                    seats=self.terms.seats,
                )
            )
        self._check_tables(min(sizes), self.terms.seats)
        if (tables := sum(map(self._tables_among, sizes))) > MAX_TABLES:
            raise BadInput(
                _(
                    "entrants: they would need {tables:,} tables, which is past the limit of "
                    "{limit:,}; use swiss",
                    tables=tables,
                    limit=MAX_TABLES,
                )
            )

    def _tables_among(self, players: int) -> int:
        return comb(players, self.terms.seats)

    @cached_property
    def _groups(self) -> list[tuple[LineUp, ...]]:
        """Each group's line-ups, the next round's included. Without `groups`, there is one."""
        line_ups, now = self.tournament.line_ups, self.tournament.line_up
        if not line_ups or replace(line_ups[-1], first_round=now.first_round) != now:
            line_ups = (*line_ups, now)
        return _in_groups(line_ups, self.terms.groups)

    def _schedules(self, rounds: int) -> list[tuple[Sequence[Round], int]]:
        # Asking for a power of two lets most rounds be found in what was worked out before.
        how = self.terms.seats, self.tournament.berger, 1 << rounds.bit_length()
        return [_schedule(self.name, line_ups, *how) for line_ups in self._groups]

    @property
    def length(self) -> int:
        return max(total for _rounds, total in self._schedules(self.tournament.round))

    @property
    def has_next_round(self) -> bool:
        return self.tournament.round < self.length

    @property
    def waits_for_results(self) -> bool:
        """People cannot be at two tables at once, but bots can."""
        return bool(self.terms.people)

    def next_round(self) -> Round:
        done = self.tournament.round
        rounds = [rounds[done] for rounds, total in self._schedules(done) if done < total]
        return Round(tuple(table for round in rounds for table in round.tables))


class Gauntlet(_Scheduled):
    """The first entrant meets all the others."""

    name = "gauntlet"
    keys = frozenset({"repeats"})

    def check(self, *more_keys: str) -> None:
        self._check_rivals()
        super().check(*more_keys)
        if self.terms.names[0] != (first := self._groups[0][0].names[0]):
            raise BadInput(
                _(
                    "entrants: {name} must stay first, because in a gauntlet the first entrant "
                    "meets all the others",
                    name=first,
                )
            )

    def _tables_among(self, players: int) -> int:
        return comb(players - 1, self.terms.seats - 1)


class RoundRobin(_Scheduled):
    """Everybody meets everybody in their group."""

    name = "round-robin"
    keys = frozenset({"repeats", "groups", "playoff"})
    all_meet = True

    def free(self, round: int) -> Sequence[str]:
        seated = self.tournament.rounds[round].players
        return [
            name for name in _as_of(self.tournament.line_ups, round).names if name not in seated
        ]

    @cached_property
    def set_aside(self) -> list[str]:
        """Follows FIDE's rule for leavers, so that it does not matter who met them first."""
        terms, tournament = self.terms, self.tournament
        if terms.seats == 1 or not terms.withdrawn:
            return []
        played, last = Counter[str](), dict[str, int]()
        for round, table in tournament.tables(self.own_rounds):
            first = tournament.outcome(tournament.sitting(round, table)[0])
            if first and not first.is_unplayed:
                played.update(first.players)
                last |= dict.fromkeys(first.players, round)

        def games_due(name: str) -> int:
            """Counts the games that were due when the player last played.

            Repeats that were added later do not count against them.
            """
            then = _as_of(self._groups[self._group_of[name]], last.get(name, 1))
            return comb(len(then.names) - 1, terms.seats - 1) * then.repeats

        return [n for n in dict.fromkeys(terms.withdrawn) if 2 * played[n] < games_due(n)]

    @property
    def scoring(self) -> Scoring:
        return replace(super().scoring, stages="groups" if self.terms.groups > 1 else None)

    def standings(self) -> list[Standing]:
        if len(self._groups) == 1:
            return self._standings_of(self.terms.names)
        rows = sorted(
            (row for each in self.groups() for row in each.standings), key=attrgetter("name")
        )
        return ranked_by(rows, lambda row: (row.rank, self._across_groups[row.name]))

    def best_first(self, names: Sequence[str]) -> list[str]:
        """Each group's best, then each one's second best, and so on."""
        taken, places = Counter[int](), {}
        for name in super().best_first(names):
            places[name] = taken[self._group_of[name]]
            taken[self._group_of[name]] += 1
        return sorted(names, key=lambda name: (places[name], self._across_groups[name]))

    @cached_property
    def _across_groups(self) -> dict[str, tuple[Fraction, int]]:
        """Groups may differ in size, so points for each game come before the usual order."""
        table = self._standings_of(self.terms.names)
        return {row.name: (-exact(row.points / (row.games or 1)), row.rank) for row in table}

    def groups(self) -> list[Group]:
        if len(self._groups) == 1:
            return []
        return [
            Group(letter, self._standings_of(line_ups[-1].names))
            for letter, line_ups in zip(ascii_uppercase, self._groups, strict=False)
        ]

    def _standings_of(self, names: Sequence[str]) -> list[Standing]:
        members = {*names}
        outcomes = [each for each in self.outcomes if each.players[0] in members]
        table = standings(outcomes, (), names, self.scoring)
        if self.terms.seats == 1 and any(each.scores for each in outcomes):
            return ranked_by(table, lambda row: (-row.score, row.rank))
        return table

    def seeded(self, best: Sequence[str]) -> Sequence[str]:
        return knockout.kept_apart(best, self._group_of) if len(self._groups) > 1 else best

    @cached_property
    def _group_of(self) -> dict[str, int]:
        return {name: n for n, group in enumerate(self._groups) for name in group[-1].names}

    def notes(self) -> Iterable[Note]:
        return [LeftEarly(self.set_aside)] if self.set_aside else []


def _as_of(line_ups: Sequence[LineUp], round: int) -> LineUp:
    return next(each for each in reversed(line_ups) if each.first_round <= round)


@lru_cache(maxsize=4)
def _in_groups(line_ups: tuple[LineUp, ...], count: int) -> list[tuple[LineUp, ...]]:
    """Deals the first entrants into groups in snake order. A latecomer joins the smallest group."""
    snake = [*range(count), *reversed(range(count))]
    group_of = {name: snake[n % len(snake)] for n, name in enumerate(line_ups[0].names)}
    for name in (name for line_up in line_ups[1:] for name in line_up.names):
        if name not in group_of:
            group_of[name] = min(range(count), key=Counter(group_of.values()).__getitem__)
    return [
        tuple(
            replace(each, names=tuple(name for name in each.names if group_of[name] == group))
            for each in line_ups
        )
        for group in range(count)
    ]


@lru_cache(maxsize=32)
def _schedule(
    format: str, line_ups: tuple[LineUp, ...], seats: int, berger: bool, most: int
) -> tuple[Sequence[Round], int]:
    """The first `most` rounds, and how many there are in all."""
    rounds, total = schedule.whole(format, line_ups, seats, berger=berger)
    return [*islice(rounds, most)], total
