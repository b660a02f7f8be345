"""Adding to a log from the command line, one call at a time."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import typer

from cli.catalogue import _
from cli.terminal import messages
from cli.terminal.board import say_records, say_standing
from cli.terminal.output import complain
from eventcore import BadInput, Crashed, Match
from eventcore.play.players import missing_command, parse_entrant
from replays import LogFile


@contextmanager
def adding_to(file: LogFile) -> Iterator[Match]:
    """Saves all that the block adds, or nothing if it is refused. A crash is saved as well."""
    with file.exclusive() as match, match:
        try:
            yield match
        except Crashed as crashed:
            file.save()
            complain(messages.crash(crashed, file.path))
            raise typer.Exit(1) from crashed
        file.save()


def say_added(file: LogFile, since: int) -> None:
    """Tells the records after the first `since`, and where that leaves the game."""
    history = file.match.history
    with adding_to(file) as match, match.watching("drawing"):
        say_records(history, history.records[since:])
        say_standing(history, len(history.moves))


def require_todays_rules(file: LogFile) -> None:
    """Refuses to play on from a position that today's rules would not have reached."""
    from replays.debug.verify import first_divergence

    if divergence := first_divergence(file.match.history):
        raise BadInput(
            _(
                "{log} cannot be played on, because today's rules would not produce it ({why}). "
                "To go on from its sound part: {command}",
                log=file.path,
                why=divergence,
                command=shlex.join(["eventcore", "fork", str(file.path), "NEW"]),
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
