"""All that `stats` and `report` say about a selection of games."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from analytics.catalogue import _
from analytics.results import intervals
from analytics.results.outcomes import Outcome
from analytics.results.standings import Standing, cross_table
from analytics.stats import questions
from analytics.stats.by import Breakdown, breakdown
from analytics.stats.differences import Difference
from analytics.stats.everyday import Everyday, everyday
from analytics.stats.season import Rules, Season
from analytics.store import Store
from analytics.store.events import Event, events_in
from analytics.store.selection import Filter, Variant, select
from eventcore import BadInput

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
    """One table of standings: of a set-up, or of a season whose events are of several."""

    variant: Variant
    of: Event | Season
    cross_table: list[Meeting]

    @property
    def standings(self) -> Sequence[Standing]:
        return self.of.standings

    def for_json(self) -> dict[str, object]:
        event = self.of if isinstance(self.of, Event) else None
        return {
            "variant": self.variant.for_json(),
            "standings": self.standings,
            "cross_table": self.cross_table,
            "tournament": event.place if event and event.report else None,
            "scoring": event and event.scoring.for_json(),
            "season": self.of.for_json() if isinstance(self.of, Season) else None,
        }

    def meetings(self) -> dict[tuple[str, str], Meeting]:
        return {(each.name, each.rival): each for each in self.cross_table}


class Stats(Struct, frozen=True):
    """An estimate's `variant` is a place in `leagues`."""

    leagues: list[League]
    answers: list[questions.Answer]
    left_out: dict[str, int]
    differences: list[Difference] = []
    events: list[Event] = []
    """Oldest first. A whole tournament is among them even if no game of it has finished."""
    season: Season | None = None
    """The season of all the events. It is the first of the leagues."""
    first_set_up: int = 0
    """The index of the first league that is a set-up's.

    It is 1 if the season has a league of its own.
    """
    is_filtered: bool = False
    """Whether a filter was given. The standings then count only the games that passed it."""
    everyday: Everyday = Everyday()
    by: Breakdown | None = None

    @property
    def set_ups(self) -> list[League]:
        return self.leagues[self.first_set_up :]

    def for_json(self) -> dict[str, object]:
        return {
            "leagues": [league.for_json() for league in self.leagues],
            "answers": self.answers,
            "differences": self.differences,
            "scores": self.everyday.scores,
            "players": self.everyday.players,
            "by": self.by.subjects if self.by else [],
            "by_key": self.by and {"key": self.by.key, "whose": self.by.whose},
            "left_out": self.left_out,
            "is_filtered": self.is_filtered,
        }

    def variants_in(self, answer: questions.Answer) -> dict[int, Variant]:
        numbers = sorted({estimate.variant for estimate in answer.estimates})
        return {n: self.leagues[n].variant for n in numbers}


def stats(
    store: Store,
    wanted: Filter,
    *,
    pool: bool = False,
    rules: Rules = Rules(),  # noqa: B008 - it is frozen.
    by: str | None = None,
    of_everybody: bool = False,
) -> Stats:
    """It leaves the table `counted`, where `variant` is a place in the leagues."""
    found, titles = leagues_in(store, wanted, pool=pool, rules=rules)
    broken_down = breakdown(store, by, wanted.players) if by is not None and titles else None
    answers, differences = [], []
    for title, label in titles.items():
        for answer, own in questions.answers(store, title, label):
            answers.append(answer)
            differences += own
    labels = [league.variant.game for league in found.leagues]
    usual = everyday(store, labels, wanted.players, of_everybody=of_everybody)
    return replace(found, answers=answers, differences=differences, everyday=usual, by=broken_down)


def leagues_in(
    store: Store,
    wanted: Filter,
    *,
    pool: bool = False,
    rules: Rules = Rules(),  # noqa: B008 - it is frozen.
) -> tuple[Stats, dict[str | None, str]]:
    """Works out only the standings. It also maps each title in the tables to the name to show."""
    selection = select(store, wanted, pool=pool, by_players=True)
    is_filtered = replace(wanted, game=None) != Filter()
    found = events_in(
        store.connection, "counted", store.tournaments, store.points, is_filtered=is_filtered
    )
    events = [each for each in found if each.id and _is_wanted(each, wanted, is_filtered)]
    season = _season(events, rules) if selection.variants else None
    if season and len(selection.variants) == 1 and all(each.id for each in found):
        leagues, first = [_league(selection.variants[0], season)], 0
    else:
        leagues, first = _set_ups(selection.variants, found), int(bool(season))
        if season:
            leagues.insert(0, _league(_all_together(selection.variants, season), season))
            store.rows("UPDATE set_ups SET variant = variant + 1")
    titles = dict(zip(selection.titles, (each.game for each in selection.variants), strict=True))
    left_out = dict(sorted(selection.left_out.items()))
    return Stats(leagues, [], left_out, [], events, season, first, is_filtered), titles


def _is_wanted(event: Event, wanted: Filter, is_filtered: bool) -> bool:
    """Whether to show an event. One with no result yet has no game that could pass a filter."""
    if event.variants or not event.report:
        return True
    return not is_filtered and wanted.game in (None, event.report.game.lower())


def _season(events: Sequence[Event], rules: Rules) -> Season | None:
    if rules != Rules() and not events:
        raise BadInput(
            _(
                "--best and --by-place count events, and these games are in none; "
                "give tournaments' folders or results files"
            )
        )
    return Season.of(events, rules) if len(events) > 1 or rules != Rules() else None


def _set_ups(variants: Sequence[Variant], events: Sequence[Event]) -> list[League]:
    parts = defaultdict(list)
    for event in events:
        for number in event.variants:
            parts[number].append(event.within(number))
    return [
        _league(variant, Season.of(parts[n], Rules()) if parts[n][1:] else parts[n][0])
        for n, variant in enumerate(variants)
    ]


def _all_together(variants: Sequence[Variant], season: Season) -> Variant:
    own = [variants[n] for n in sorted({n for event in season.events for n in event.variants})]
    games = sum(game.count for event in season.events for game in event.games)
    titles = ", ".join(dict.fromkeys(variant.game for variant in own))
    return Variant(titles, (), games, sum(variant.pooled for variant in own))


def _league(variant: Variant, of: Event | Season) -> League:
    events = of.events if isinstance(of, Season) else [of]
    is_small = len(of.standings) <= MOST_MET
    return League(variant, of, meetings([g for e in events for g in e.games]) if is_small else [])


def meetings(outcomes: list[Outcome]) -> list[Meeting]:
    return [
        Meeting(name, rival, float(score), int(n), *intervals.wilson(float(score / n), int(n)))
        for name, rivals in sorted(cross_table(outcomes).items())
        for rival, (score, n) in sorted(rivals.items())
    ]
