"""All that a report says, gathered from the store."""

from collections import defaultdict
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from analytics.ratings.ladder import Ladder, ladder_in
from analytics.ratings.ranking import Ranking
from analytics.ratings.rating import Ratings
from analytics.ratings.stored import ratings_in
from analytics.report import labels
from analytics.report.games import ListedGame, evidence, listed_games
from analytics.report.sections import Section, sections
from analytics.results.standings import Standing
from analytics.stats.everyday import Record
from analytics.stats.season import Rules
from analytics.stats.summary import Stats, stats
from analytics.store import Problem, Store
from analytics.store.events import Event
from analytics.store.selection import Filter, Variant


class Contents(Struct, frozen=True):
    wanted: Filter
    stats: Stats
    sections: list[Section]
    ratings: list[Ratings]
    rated_variants: list[Variant]
    ladder: Ladder
    games: list[ListedGame]
    evidence: list[dict[tuple[str, int], list[int]]]
    """For each of the answers."""
    problems: list[Problem]
    dates: tuple[datetime, datetime] | None
    events: list[str | None]
    """The names of the tournaments that the games were in."""
    is_one_bot: bool = False
    """Set-ups are compared, and copies of one bot had every seat."""
    has_people: bool = True

    @property
    def total(self) -> int:
        return sum(league.variant.games for league in self.stats.set_ups)

    def names(self) -> list[str]:
        """Every player, by place in the season or a tournament, or else on the ladder."""
        ranked = [each for each in self.sections if each.season or each.tournament]
        placed = [row.name for each in ranked for row in each.standings]
        others = [row.name for each in self.sections for row in each.standings]
        rated = [player.name for player in self.ladder.players]
        return [name for name in dict.fromkeys([*placed, *rated, *others]) if name]

    def title_of(self, ratings: Ratings) -> str:
        variants = labels.rated_together(ratings.variant, self.rated_variants)
        return " + ".join(map(labels.game_and_set_up, variants))

    def section_of(self, event: Event) -> Section | None:
        return next((each for each in self.sections if each.of is event), None)

    def anchor(self, section: Section | None) -> str:
        return next((f"s{n}" for n, each in enumerate(self.sections) if each is section), "")

    def records(self) -> dict[str, list[tuple[Section, Standing]]]:
        found = defaultdict(list)
        for section in self.sections:
            for row in section.standings:
                found[row.name].append((section, row))
        return found

    def forms(self) -> dict[str, Record]:
        return {each.name: each for each in self.stats.everyday.players}


def gather(
    store: Store,
    wanted: Filter,
    *,
    pool: bool,
    rules: Rules,
    first_seat: bool,
    by: str | None = None,
    min_games: int | None = None,
) -> Contents:
    found = stats(store, wanted, pool=pool, rules=rules, by=by, of_everybody=True)
    found = replace(found, left_out=_worth_a_mention(store, found.left_out))
    # These read the selection that `stats` left, which the ratings then replace.
    games = listed_games(store)
    behind = [evidence(store, answer) for answer in found.answers]
    [about] = store.rows(
        "SELECT min(started) AS first, max(started) AS last, list(DISTINCT tournament) AS events"
        " FROM games SEMI JOIN counted USING (game_id)"
    )
    is_one_bot = bool(found.differences) and _is_one_bot(store)
    has_people = bool(store.rows("FROM counted WHERE kinds IS NULL OR 'person' IN kinds LIMIT 1"))
    ranking = Ranking(min_games)
    ratings, selection = ratings_in(
        store, wanted, pool=pool, first_seat=first_seat, ranking=ranking
    )
    return Contents(
        wanted,
        found,
        [*sections(found)],
        [each for each in ratings if any(player.elo is not None for player in each.players)],
        selection.variants,
        ladder_in(store, wanted, ranking),
        games,
        behind,
        store.problems,
        about["first"] and (about["first"], about["last"]),
        about["events"] or [event.name for event in found.events],
        is_one_bot,
        has_people,
    )


def _worth_a_mention(store: Store, left_out: dict[str, int]) -> dict[str, int]:
    """A table that was paired again before anybody played there was never a game."""
    if "void" not in left_out:
        return left_out
    [played] = store.rows(
        "SELECT count(*) AS void FROM selected WHERE status = 'void' AND"
        " (result IS NOT NULL OR game_id IN (SELECT game_id FROM moves WHERE seat IS NOT NULL))"
    )
    return {why: count for why, count in (left_out | played).items() if count}


def _is_one_bot(store: Store) -> bool:
    bots = store.rows("SELECT DISTINCT bot FROM seats SEMI JOIN counted USING (game_id) LIMIT 2")
    return len(bots) == 1 and bool(bots[0]["bot"])
