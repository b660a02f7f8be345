from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import seen_game
from cli.terminal.output import say
from eventcore import SPECTATOR
from eventcore.log.reports import shared
from replays import write_log


def share(log: flags.Log, new: flags.New, seat: flags.Seat = None) -> None:
    """Write a log of what one seat, or a spectator, saw.

    The new log has no seed, and nothing that was hidden from them. In a game with secrets, it has
    only that seat's notes. It can be replayed, but you cannot go on playing it or verify it fully.

    \b
    Example:
      eventcore share game.jsonl for-leo.jsonl --seat 2
    """
    with seen_game(log, everything=True) as history:
        write_log(new, shared(history, seat or SPECTATOR))
    who = history.names[seat] if seat else _("a spectator")
    say(_("Wrote {path}, with what {name} saw.", path=new, name=who))
