from cli import saved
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
        say(f"Left out of {loss}")
    if not games:
        raise BadInput(f"nothing in {log} is sound, so {new} was not written")
    whole = "" if losses else " Nothing was left out."
    say(f"Wrote {games} game{'s' * (games > 1)} to {new}.{whole}")
