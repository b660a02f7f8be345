from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from analytics.run.workers import workers
from analytics.tournament import edits, notes, requests
from analytics.tournament.folder import Folder
from analytics.tournament.plan import Plan, read_plan
from analytics.tournament.report import Report, report_of
from analytics.tournament.runner import Runner, new_tournament
from analytics.tournament.state import Tournament
from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import suggesting_repair
from cli.terminal.output import if_interrupted, say_json
from cli.terminal.tournament.by_hand import table_of
from cli.terminal.tournament.desk import open_desk
from cli.terminal.tournament.progress import showing_progress
from cli.terminal.tournament.standing import say_report
from eventcore import BadInput


def tournament(
    file: Annotated[
        Path,
        Argument(
            metavar="FILE",
            help="The TOML file that describes the tournament. Once it has begun, you can give "
            "just its folder.",
        ),
    ],
    folder: Annotated[
        Path | None,
        Argument(metavar="DIR", help="The folder that keeps the tournament's games."),
    ] = None,
    status: Annotated[
        bool, Option("--status", help="Show standings and pairings, and change nothing.")
    ] = False,
    enter: Annotated[
        bool, Option("--enter", help="Ask for the result of each table that has none yet.")
    ] = False,
    re_pair: Annotated[
        bool, Option("--re-pair", help="If nobody has started the current round, pair it again.")
    ] = False,
    tables: Annotated[
        list[str] | None,
        Option(
            "--table",
            metavar="NAME,NAME",
            help="Pair the round again, with these players at one table.",
        ),
    ] = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    json: flags.Json = False,
) -> None:
    """Run a round robin, a gauntlet, a Swiss or a knockout.

    Run it again to go on after an interruption. Each run takes in new results and any changes to
    the file, and pairs the next round if it is due.

    \b
    Examples:
      eventcore tournament examples/tournaments/round-robin.toml results
      eventcore tournament club-night.toml club --enter
    """
    if status + enter + bool(re_pair or tables) > 1:
        raise BadInput(_("choose one of --status, --enter and --re-pair"))
    plan, path = (read_plan(file), folder) if folder else (None, _begun(file))

    def go_on(request: requests.Request | None = None) -> Report:
        terms = plan.terms if plan else runner.folder.journal().terms
        with (
            if_interrupted(_("Stopped. No game is lost; run the same command again to go on.")),
            workers(jobs if len(terms.people) < len(terms.names) else 1, scheduler) as pool,
            showing_progress() as show,
        ):
            return runner.run(pool, request, progress=show)

    with suggesting_repair(
        _("Then replace the damaged log with the new one, keeping the old name"),
        otherwise=_("If you move it out of the folder, its game starts again"),
    ):
        if status:
            now, report = _status(plan, Folder(path))
        else:
            runner = Runner.of_plan(plan, path) if plan else Runner(Folder(path))
            report = go_on(_wish(plan, runner.folder.journal(), re_pair, tables or []))
            if enter:
                may_go_on = open_desk(runner, report).take_results()
                report = go_on() if may_go_on else runner.folder.report()
            now = runner.folder.journal()
    if json:
        say_json(report.for_json())
    else:
        say_report(now, report, plan.commands if plan else {})
    raise typer.Exit(1 if any(game.has_crashed for game in report.outstanding) else 0)


def _begun(path: Path) -> Path:
    if not (path.is_dir() and Folder(path).has_begun()):
        raise BadInput(
            _(
                "{path} is not the folder of a tournament that has begun. Give a file and a "
                "folder, as in `eventcore tournament club.toml club`",
                path=path,
            )
        )
    return path


def _status(plan: Plan | None, folder: Folder) -> tuple[Tournament, Report]:
    if plan and not folder.has_begun():
        return (new := new_tournament(plan)), report_of(new, folder.path)
    report = folder.report()
    if plan and edits.is_edited(folder.journal(), plan):
        report.notes.append(notes.FileHasChanges())
    return folder.journal(), report


def _wish(
    plan: Plan | None, now: Tournament, re_pair: bool, typed: list[str]
) -> requests.Request | None:
    edit = requests.EditFile(plan) if plan else None
    if not (re_pair or typed):
        return edit
    names = [*now.terms.names]
    if plan:
        listed = map(now.called_now, plan.terms.names)
        names = [*dict.fromkeys(plan.renamed.get(name, name) for name in (*names, *listed))]
    return requests.PairAgain(
        (edit,) if edit else (), tuple(table_of(text, names) for text in typed)
    )
