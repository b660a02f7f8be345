import os
import shlex
from typing import Annotated

import typer
from typer import Option

from analytics.run import simulation
from analytics.run.fixtures import Fixture
from analytics.run.workers import workers
from cli.commands import flags, setup
from cli.terminal.output import progress, say, say_table, tell
from eventcore import BadInput
from eventcore.play.players import parse_pairs


def simulate(
    game: setup.GameName,
    folder: flags.Folder,
    games: flags.Games = 100,
    players: setup.Players = None,
    seed: setup.Seed = None,
    options: setup.Options = None,
    components: setup.Components = None,
    chance: setup.Chance = None,
    undo: setup.Undo = None,
    tags: setup.Tags = None,
    gzip: Annotated[bool, Option("--gzip", help="Pack the logs.")] = False,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
) -> None:
    """Play many games between bots, by default greedy ones.

    Run again with the same seed, it plays only the games that the folder lacks.

    \b
    Example:
      eventcore simulate gardens sims --games 2000 -p bot:greedy -p bot:random --seed 1
    """
    if chance == "manual":
        raise BadInput("nobody is there to type manual draws")
    rules, entrants = setup.table_for(game, players, options, components)
    if seed is None:
        seed = os.urandom(4).hex()
        tell(f"Playing with --seed {seed}")
    labels = parse_pairs(tags or [], "tag")
    fixture = Fixture.of(rules, entrants, seed=seed, undo=undo or "free", tags=labels)
    fixture.match()  # Whatever is wrong with the set-up is said before any worker starts.
    with workers(jobs, scheduler) as pool, progress("Playing", games) as update:
        done = simulation.simulate(
            fixture, games, folder, pool, is_packed=gzip, progress=lambda n: update(advance=n)
        )
    played = done.endings.total()
    skipped = f" {done.skipped:,} were there already." if done.skipped else ""
    say(f"Played {played:,} games into {folder}.{skipped}", "bold")
    if played:
        rows = [
            (ending, f"{n:,}", f"{n / played:.1%}") for ending, n in sorted(done.endings.items())
        ]
        say_table(["Ending", "Games", "Share"], rows)
    has_failed = simulation.UNFINISHED in done.endings
    tell(f"Next: eventcore {'verify' if has_failed else 'stats'} {shlex.quote(str(folder))}")
    raise typer.Exit(1 if has_failed else 0)
