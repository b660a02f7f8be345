from typing import Annotated

from typer import Argument

from cli.catalogue import _
from cli.commands.logs import Log, open_log
from cli.commands.setup import Commands
from cli.commands.stepping import adding_to, require_todays_rules, say_added, take_commands
from cli.terminal import messages
from eventcore import Refusal


def move(
    log: Log,
    moves: Annotated[list[str], Argument(metavar="MOVE...", help="One argument a move.")],
    players: Commands = None,
) -> None:
    """Play moves. If any is refused, none is applied.

    Seeded draws and bots' moves follow each one, until a person must move.

    \b
    Example:
      eventcore move game.jsonl "grow seed" spin
    """
    file = open_log(log)
    with adding_to(file) as match:
        require_todays_rules(file)
        take_commands(match, players or [])
        before = len(match.history.records)
        match.advance()
        for place, typed in enumerate(moves, 1):
            try:
                messages.play_typed(match, typed)
            except Refusal as refusal:
                if len(moves) == 1:
                    raise
                which = _("That was move {n} of {all}; none was played.", n=place, all=len(moves))
                raise Refusal(refusal.rule, f"{refusal} {which}") from None
            match.advance()
    say_added(file, before)
