from typing import Annotated

import typer
from typer import Argument

from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import seen_game
from cli.terminal.board import record_line
from cli.terminal.findings import say_differences
from cli.terminal.output import say
from eventcore import SPECTATOR, History
from eventcore.log.fields import differences
from eventcore.log.sides import holds_secrets, side_of
from replays.debug.diff import parting, view_at


def diff(
    a: Annotated[str, Argument(metavar="A", help="A log.")],
    b: Annotated[str, Argument(metavar="B", help="Another.")],
    everything: flags.All = False,
) -> None:
    """Show where two logs part, and how the positions differ.

    It exits 1 if their set-ups, standing moves or results differ.

    \b
    Example:
      eventcore diff game.jsonl what-if.jsonl
    """
    with seen_game(a, everything=True) as first, seen_game(b, everything=True) as second:
        if not everything and (holds_secrets(first) or holds_secrets(second)):
            say(
                _("This compares only what a spectator saw; --all compares the secrets too."), "dim"
            )
            first, second = _spectators(first), _spectators(second)
        _say_parting(first, second)


def _spectators(history: History) -> History:
    """Of a finished game too, or its cards would differ from the backs of the same ones."""
    return side_of(history, SPECTATOR if history.header.side is None else None)


def _say_parting(first: History, second: History) -> None:
    found = parting(first, second)
    if first.header.game != second.header.game:
        say(
            _(
                "They are different games: A is {a} and B {b}.",
                a=first.header.game,
                b=second.header.game,
            )
        )
        raise typer.Exit(1)
    if found.set_up:
        say(_("The set-ups differ:"), "bold")
        say_differences(found.set_up, "A", "B")
    if not any(found.moves):
        say(_("The {shared} moves that stand are the same.", shared=found.shared), "bold")
    else:
        say(_("They part after move {shared}:", shared=found.shared), "bold")
        for name, history, move in zip("AB", (first, second), found.moves, strict=True):
            say(
                f"{name} {record_line(history, move).plain}"
                if move
                else f"{name}      " + _("has no more moves")
            )
        ours, theirs = found.moves
        if ours and theirs and ours.move == theirs.move:
            say_differences(differences(ours.events, theirs.events, "events"), "A", "B")
        end = max(len(first.moves), len(second.moves))
        titles = {
            end: _("At the end (A has {a} moves, B {b})", a=len(first.moves), b=len(second.moves)),
            found.shared + 1: _("After move {n}", n=found.shared + 1),
        }
        for n, title in sorted(titles.items()):
            changes = differences(view_at(first, n), view_at(second, n))
            if changes:
                say(_("{when}, the positions differ:", when=title), "bold")
            else:
                say(_("{when}, the positions are the same.", when=title), "bold")
            say_differences(changes, "A", "B")
    if found.results:
        say(_("The results differ:"), "bold")
        say_differences(found.results, "A", "B")
    raise typer.Exit(1 if found else 0)
