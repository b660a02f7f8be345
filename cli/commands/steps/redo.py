from cli.commands.logs import Log, open_log
from cli.commands.stepping import adding_to
from cli.terminal import messages
from cli.terminal.board import say_standing
from cli.terminal.output import say


def redo(log: Log) -> None:
    """Restore what the last undo took back.

    \b
    Example:
      eventcore redo game.jsonl
    """
    with adding_to(open_log(log)) as match:
        done = messages.redo(match)
    say(done)
    say_standing(match.history, len(match.history.moves))
