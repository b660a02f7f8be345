import sys
from typing import Annotated

import typer
from typer import Option

from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import seen_game
from cli.shared.messages import resume_command, trying
from cli.terminal.output import progress, say, say_json, tell
from cli.terminal.reviews import say_position, say_review
from eventcore import BadInput, History
from eventcore.coach import review as reviewing
from eventcore.coach.review import Mistake, Review
from eventcore.log.sides import require_whole


def review(
    log: flags.Log,
    iterations: Annotated[
        int | None,
        Option(
            "--iterations",
            metavar="N",
            min=1,
            max=100_000,
            help="How hard to think about each move.",
        ),
    ] = None,
    seed: Annotated[
        int, Option("--seed", metavar="N", help="Another seed gives a second opinion.")
    ] = 0,
    json: flags.Json = False,
    everything: flags.All = False,
) -> None:
    """Estimate where a game was won and lost.

    At a terminal, you can then look at each costly decision, and try the better move.

    \b
    Example:
      eventcore review last
    """
    with seen_game(log, None, everything) as history:
        found = reviewed(history, iterations, seed)
        if json:
            say_json(found)
            return
        say_review(history, found)
    is_asked = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and found.mistakes
    if is_asked and history.header.side is None and (chosen := _chosen(history, found.mistakes)):
        raise typer.Exit(_try_better_move(history, chosen))


def reviewed(history: History, iterations: int | None = None, seed: int = 0) -> Review:
    if history.game.has_secrets and history.header.id:
        require_whole(history)  # A side with an id is a shared log, which no --all makes whole.
    with progress(_("Reviewing"), len(history.moves)) as update:
        return reviewing.review(history, iterations, seed, lambda n: update(completed=n))


def _chosen(history: History, mistakes: list[Mistake]) -> Mistake | None:
    """Shows the decisions whose numbers are pressed, until the player wants to try one."""
    by_key, shown = {str(n): each for n, each in enumerate(mistakes, 1)}, None
    key = _key(_("Press a decision's number to see it on the board, or any other key to leave."))
    while key in by_key:
        say_position(history, shown := by_key[key])
        key = _key(_("Press Enter to try the better move, another number, or any key to leave."))
    return shown if key in ("\r", "\n") else None


def _key(question: str) -> str:
    say()
    tell(question, "bold")
    try:
        return typer.getchar()
    except EOFError:
        return ""


def _try_better_move(history: History, mistake: Mistake) -> int:
    from cli.commands.starting import begin
    from cli.terminal.playing.prompt import open_prompt
    from cli.terminal.playing.sitting import play_at
    from cli.terminal.playing.tables.local import USUAL_PACE, LocalTable
    from replays.debug.fork import fork_to_try

    live = begin(fork_to_try(history, mistake.n, mistake.better))
    try:
        live.prepare_to_play()
    except BadInput:  # An external bot needs its command, which only `play` can be given.
        tell(_("To go on: {command}", command=resume_command(live.path)))
        raise
    live.is_held = True  # Or bots would play on before the move had been seen.
    table = LocalTable(live, USUAL_PACE, is_person=True)
    return play_at(table, open_prompt(), trying(history, live.history, mistake.n))
