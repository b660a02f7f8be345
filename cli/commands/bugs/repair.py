import sys
from typing import Annotated

from typer import Argument

from cli import saved
from cli.catalogue import _
from cli.commands import flags
from cli.terminal.output import say
from eventcore import BadInput
from replays import repair as repairing
from replays.files.address import Address
from replays.files.disk import write_new
from replays.files.reader import opened, read_game


def repair(
    log: Annotated[
        str,
        Argument(metavar="LOG", help="A file with a log somewhere in it, or - for standard input."),
    ],
    new: flags.New,
) -> None:
    """Take a log out of a mail, a chat or a damaged file.

    The log may have been wrapped, quoted, reformatted or saved in another encoding. A record is
    copied to the new file only if its hash proves that it is exactly what was first written.

    \b
    Examples:
      eventcore repair damaged.jsonl mended.jsonl
      eventcore repair - mended.jsonl < mail.eml
    """
    repaired = repairing.repair(_bytes_of(log))
    for sentence in repaired.remarks + repaired.losses:
        say(sentence)
    if not repaired.games:
        raise BadInput(
            _(
                "{log} has no header that its hash proves, so {new} was not written. Ask for the "
                "log again, as an attached file",
                log=_("the input") if log == "-" else log,
                new=new,
            )
        )
    write_new(new, b"".join(repaired.games))
    n = len(repaired.games)
    wrote = _.plural("Wrote {n} game to {new}.", "Wrote {n} games to {new}.", n, new=new)
    say(wrote if repaired.losses else wrote + " " + _("No record was left out."))


def _bytes_of(log: str) -> bytes:
    if log == "-":
        return sys.stdin.buffer.read()
    address = Address.parse(saved.resolve(log))
    if address.number is not None:
        source = read_game(address, fold=False).source
        # The empty lines keep the file's own numbers in the report.
        return b"\n" * (source.first - 1) + b"".join(source.lines)
    with opened(address.path) as file:
        return file.read()
