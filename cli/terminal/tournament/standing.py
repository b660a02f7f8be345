"""Where a tournament stands, in words."""

from collections import Counter

from analytics.tournament.plan import Plan
from analytics.tournament.report import Duel, Outstanding, Pairing, Report, RoundReport
from cli.terminal.output import say, say_figures, say_wrapped
from cli.terminal.tables import standings_table
from eventcore import shell


def say_report(plan: Plan, report: Report) -> None:
    stage = f"round {report.round} of {report.rounds}" if report.round else "not begun"
    say(f"{report.name or report.game}: {'finished' if report.is_finished else stage}", "bold")
    say_figures(standings_table(report.standings, report.scoring))
    if report.withdrawn:
        say(f"Withdrawn: {', '.join(report.withdrawn)}")
    _say_forfeits(report)
    if report.duel:
        _say_duel(plan, report.duel)
    if plan.terms.people and report.pairings and not report.is_finished:
        _say_round(report.pairings[-1], "Free" if report.format == "round-robin" else "Bye")
    for note in report.notes:
        say_wrapped(note, "yellow")
    if report.outstanding:
        say()
        play = "Play these, or record" if plan.terms.installed else "Record"
        say(f"Outstanding. {play} their results with --enter or `eventcore result`:", "bold")
    for game in report.outstanding:
        crashed = " (crashed)" * game.has_crashed
        say(f"  {' v '.join(game.players)}{crashed}: {shell.join(_command(plan, game))}")


def _say_forfeits(report: Report) -> None:
    forfeits = Counter((each.name, each.reason) for each in report.forfeits)
    examples = {(each.name, each.reason): each.log for each in reversed(report.forfeits)}
    for (name, reason), count in forfeits.most_common(20):
        why = f": {reason}" if reason else ""
        say(f"{name} forfeited {count} game{'s' * (count > 1)}{why} ({examples[name, reason]})")


def _say_round(round: RoundReport, bye: str) -> None:
    say()
    say(f"Round {round.number}", "bold")
    for game in round.games:
        say(f"  Table {game.table}: {' v '.join(game.players)}{_ending(game)}")
    for what, names in ((bye, round.byes), ("Absent", round.absent)):
        if names:
            say(f"  {what}: {', '.join(names)}")


def _ending(game: Pairing) -> str:
    if not game.kind:
        return ""
    winners = " and ".join(game.players[seat - 1] for seat in game.winners)
    words = {"win": f"{winners} won", "draw": "a draw", "nobody": "nobody won"}[game.kind]
    scores = ", " + "-".join(f"{each:.12g}" for each in game.scores) if game.scores else ""
    return f" ({words}{scores}{', by forfeit' * game.is_forfeit})"


def _command(plan: Plan, game: Outstanding) -> list[str]:
    if game.has_crashed:
        return ["eventcore", "repro", game.log]
    if not plan.terms.installed:
        return [game.log]
    command = ["eventcore", "play", game.log]
    for name in game.players:
        if external := plan.entrants[name].command:
            command += ["-p", f"{name}=exec:{external}"]
    return command


def _say_duel(plan: Plan, duel: Duel) -> None:
    first, second = plan.entrants
    lead = "unbounded" if duel.elo is None else f"{duel.elo:+.1f}"
    margin = f" ± {duel.margin:.1f} (95%)" if duel.margin else ""
    say(f"{first} against {second}: pairs {duel.pairs}, logistic Elo {lead}{margin}")
    if duel.hypotheses and duel.bounds:
        (elo0, elo1), (lower, upper) = duel.hypotheses, duel.bounds
        unit = " in normalised Elo" * (duel.model == "normalized")
        decision = {
            "H1": f"H1 accepted: the lead is nearer {elo1:g} than {elo0:g}",
            "H0": f"H0 accepted: the lead is nearer {elo0:g} than {elo1:g}",
            None: "undecided",
        }[duel.accepted]
        say(f"SPRT{unit}: LLR {duel.llr:.2f} (bounds {lower:.2f}, {upper:.2f}), {decision}")
