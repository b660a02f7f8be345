from typing import Final

import typer

from analytics.report.words import asked
from analytics.stats import summary as figures
from analytics.store.selection import Variant
from cli.catalogue import _
from cli.commands import flags
from cli.commands.analysis import filters, sources
from cli.terminal import tables
from cli.terminal.differences import compared
from cli.terminal.figures import game_name, left_out, variant_name
from cli.terminal.output import say, say_figures, say_json, say_wrapped

JSON_FIELDS: Final = ("leagues", "answers", "differences", "left_out", "is_filtered")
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

    Each set-up of options and components is shown with its difference from the first.
    Intervals are 95%.

    \b
    Example:
      eventcore stats results/ --game gardens --since 2026-12-01
    """
    wanted = filters.filter_of(context)
    with filters.filtering(context, wanted) as store:
        found = figures.stats(store, wanted, pool=pool)
    if json:
        say_json({key: getattr(found, key) for key in JSON_FIELDS})
        return
    for league in found.leagues:
        say(_heading(league.variant, found.is_filtered), "bold")
        say_figures(tables.standings_table(league.standings, league.scoring))
        if league.cross_table and len(league.standings) <= LARGEST_CROSS_TABLE:
            say()
            say_figures(tables.cross_table(league))
        say()
    for answer in found.answers:
        say(f"{game_name(answer.game)}: {asked(answer.game, answer.question)}", "bold")
        say_wrapped(asked(answer.game, answer.shows), "dim")
        say_figures(compared(found, answer))
        say()
    ending = _("Brackets and ± are 95% intervals.") if found.leagues else filters.no_games(wanted)
    if found.differences:
        say_wrapped(
            _(
                "A difference is from the first set-up, in percentage points for a share. "
                "It is paired where both were played on just the same seeds. * marks an "
                "interval that leaves out 0, as up to 1 in 20 do by luck."
            )
        )
    say(f"{ending} {left_out(found.left_out)}".strip())


def _heading(variant: Variant, is_filtered: bool) -> str:
    name = variant_name(str(variant))
    if is_filtered:
        return _.plural(
            "{name}: {n:,} finished, counting only those that pass the filters",
            "{name}: {n:,} finished, counting only those that pass the filters",
            variant.games,
            name=name,
        )
    return _.plural("{name}: {n:,} finished", "{name}: {n:,} finished", variant.games, name=name)
