from cli.commands import flags
from cli.commands.logs import seen_game
from cli.terminal.board import board_to_read, standing_lines
from cli.terminal.output import say, say_json
from eventcore.present.views import position


def show(
    log: flags.Log,
    at: flags.At = None,
    json: flags.Json = False,
    seat: flags.Seat = None,
    everything: flags.All = False,
) -> None:
    """Show a position, and who can play what.

    \b
    Example:
      eventcore show game.jsonl --at 20
    """
    with seen_game(log, seat, everything) as history:
        n = len(history.moves) if at is None else at
        if json:
            say_json(position(history, n))
        else:
            for line in (board_to_read(history, n), *standing_lines(history, n)):
                say(line)
