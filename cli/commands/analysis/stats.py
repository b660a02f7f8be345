from typing import Final

import typer

from analytics.report import tables
from analytics.stats import summary as figures
from cli.commands import flags
from cli.commands.analysis import filters, sources
from cli.terminal.output import say, say_figures, say_json, say_wrapped

SIDE_BY_SIDE: Final = 3
LARGEST_CROSS_TABLE: Final = 16


def stats(
    context: typer.Context,
    paths: sources.Paths,
    game: filters.Game = None,
    players: filters.Players = None,
    tags: filters.Tags = None,
    since: filters.Since = None,
    until: filters.Until = None,
    seats: filters.Seats = None,
    options: filters.Options = None,
    box: filters.Box = None,
    pool: filters.Pool = False,
    columns: sources.Columns = None,
    same: sources.Same = None,
    strict: sources.Strict = False,
    jobs: flags.Jobs = None,
    json: flags.Json = False,
) -> None:
    """Show standings and answer questions about the games.

    Different options and components are shown side by side. Intervals are 95%.

    \b
    Example:
      eventcore stats results/ --game gardens --since 2026-12-01
    """
    wanted = filters.filter_of(context)
    with sources.open_store(context) as store:
        store.limit_memory()
        found = figures.stats(store, wanted, pool=pool)
    if json:
        say_json(found)
        return
    for league in found.leagues:
        say(f"{league.variant}: {league.variant.games:,} finished", "bold")
        say_figures(tables.standings_table(league.standings))
        if league.cross_table and len(league.standings) <= LARGEST_CROSS_TABLE:
            say()
            say_figures(tables.cross_table(league))
        say()
    for answer in found.answers:
        say(f"{answer.game}: {answer.question}", "bold")
        say_wrapped(answer.shows, "dim")
        variants = [*found.variants_in(answer).items()]
        for n in range(0, len(variants), SIDE_BY_SIDE):
            say_figures(tables.answer_table(answer, dict(variants[n : n + SIDE_BY_SIDE])))
        say()
    ending = "Brackets and ± are 95% intervals." if found.leagues else filters.no_games(wanted)
    say(f"{ending} {tables.left_out(found.left_out)}".strip())
