from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from analytics.run.workers import workers
from analytics.tournament.plan import read_plan
from analytics.tournament.report import Report
from analytics.tournament.running import run
from analytics.tournament.status import status_of
from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import suggesting_repair
from cli.terminal.output import if_interrupted, say_json
from cli.terminal.tournament.desk import Desk
from cli.terminal.tournament.progress import showing_progress
from cli.terminal.tournament.standing import say_report
from eventcore import BadInput


def tournament(
    file: Annotated[Path, Argument(metavar="FILE", help="The tournament, in TOML.")],
    folder: flags.Folder,
    status: Annotated[
        bool, Option("--status", help="Show standings and pairings, and change nothing.")
    ] = False,
    enter: Annotated[
        bool, Option("--enter", help="Go through the outstanding tables, and take their results.")
    ] = False,
    re_pair: Annotated[
        bool, Option("--re-pair", help="Pair the current round again, if no game has begun.")
    ] = False,
    tables: Annotated[
        list[str] | None,
        Option("--table", metavar="NAME,NAME", help="Pair again, with these two seated together."),
    ] = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    json: flags.Json = False,
) -> None:
    """Run a round robin, a gauntlet, a Swiss or a knockout.

    Run it again to go on after an interruption, or to take in results and changes to the file and
    pair the next round.

    \b
    Examples:
      eventcore tournament examples/tournaments/round-robin.toml results
      eventcore tournament club-night.toml club --enter
    """
    if status + enter + bool(re_pair or tables) > 1:
        raise BadInput(_("choose one of --status, --enter and --re-pair"))
    plan = read_plan(file)

    def go_on(*, re_pair: bool = False, by_hand: Sequence[str] = ()) -> Report:
        has_bots = len(plan.terms.people) < len(plan.entrants)
        with (
            if_interrupted(_("Stopped. No game is lost; run the same command again to go on.")),
            workers(jobs if has_bots else 1, scheduler) as pool,
            showing_progress(plan) as show,
        ):
            return run(plan, folder, pool, show, re_pair=re_pair, by_hand=by_hand)

    with suggesting_repair(
        _("Then put that in the damaged one's place, under its name"),
        otherwise=_("Move it out of the folder, and its game begins anew"),
    ):
        if status:
            report = status_of(plan, folder)
        else:
            report = go_on(re_pair=bool(re_pair or tables), by_hand=tables or ())
        if enter:
            report = go_on() if Desk(report).take_results() else status_of(plan, folder)
    if json:
        say_json(report.for_json())
    else:
        say_report(plan, report)
    raise typer.Exit(1 if any(game.has_crashed for game in report.outstanding) else 0)
