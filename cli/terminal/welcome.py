"""What `eventcore` says when it is given nothing to do."""

from rich.text import Text

from cli import saved
from cli.catalogue import _
from cli.terminal.output import say
from eventcore.play.registry import GAMES


def welcome() -> None:
    steps = [
        ("play", _("choose a game, or go on with an unfinished one")),
        *((f"play {name}", _("play it against a bot")) for name in GAMES.names()[:5]),
        ("rules " + _("GAME"), _("learn how to play")),
    ]
    if saved.recent_logs():
        steps += [
            ("replay last", _("watch your latest game again")),
            ("review last", _("see where it was won and lost")),
        ]
    steps.append(("--help", _("all commands, with bug tools and tournaments")))
    say(_("Board games with undo and replay. What next?"), "bold")
    say()
    width = max(len(command) for command, _what in steps)
    for command, what in steps:
        say(Text.assemble((f"  eventcore {command:{width}}", "cyan"), "  ", what))
