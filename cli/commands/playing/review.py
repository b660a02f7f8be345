import sys
from typing import Annotated

import typer
from typer import Option

from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import seen_game
from cli.terminal.messages import resume_command, trying
from cli.terminal.output import progress, say, say_json, tell
from cli.terminal.reviews import Chart, say_findings
from eventcore import BadInput, History
from eventcore.coach import review as reviewing
from eventcore.coach.review import Mistake, Review
from eventcore.log.sides import require_whole
from eventcore.rules.rules import has_secrets


def review(
    log: flags.Log,
    iterations: Annotated[
        int | None,
        Option("--iterations", min=1, max=100_000, help="How hard to think about each move."),
    ] = None,
    seed: Annotated[int, Option("--seed", help="Another seed gives a second opinion.")] = 0,
    json: flags.Json = False,
    everything: flags.All = False,
) -> None:
    """Estimate where a game was won and lost.

    At a terminal, one key then tries the better move in a copy of the game.

    \b
    Example:
      eventcore review last
    """
    with seen_game(log, None, everything) as history:
        if json:
            say_json(reviewed(history, iterations, seed))
            return
        _require_reviewable(history)
        found = reviewing.review(history, iterations, seed, Chart(history).add)
        may_try = (
            sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and history.header.side is None
        )
        say_findings(history, found)
    if may_try and found.mistakes and (mistake := _chosen(found.mistakes)):
        raise typer.Exit(_try_better_move(history, mistake))


def reviewed(history: History, iterations: int | None = None, seed: int = 0) -> Review:
    _require_reviewable(history)
    with progress(_("Reviewing"), len(history.moves)) as update:
        return reviewing.review(history, iterations, seed, lambda n, _chances: update(completed=n))


def _require_reviewable(history: History) -> None:
    if has_secrets(history.game) and history.header.id:
        require_whole(history)  # A side with an id is a shared log, which no --all makes whole.


def _chosen(mistakes: list[Mistake]) -> Mistake | None:
    say()
    tell(_("Press a decision's number to try the better move, or any other key to leave."), "bold")
    try:
        return {str(n): each for n, each in enumerate(mistakes, 1)}.get(typer.getchar())
    except EOFError:
        return None


def _try_better_move(history: History, mistake: Mistake) -> int:
    from cli.commands.starting import begin
    from cli.terminal.playing.loop import USUAL_PACE, PromptLoop
    from cli.terminal.playing.prompt import open_prompt
    from replays.debug.fork import fork_to_try

    live = begin(fork_to_try(history, mistake.n, mistake.better))
    try:
        live.prepare_to_play()
    except BadInput:  # An external bot needs its command, which only `play` can be given.
        tell(_("To go on: {command}", command=resume_command(live.path)))
        raise
    live.is_held = True  # Or bots would play on before the move had been seen.
    loop = PromptLoop(live, open_prompt(), USUAL_PACE)
    return loop.run(trying(history, live.history, mistake.n))
