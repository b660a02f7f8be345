import os
from collections import Counter
from statistics import fmean
from typing import Annotated

import typer
from typer import Option

from analytics.run import simulation
from analytics.run.fixtures import Fixture
from analytics.run.sweep import MAX_SET_UPS, sweep
from analytics.run.workers import workers
from cli.catalogue import _
from cli.commands import flags, setup
from cli.terminal.output import if_interrupted, progress, say, say_table, tell
from eventcore import BadInput, shell
from eventcore.play.players import parse_pairs
from eventcore.translation import figure


def simulate(
    game: setup.GameName,
    folder: flags.Folder,
    games: flags.Games = 100,
    players: setup.Players = None,
    seed: setup.Seed = None,
    *,
    settings: setup.GameSettings,
    vary: Annotated[
        list[str] | None,
        Option(
            "--vary",
            metavar="KEY=A,B,C",
            help="Play each value of a component or option on the same seeds. "
            f"Repeat it for a grid of up to {MAX_SET_UPS} set-ups.",
        ),
    ] = None,
    chance: setup.Chance = None,
    undo: setup.Undo = None,
    tags: setup.Tags = None,
    gzip: Annotated[bool, Option("--gzip", help="Compress the logs with gzip.")] = False,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
) -> None:
    """Play many games between bots, by default greedy ones.

    If you run it again with the same seed, it plays only the games that are not in the folder yet.
    With --vary, --games is the number for each set-up.

    \b
    Example:
      eventcore simulate gardens sims --games 2000 -p bot:greedy -p bot:random --seed 1
      eventcore simulate gardens sweep --vary clouds=6,7,8 --seed 1
    """
    if chance == "manual":
        raise BadInput(
            _(
                "--chance manual needs a person to type the draws, so it cannot be used with "
                "simulate"
            )
        )
    rules, entrants = settings.game_and_players(game, players)
    varied = parse_pairs(map(_lower_key, vary or []), "--vary")
    given = [*(settings.options or []), *(settings.changes or [])]
    fixed = parse_pairs(map(_lower_key, given), _("the key"))
    for key in varied.keys() & fixed:
        raise BadInput(
            _("{key} is both varied and given one value; leave one of them out", key=key)
        )
    set_ups = sweep(rules, varied)
    if seed is None:
        seed = os.urandom(4).hex()
        tell(_("Playing with --seed {seed}", seed=seed))
    labels = parse_pairs(tags or [], _("tag"))
    fixtures = {
        name: Fixture.of(each, entrants, seed=seed, undo=undo or "free", tags=labels)
        for name, each in set_ups.items()
    }
    for fixture in fixtures.values():
        fixture.match()  # Whatever is wrong with a set-up is said before any worker starts.
    stopped = _(
        "Stopped. The games so far are saved; run it again with --seed {seed} to go on.",
        seed=shell.quote(seed),
    )
    with (
        if_interrupted(stopped),
        workers(jobs, scheduler) as pool,
        progress(_("Playing"), games * len(fixtures)) as update,
    ):
        done = {
            name: simulation.simulate(
                fixture, games, folder, pool, is_packed=gzip, progress=lambda n: update(advance=n)
            )
            for name, fixture in fixtures.items()
        }
    endings = sum((each.endings for each in done.values()), Counter[str]())
    played, skipped = endings.total(), sum(each.skipped for each in done.values())
    said = _.plural(
        "Played {n} game into {folder}.",
        "Played {n:,} games into {folder}.",
        played,
        folder=folder,
    )
    if skipped:
        said += " " + _.plural("{n} was there already.", "{n:,} were there already.", skipped)
    say(said, "bold")
    if played and varied:
        _say_each(done, sorted(endings))
    elif played:
        rows = [
            (ending, figure(n), figure(n / played, ".1%")) for ending, n in sorted(endings.items())
        ]
        say_table([_("Ending"), _("Games"), _("Share")], rows)
        if scores := [score for each in done.values() for score in each.scores]:
            say(_("Mean score: {score}", score=_mean(scores)))
    has_failed = str(simulation.UNFINISHED) in endings
    command = f"eventcore {'verify' if has_failed else 'stats'} {shell.quote(folder)}"
    tell(_("Next: {command}", command=command))
    raise typer.Exit(1 if has_failed else 0)


def _lower_key(pair: str) -> str:
    key, equals, value = pair.partition("=")
    return key.lower() + equals + value


def _say_each(done: dict[str, simulation.Simulation], endings: list[str]) -> None:
    rows, has_scores = [], any(each.scores for each in done.values())
    for name, each in done.items():
        played = each.endings.total()
        shares = [
            figure(each.endings[ending] / played, ".1%") if played else "-" for ending in endings
        ]
        rows.append([name, figure(played), *shares, *[_mean(each.scores)] * has_scores])
    say_table([_("Set-up"), _("Played"), *endings, *[_("Mean score")] * has_scores], rows)


def _mean(scores: list[int]) -> str:
    return figure(fmean(scores), ".2f") if scores else "-"
