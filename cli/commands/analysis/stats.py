from typing import Final

from analytics.report.labels import asked
from analytics.stats import summary as figures
from analytics.stats.season import Rules, Season
from cli.catalogue import _
from cli.commands import flags
from cli.commands.analysis import filters, sources
from cli.terminal import tables
from cli.terminal.differences import compared
from cli.terminal.everyday import MOST_TITLES, say_breakdown, say_everyday, say_record, say_titles
from cli.terminal.figures import game_name, left_out, variant_name
from cli.terminal.output import say, say_figures, say_json, say_wrapped
from cli.terminal.season import say_season

LARGEST_CROSS_TABLE: Final = 16


def stats(
    *,
    paths: sources.Paths,
    only: filters.FilterFlags,
    pool: filters.Pool = False,
    by: filters.By = None,
    best: filters.Best = None,
    by_place: filters.ByPlace = None,
    points: sources.Points = None,
    how: sources.ReadingFlags,
    json: flags.Json = False,
) -> None:
    """Show standings and answer questions about the games.

    If the games have several set-ups of options and components, each is compared with the first.
    Several tournaments or results files are added up as a season. Intervals have 95% confidence.

    \b
    Examples:
      eventcore stats results/ --game gardens --since 2026-12-01
      eventcore stats club.csv --by faction
      eventcore stats club.csv --player Ana
      eventcore stats nights/ --best 8 --by-place 10,7,5,3,1
    """
    wanted, rules = only.as_filter(), Rules.parse(best, by_place)
    with filters.filtering(paths, how, wanted, points) as store:
        found = figures.stats(store, wanted, pool=pool, rules=rules, by=by)
    if json:
        say_json(found.for_json())
        return
    has_many = len({league.variant.game for league in found.set_ups}) > MOST_TITLES
    for league in found.leagues[: found.first_set_up] if has_many else found.leagues:
        say(_heading(league, found), "bold")
        if isinstance(league.of, Season):
            say_season(league.of)
        else:
            say_figures(tables.standings_table(league.standings, league.of.scoring))
        if _has_cross_table(league):
            say()
            say_figures(tables.cross_table(league))
        say()
    if has_many:
        say_titles(found)
    if not wanted.players:
        is_shown = len(found.leagues) == 1 and _has_cross_table(found.leagues[0])
        say_everyday(found, has_cross_table=is_shown)
    for answer in () if has_many else found.answers:
        say(f"{game_name(answer.game)}: {asked(answer.game, answer.question)}", "bold")
        say_wrapped(asked(answer.game, answer.shows), "dim")
        say_figures(compared(found, answer))
        say()
    # What was asked for comes last, where a terminal leaves it in sight.
    for player in found.everyday.players if wanted.players else ():
        say_record(found, player)
    if found.by:
        say_breakdown(found, found.by)
    ending = _("Brackets and ± are 95% intervals.") if found.leagues else filters.no_games(wanted)
    if found.differences and not has_many:
        say_wrapped(
            _(
                "Each set-up is compared with the first. Shares differ by percentage points. "
                "If two set-ups were played on the same seeds, their games are compared in "
                "pairs. * marks an interval that does not include 0; up to 1 in 20 get that "
                "mark by luck."
            )
        )
    say(f"{ending} {left_out(found.left_out)}".strip())


def _has_cross_table(league: figures.League) -> bool:
    return bool(league.cross_table) and len(league.standings) <= LARGEST_CROSS_TABLE


def _heading(league: figures.League, found: figures.Stats) -> str:
    variant, name = league.variant, variant_name(league.variant)
    if found.season and league.of is found.season:
        count = len(found.season.events)
        season = _.plural("Season of {n} event", "Season of {n:,} events", count)
        name = season if found.first_set_up else f"{season}, {name}"
    if found.is_filtered:
        return _.plural(
            "{name}: {n:,} finished, counting only those that pass the filters",
            "{name}: {n:,} finished, counting only those that pass the filters",
            variant.games,
            name=name,
        )
    return _.plural("{name}: {n:,} finished", "{name}: {n:,} finished", variant.games, name=name)
