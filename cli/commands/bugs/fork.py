from cli import saved
from cli.commands import flags, setup
from cli.commands.logs import stored_game
from cli.terminal.messages import resume_command
from cli.terminal.output import say, warn
from eventcore.play.players import parse_entrants, parse_pairs
from replays import write_log
from replays.debug import fork as forking


def fork(
    log: flags.Log,
    new: flags.New,
    at: flags.At = None,
    players: setup.Players = None,
    seed: setup.Seed = None,
    chance: setup.Chance = None,
    undo: setup.Undo = None,
    tags: setup.Tags = None,
) -> None:
    """Start a new log from any move of an old one.

    What is not given stays as it was, the seed included. Without --at, all sound moves are kept.

    \b
    Example:
      eventcore fork game.jsonl what-if.jsonl --at 40 -p Ana -p bot:mcts
    """
    stored = stored_game(log, fold=False)
    history = stored.sound or stored.history
    if stored.damage:
        warn(f"{stored.address}: {stored.damage}; only what comes before it can be forked")
    if at is None:
        at, divergence = forking.sound_moves(history)
        if divergence:
            warn(f"{stored.address}: {divergence}")
    given = {"seed": seed, "chance": chance, "undo": undo}
    forked = forking.fork(
        history,
        at,
        [entrant.player for entrant in parse_entrants(players or [])],
        tags=history.header.tags | parse_pairs(tags or [], "tag"),
        **{name: value for name, value in given.items() if value is not None},
    )
    write_log(new, forked)
    saved.remember(new)
    say(f"{new} starts after move {at} of {stored.address}. To go on: {resume_command(new)}")
