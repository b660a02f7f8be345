from cli import saved
from cli.catalogue import _
from cli.commands import flags
from cli.terminal.output import say
from eventcore import BadInput
from replays.files import repair as repairing
from replays.files.address import Address


def repair(log: flags.Log, new: flags.New) -> None:
    """Copy what is sound of a damaged log to a new file.

    \b
    Example:
      eventcore repair damaged.jsonl mended.jsonl
    """
    games, losses = repairing.repair(Address.parse(saved.resolve(log)), new)
    for loss in losses:
        say(_("Left out of {loss}", loss=loss))
    if not games:
        raise BadInput(_("nothing in {log} is sound, so {new} was not written", log=log, new=new))
    wrote = _.plural("Wrote {n} game to {new}.", "Wrote {n} games to {new}.", games, new=new)
    say(wrote if losses else wrote + " " + _("Nothing was left out."))
