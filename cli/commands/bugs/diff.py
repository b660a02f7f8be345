from typing import Annotated

import typer
from typer import Argument

from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import seen_game
from cli.terminal.output import say
from cli.terminal.parting import say_parting
from eventcore import SPECTATOR, History
from eventcore.log.sides import Side, holds_secrets
from replays.debug.diff import parting


def diff(
    a: Annotated[str, Argument(metavar="A", help="The first log.")],
    b: Annotated[str, Argument(metavar="B", help="The log to compare it with.")],
    everything: flags.All = False,
) -> None:
    """Show the first move at which two logs differ, and how their positions differ.

    The exit status is 1 if their set-ups, moves or results differ. Moves that were taken back do
    not count.

    \b
    Example:
      eventcore diff game.jsonl what-if.jsonl
    """
    with seen_game(a, everything=True) as first, seen_game(b, everything=True) as second:
        if (ours := first.header.game) != (theirs := second.header.game):
            say(_("They are different games: A is {a} and B {b}.", a=ours, b=theirs))
            raise typer.Exit(1)
        if not everything and (holds_secrets(first) or holds_secrets(second)):
            say(
                _("This compares only what a spectator saw; --all compares the secrets too."), "dim"
            )
            first, second = _spectators(first), _spectators(second)
        found = parting(first, second)
        say_parting(first, second, found)
    raise typer.Exit(1 if found else 0)


def _spectators(history: History) -> History:
    """A spectator's side, even of a finished game or a seat's side, so that both hide the same."""
    return Side(history, SPECTATOR).of(history)
