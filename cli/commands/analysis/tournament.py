import shlex
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from analytics.run.workers import workers
from analytics.tournament.plan import Plan, read_plan
from analytics.tournament.report import Duel, Report
from analytics.tournament.running import Tournament
from cli.commands import flags
from cli.terminal.output import progress, say, say_figures, say_json
from cli.terminal.tables import standings_table


def tournament(
    file: Annotated[Path, Argument(metavar="FILE", help="The tournament, in TOML.")],
    folder: flags.Folder,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    json: flags.Json = False,
) -> None:
    """Run a round robin, a gauntlet or a Swiss.

    Run it again to go on after an interruption, or to take in people's games and pair the next
    round.

    \b
    Example:
      eventcore tournament examples/tournaments/round-robin.toml results
    """
    plan = read_plan(file)
    event = Tournament(plan, folder)
    with workers(jobs, scheduler) as pool, progress("Playing", event.most_games) as update:
        report = event.run(pool, lambda: update(advance=1))
    if json:
        say_json(report)
    else:
        _say_report(plan, report)
    raise typer.Exit(1 if any(game.has_crashed for game in report.outstanding) else 0)


def _say_report(plan: Plan, report: Report) -> None:
    stage = f"round {report.round} of {report.rounds}" if report.outstanding else "finished"
    say(f"{plan.file.name or plan.file.game}: {stage}", "bold")
    say_figures(standings_table(report.standings, report.scoring))
    if report.withdrawn:
        say(f"Withdrawn: {', '.join(report.withdrawn)}")
    forfeits = Counter((each.name, each.reason) for each in report.forfeits)
    examples = {(each.name, each.reason): each.log for each in reversed(report.forfeits)}
    for (name, reason), count in forfeits.most_common(20):
        say(
            f"{name} forfeited {count} game{'s' * (count > 1)}: {reason} ({examples[name, reason]})"
        )
    if report.duel:
        _say_duel(plan, report.duel)
    if report.outstanding:
        say()
        say(
            "Outstanding. Play these, or record them with `eventcore result`, and run this again:",
            "bold",
        )
    for game in report.outstanding:
        command = ["eventcore", "repro" if game.has_crashed else "play", game.log]
        for name in game.players:
            if (external := plan.entrants[name].command) and not game.has_crashed:
                command += ["-p", f"{name}=exec:{external}"]
        say(f"  {' v '.join(game.players)}{' (crashed)' * game.has_crashed}: {shlex.join(command)}")


def _say_duel(plan: Plan, duel: Duel) -> None:
    first, second = plan.entrants
    lead = "unbounded" if duel.elo is None else f"{duel.elo:+.1f}"
    margin = f" ± {duel.margin:.1f} (95%)" if duel.margin else ""
    say(f"{first} against {second}: pairs {duel.pairs}, logistic Elo {lead}{margin}")
    if (test := plan.file.sprt) and duel.bounds:
        decision = {
            "H1": f"H1 accepted: the lead is nearer {test.elo1:g} than {test.elo0:g}",
            "H0": f"H0 accepted: the lead is nearer {test.elo0:g} than {test.elo1:g}",
            None: "undecided",
        }[duel.accepted]
        lower, upper = duel.bounds
        say(f"SPRT: LLR {duel.llr:.2f} (bounds {lower:.2f}, {upper:.2f}), {decision}")
