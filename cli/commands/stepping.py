"""Adding to a log from the command line, one call at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import typer
from rich.text import Text

from cli.commands.logs import blaming_the_log
from cli.shared import messages
from cli.terminal.board import news_line, standing_lines
from cli.terminal.output import complain, say
from eventcore import Crashed
from eventcore.log.records import Record
from eventcore.log.sides import as_seen_in, side_of
from eventcore.present.narration import is_untold
from replays import LogFile
from replays.live import LiveGame


@contextmanager
def live_game(file: LogFile) -> Iterator[LiveGame]:
    """Opens the game. A crash in the block is saved in the log before it is reported."""
    with LiveGame(file) as live:
        try:
            with blaming_the_log(live.history, live.path):
                yield live
        except Crashed as crashed:
            complain(messages.crash(crashed.for_players_of(live.history), live.path))
            raise typer.Exit(1) from crashed


def say_news(live: LiveGame, news: Sequence[Record] = (), seat: int | None = None) -> None:
    """Tells some records, and where the game now stands, as `seat` or a spectator sees them."""

    def lines() -> list[Text]:
        seen = side_of(live.history, seat)
        told = [
            news_line(seen, record)
            for record in as_seen_in(seen, live.history, news)
            if not is_untold(seen, record)
        ]
        return [*told, *standing_lines(seen, len(seen.moves))]

    for line in live.render(lines):
        say(line)
