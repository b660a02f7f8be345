"""What a stored game needs before it can be played on."""

from collections.abc import Sequence

from eventcore import BadInput, Match, shell
from eventcore.log.remarks import take_up_todays_rules
from eventcore.log.sides import require_whole
from eventcore.play.not_installed import require_installed
from eventcore.play.players import missing_command, parse_entrant
from replays.catalogue import _


def take_up(match: Match, log: str, *, as_played: bool) -> None:
    """Refuses a game that today's rules would not produce, unless it is to go on `as_played`."""
    from eventcore.play.verify import first_divergence, kept_as_played, why_it_cannot_go_on

    require_installed(history := match.history)
    require_whole(history)
    fork = shell.join(["eventcore", "fork", log, "NEW"])
    if not (divergence := first_divergence(history)):
        # An undo may have gone back among the moves that were kept as played.
        if kept_as_played(history) and (fault := why_it_cannot_go_on(history)):
            raise _only_a_fork(log, fault, fork)
        return
    why = divergence.for_players_of(history)
    if divergence.kind == "newer rules":
        raise BadInput(_("{log} needs newer rules: {why}", log=log, why=divergence.reason))
    if divergence.kind != "broken policy":
        if fault := why_it_cannot_go_on(history):
            why = _("{why}; and {fault}", why=why, fault=fault)
        elif as_played:
            take_up_todays_rules(match.history, as_played=True)
            return
        else:
            raise BadInput(
                _(
                    "{log} is not what today's rules would produce ({why}). To go on from move {n} "
                    "all the same, add --as-played. To go on from its sound part: {command}",
                    log=log,
                    why=why,
                    n=len(history.moves),
                    command=fork,
                )
            )
    raise _only_a_fork(log, why, fork)


def _only_a_fork(log: str, why: str, fork: str) -> BadInput:
    return BadInput(
        _(
            "{log} cannot be played on by today's rules: {why}. "
            "To go on from its sound part: {command}",
            log=log,
            why=why,
            command=fork,
        )
    )


def take_commands(match: Match, players: Sequence[str]) -> None:
    """Gives external bots their commands again, since a log never stores one."""
    external = {each.name: each for each in match.history.header.players if each.kind == "exec"}
    for entrant in map(parse_entrant, players):
        if not entrant.command or entrant.player.name not in external:
            raise BadInput(
                _(
                    "in a game that has begun, -p only gives an external bot its command again; "
                    "`eventcore fork` changes who plays"
                )
            )
        match.commands[entrant.player.name] = entrant.command
    if not match.result:
        for name in sorted(external.keys() - match.commands.keys()):
            raise missing_command(name)
