from cli.commands import flags
from cli.commands.logs import open_log
from cli.commands.stepping import live_game, say_news
from cli.terminal import messages
from cli.terminal.output import say
from replays.live import ANYBODY


def redo(log: flags.Log) -> None:
    """Restore what the last undo took back.

    \b
    Example:
      eventcore redo game.jsonl
    """
    with live_game(open_log(log)) as live:
        say(messages.redone(live.history, live.redo(ANYBODY)))
        say_news(live)
