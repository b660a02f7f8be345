"""All that `stats` and `report` say about a selection of games."""

from collections import defaultdict
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from analytics.results import intervals
from analytics.results.outcomes import Outcome
from analytics.results.plays import Unplayed
from analytics.results.scoring import Scoring, bye_points
from analytics.results.standings import Standing, cross_table, standings
from analytics.stats import questions
from analytics.stats.differences import Difference
from analytics.store import Store
from analytics.store.selection import Filter, Variant, select
from analytics.store.sql import query
from analytics.store.tournaments import whole_tournaments
from analytics.tournament.report import Report

MOST_MET: Final = 1_000
"""A league of more players has no cross-table."""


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
    scoring: Scoring = Scoring()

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
    is_filtered = replace(wanted, game=None) != Filter()
    tournaments = {
        folder: report
        for folder, report in (() if is_filtered else whole_tournaments(store))
        if (wanted.game or report.game.lower()) == report.game.lower()
    }
    leagues = _leagues(store, selection.variants, tournaments, is_filtered)
    games = dict(zip(selection.titles, selection.variants, strict=True))
    answers, differences = [], []
    for title, variant in games.items():
        for answer, own in questions.answers(store, title, variant.game):
            answers.append(answer)
            differences += own
    left_out = dict(sorted(selection.left_out.items()))
    return Stats(leagues, answers, left_out, differences, tournaments, is_filtered)


def _leagues(
    store: Store, variants: list[Variant], tournaments: dict[str, Report], is_filtered: bool
) -> list[League]:
    outcomes, unplayed = defaultdict(list), defaultdict(list)
    for row in store.rows(query("outcomes")):
        outcomes[row["variant"]].append(msgspec.convert(row, Outcome))
    for row in () if is_filtered else store.rows(query("byes")):
        unplayed[row["variant"]].append(msgspec.convert(row, Unplayed))
    leagues = []
    for variant, source in zip(variants, store.rows(query("sources")), strict=True):
        games, folder = outcomes[source["variant"]], source["tournament"]
        meetings = (
            _meetings(games) if len({n for g in games for n in g.players}) <= MOST_MET else []
        )
        if (event := tournaments.get(folder)) and not store.aliases.keys() & {
            row.name for row in event.standings
        }:
            leagues.append(League(variant, event.standings, meetings, folder, event.scoring))
        else:
            scoring = Scoring(is_swiss=source["is_swiss"] and not is_filtered)
            if saved := store.tournaments.get(folder):
                scoring = replace(saved.terms.scoring, is_swiss=False)
                worth = bye_points(scoring, saved.terms.seats)
                byes = unplayed[source["variant"]]
                byes[:] = [replace(each, points=each.points * worth) for each in byes]
            table = standings(games, unplayed[source["variant"]], scoring=scoring)
            leagues.append(League(variant, table, meetings, scoring=scoring))
    return leagues


def _meetings(outcomes: list[Outcome]) -> list[Meeting]:
    return [
        Meeting(name, rival, float(score), int(n), *intervals.wilson(float(score / n), int(n)))
        for name, rivals in sorted(cross_table(outcomes).items())
        for rival, (score, n) in sorted(rivals.items())
    ]
