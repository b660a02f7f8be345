from cli import messages
from cli.board import say_standing
from cli.logs import Log, open_log
from cli.output import say
from cli.stepping import adding_to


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
