"""Where a tournament stands, in words."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from analytics.tournament.duel import Duel
from analytics.tournament.endings import ending
from analytics.tournament.formats.bracket import Stage, Tie
from analytics.tournament.notes import MayPairAgain
from analytics.tournament.report import Outstanding, Report, RoundReport
from analytics.tournament.state import Tournament
from cli.catalogue import _
from cli.terminal.figures import game_name
from cli.terminal.output import say, say_figures, say_wrapped
from cli.terminal.tables import standings_table
from eventcore import shell
from eventcore.log.forfeits import read_reason
from eventcore.translation import figure, list_of_numbers


def say_report(tournament: Tournament, report: Report, commands: Mapping[str, str]) -> None:
    """`commands` are those of the external bots, for whoever is to play against one."""
    terms = tournament.terms
    say(_heading(report), "bold")
    _say_standings(report)
    if report.withdrawn:
        say(_("Withdrawn: {names}", names=", ".join(report.withdrawn)))
    _say_forfeits(report)
    if report.duel:
        _say_duel(terms.names, report.duel)
    for stage in report.bracket:
        if stage.round < report.round or report.is_finished:
            _say_stage(stage)
    if terms.people and report.pairings and not report.is_finished:
        _say_round(report, report.pairings[-1])
    for note in report.notes:
        advice = _("To do that, add --re-pair.") if isinstance(note, MayPairAgain) else ""
        say_wrapped(f"{note} {advice}".strip(), "yellow")
    if report.outstanding:
        say()
        if terms.installed:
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
        say(f"  {players}: {shell.join(_command(tournament, game, commands))}")


def _heading(report: Report) -> str:
    name = report.name or game_name(report.game)
    if report.is_finished:
        return _("{name}: finished", name=name)
    if not report.round:
        return _("{name}: not begun", name=name)
    return _(
        "{name}: round {round} of {rounds}", name=name, round=report.round, rounds=report.rounds
    )


def _say_standings(report: Report) -> None:
    for group in report.groups:
        table = standings_table(group.standings, replace(report.scoring, stages=None))
        is_last_table = group is report.groups[-1] and not report.is_finished
        say()
        say(_("Group {name}", name=group.name), "bold")
        say_figures(table if is_last_table else replace(table, note=""))
    if report.groups and report.is_finished:
        say()
        say(_("Final standings"), "bold")
    if report.is_finished or not report.groups:
        say_figures(standings_table(report.standings, report.scoring))


def _say_stage(stage: Stage) -> None:
    say()
    say(stage.title, "bold")
    for tie in stage.ties:
        if not tie.is_bye:
            said = _tie(tie)
            say("  " + (_("For third place: {tie}", tie=said) if tie.is_for_third else said))


def _tie(tie: Tie) -> str:
    said = {"players": _(" v ").join(tie.players), "name": tie.through}
    if tie.is_by_seed:
        return _("{players} (level, so it goes to {name} as the higher seed)", **said)
    return _("{players} ({name} won)", **said) if tie.through else str(said["players"])


def _say_forfeits(report: Report) -> None:
    forfeits = Counter((each.name, each.reason) for each in report.forfeits)
    examples = {(each.name, each.reason): each.log for each in reversed(report.forfeits)}
    for (name, reason), count in forfeits.most_common(20):
        said = _.plural("{name} forfeited {n} game", "{name} forfeited {n} games", count, name=name)
        why = f": {read_reason(reason)}" if reason else ""
        say(f"{said}{why} ({examples[name, reason]})")


def _say_round(report: Report, round: RoundReport) -> None:
    stage, heading = report.stage_of(round.number), _("Round {number}", number=round.number)
    third = [tie.table for tie in stage.ties if tie.is_for_third] if stage else []
    say()
    say(f"{heading}: {stage.title}" if stage else heading, "bold")
    for game in round.games:
        parts = [_("Table {n}", n=game.table)]
        parts += [_("for third place")] if game.table in third else []
        parts += [_("replay {n}", n=game.replay)] if game.replay else []
        result = f" ({ending(game.outcome)})" if game.outcome else ""
        say(f"  {', '.join(parts)}: {_(' v ').join(game.players)}{result}")
    for what, names in (_("Bye"), round.byes), (_("Free"), round.free), (_("Absent"), round.absent):
        if names:
            say(f"  {what}: {', '.join(names)}")


def _command(tournament: Tournament, game: Outstanding, commands: Mapping[str, str]) -> list[str]:
    if game.has_crashed:
        return ["eventcore", "repro", game.log]
    if not tournament.terms.installed:
        return [game.log]
    command = ["eventcore", "play", game.log]
    for name, external in commands.items():
        if tournament.called_now(name) in game.players:
            command += ["-p", f"{name}=exec:{external}"]
    return command


def _say_duel(names: tuple[str, ...], duel: Duel) -> None:
    first, second = names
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
        bounds = list_of_numbers(duel.bounds)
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
