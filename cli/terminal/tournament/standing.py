"""Where a tournament stands, in words."""

from collections import Counter

from analytics.tournament.plan import Plan
from analytics.tournament.report import Duel, Outstanding, Pairing, Report, RoundReport
from cli.catalogue import _
from cli.terminal.figures import game_name, listed
from cli.terminal.output import say, say_figures, say_wrapped
from cli.terminal.tables import standings_table
from eventcore import shell
from eventcore.language import figure
from eventcore.log.forfeits import forfeit_reason


def say_report(plan: Plan, report: Report) -> None:
    say(_heading(report), "bold")
    say_figures(standings_table(report.standings, report.scoring))
    if report.withdrawn:
        say(_("Withdrawn: {names}", names=", ".join(report.withdrawn)))
    _say_forfeits(report)
    if report.duel:
        _say_duel(plan, report.duel)
    if plan.terms.people and report.pairings and not report.is_finished:
        _say_round(report.pairings[-1], _("Free") if report.format == "round-robin" else _("Bye"))
    for note in report.notes:
        say_wrapped(str(note), "yellow")
    if report.outstanding:
        say()
        if plan.terms.installed:
            say(
                _(
                    "Outstanding. Play these, or record their results with --enter or "
                    "`eventcore result`:"
                ),
                "bold",
            )
        else:
            say(_("Outstanding. Record their results with --enter or `eventcore result`:"), "bold")
    for game in report.outstanding:
        players = _(" v ").join(game.players)
        if game.has_crashed:
            players = _("{players} (crashed)", players=players)
        say(f"  {players}: {shell.join(_command(plan, game))}")


def _heading(report: Report) -> str:
    name = report.name or game_name(report.game)
    if report.is_finished:
        return _("{name}: finished", name=name)
    if not report.round:
        return _("{name}: not begun", name=name)
    return _(
        "{name}: round {round} of {rounds}", name=name, round=report.round, rounds=report.rounds
    )


def _say_forfeits(report: Report) -> None:
    forfeits = Counter((each.name, each.reason) for each in report.forfeits)
    examples = {(each.name, each.reason): each.log for each in reversed(report.forfeits)}
    for (name, reason), count in forfeits.most_common(20):
        said = _.plural("{name} forfeited {n} game", "{name} forfeited {n} games", count, name=name)
        why = f": {forfeit_reason(reason)}" if reason else ""
        say(f"{said}{why} ({examples[name, reason]})")


def _say_round(round: RoundReport, bye: str) -> None:
    say()
    say(_("Round {number}", number=round.number), "bold")
    for game in round.games:
        seated = _(
            "Table {table}: {players}", table=game.table, players=_(" v ").join(game.players)
        )
        say(f"  {seated}{_ending(game)}")
    for what, names in ((bye, round.byes), (_("Absent"), round.absent)):
        if names:
            say(f"  {what}: {', '.join(names)}")


def _ending(game: Pairing) -> str:
    if not game.kind:
        return ""
    said = [_("a draw") if game.kind == "draw" else _("nobody won")]
    if game.kind == "win":
        who = _(" and ").join(game.players[seat - 1] for seat in game.winners)
        said = [_.plural("{who} won", "{who} won", len(game.winners), who=who)]
    if game.scores:
        said.append("-".join(figure(each, ".12g") for each in game.scores))
    if game.is_forfeit:
        said.append(_("by forfeit"))
    return f" ({', '.join(said)})"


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
    lead = _("unbounded") if duel.elo is None else figure(duel.elo, "+.1f")
    if duel.margin:
        lead += f" ± {figure(duel.margin, '.1f')} (95%)"
    say(
        _(
            "{first} against {second}: pairs {pairs}, logistic Elo {lead}",
            first=first,
            second=second,
            pairs=duel.pairs,
            lead=lead,
        )
    )
    if duel.hypotheses and duel.bounds:
        test = _("SPRT in normalised Elo") if duel.model == "normalized" else "SPRT"
        bounds = listed(figure(each, ".2f") for each in duel.bounds)
        decision = _("undecided")
        if duel.accepted:
            elos = [figure(each, "g") for each in duel.hypotheses]
            near, far = elos if duel.accepted == "H0" else elos[::-1]
            decision = _(
                "{hypothesis} accepted: the lead is nearer {near} than {far}",
                hypothesis=duel.accepted,
                near=near,
                far=far,
            )
        say(
            _(
                "{test}: LLR {llr} (bounds {bounds}), {decision}",
                test=test,
                llr=figure(duel.llr, ".2f"),
                bounds=bounds,
                decision=decision,
            )
        )
