"""All that `stats` and `report` say about a selection of games."""

from collections import defaultdict

import msgspec
from msgspec import Struct

from analytics.results import intervals
from analytics.results.outcomes import Outcome
from analytics.results.plays import Unplayed
from analytics.results.standings import Standing, cross_table, standings
from analytics.stats import questions
from analytics.stats.differences import Difference
from analytics.store import Store
from analytics.store.selection import Filter, Variant, select
from analytics.store.sql import query
from analytics.tournament.report import Report


class Meeting(Struct, frozen=True):
    """`name`'s score against `rival`, and an interval for its share of their `games`."""

    name: str
    rival: str
    score: float
    games: int
    low: float
    high: float


class League(Struct, frozen=True):
    variant: Variant
    standings: list[Standing]
    cross_table: list[Meeting]
    tournament: str | None = None
    """The folder of the tournament that these are the standings of, in `Stats.tournaments`."""

    def meetings(self) -> dict[tuple[str, str], Meeting]:
        return {(each.name, each.rival): each for each in self.cross_table}


class Stats(Struct, frozen=True):
    """An estimate's `variant` is a place in `leagues`."""

    leagues: list[League]
    answers: list[questions.Answer]
    left_out: dict[str, int]
    differences: list[Difference] = []
    tournaments: dict[str, Report] = {}
    """Each whole tournament among the games, by its folder, even if no game has finished."""
    is_filtered: bool = False
    """The standings then count only the games that passed, and are no event's."""

    def variants_in(self, answer: questions.Answer) -> dict[int, Variant]:
        numbers = sorted({estimate.variant for estimate in answer.estimates})
        return {n: self.leagues[n].variant for n in numbers}


def stats(store: Store, wanted: Filter, *, pool: bool = False) -> Stats:
    selection = select(store, wanted, pool=pool, by_players=True)
    outcomes, byes = defaultdict(list), defaultdict(list)
    for row in store.rows(query("outcomes")):
        outcomes[row["variant"]].append(msgspec.convert(row, Outcome))
    for row in store.rows(query("byes")):
        byes[row["variant"]].append(msgspec.convert(row, Unplayed))
    leagues = [
        League(variant, standings(outcomes[n], byes[n]), _meetings(outcomes[n]))
        for n, variant in enumerate(selection.variants)
    ]
    games = dict(zip(selection.titles, selection.variants, strict=True))
    answers = [
        answer
        for title, variant in games.items()
        for answer in questions.answers(store, title, variant.game)
    ]
    return Stats(leagues, answers, dict(sorted(selection.left_out.items())))


def _meetings(outcomes: list[Outcome]) -> list[Meeting]:
    return [
        Meeting(name, rival, float(score), int(n), *intervals.wilson(float(score / n), int(n)))
        for name, rivals in sorted(cross_table(outcomes).items())
        for rival, (score, n) in sorted(rivals.items())
    ]
