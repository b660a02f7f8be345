"""What a stored game needs before it can be played on."""

import shlex
from collections.abc import Sequence

from eventcore import BadInput, History, Match
from eventcore.play.not_installed import require_installed
from eventcore.play.players import missing_command, parse_entrant
from replays.catalogue import _


def require_todays_rules(history: History, log: str) -> None:
    """Refuses to play on from a position that today's rules would not have reached."""
    require_installed(history)
    from eventcore.play.verify import first_divergence

    if divergence := first_divergence(history):
        raise BadInput(
            _(
                "{log} cannot be played on, because today's rules would not produce it ({why}). "
                "To go on from its sound part: {command}",
                log=log,
                why=divergence,
                command=shlex.join(["eventcore", "fork", log, "NEW"]),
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
