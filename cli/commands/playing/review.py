from typing import Annotated

from rich.text import Text
from typer import Option

from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import seen_game
from cli.terminal.output import progress, say, say_json, say_table, say_wrapped
from cli.terminal.preferences import ascii_only
from eventcore import History
from eventcore.coach import commentary
from eventcore.coach import review as reviewing
from eventcore.coach.review import ITERATIONS, Review
from eventcore.log.sides import require_whole
from eventcore.present import narration
from eventcore.present.canvas import shorten


def review(
    log: flags.Log,
    iterations: Annotated[
        int, Option("--iterations", min=1, max=100_000, help="How hard to think about each move.")
    ] = ITERATIONS,
    json: flags.Json = False,
    everything: flags.All = False,
) -> None:
    """Estimate where a game was won and lost.

    \b
    Example:
      eventcore review last
    """
    with seen_game(log, None, everything) as history:
        found = reviewed(history, iterations)
        if json:
            say_json(found)
        else:
            _say_review(history, found)


def _say_review(history: History, found: Review) -> None:
    _say_chances(history, found)
    say()
    say(_("Costliest decisions"), "bold")
    for line in commentary.mistakes(history, found):
        say_wrapped(line)
    say()
    say(_("Where each player's swing came from, in points"), "bold")
    columns, rows = commentary.swings(history, found)
    say_table(columns, rows)
    say()
    say_wrapped(commentary.caveat(history, found), "dim")


def reviewed(history: History, iterations: int = ITERATIONS) -> Review:
    if history.game.has_secrets and history.header.id:
        require_whole(history)  # A side with an id is a shared log, which no --all makes whole.
    with progress(_("Reviewing"), len(history.moves)) as update:
        return reviewing.review(history, iterations, lambda: update(advance=1))


def _say_chances(history: History, found: Review) -> None:
    """A row for each move that changed the chances, which a forced one never does."""
    block, width = "#" if ascii_only.get() else "█", 24 // len(history.names)

    def bars(n: int) -> list[Text]:
        return [
            Text.assemble(f"{chance:4.0%} ", (block * round(chance * width), "cyan"))
            for chance in found.chances[n]
        ]

    rows: list[list[object]] = [[0, "", *bars(0)]]
    shown = [[round(100 * chance) for chance in each] for each in found.chances]
    for move in history.moves:
        if shown[move.n] != shown[move.n - 1]:
            who = shorten(narration.mover(history, move), 10)
            text = f"{who}: {narration.move_text(history, move)}"
            rows.append([move.n, shorten(text, 30), *bars(move.n)])
    say(_("Estimated chances of winning"), "bold")
    names = [shorten(name, 5 + width) for name in history.names.values()]
    say_table(["", _("Move"), *names], rows, left=range(1, 2 + len(names)))
