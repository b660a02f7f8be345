from contextlib import suppress
from pathlib import Path
from typing import Any

from cli import saved
from cli.catalogue import _
from cli.commands import flags, setup
from cli.commands.logs import stored_game
from cli.shared.messages import changed, rejudged, resume_command
from cli.terminal.output import say, warn
from eventcore import SPECTATOR, History, shell
from eventcore.log.history import Inconsistent
from eventcore.log.records import DeclaredResult
from eventcore.log.sides import Numbering, side_of
from eventcore.play.players import parse_entrants, parse_pairs
from replays import write_log
from replays.debug import fork as forking


def fork(
    log: flags.Log,
    new: flags.New,
    at: flags.At = None,
    players: setup.Players = None,
    seed: setup.Seed = None,
    *,
    settings: setup.GameSettings,
    chance: setup.Chance = None,
    undo: setup.Undo = None,
    tags: setup.Tags = None,
) -> None:
    """Start a new log from any move of an old one.

    Whatever you do not set stays as it was, including the seed. Without --at, every move that
    passes `verify` is kept. If you change the components or options, the same moves are played
    again for as long as they are legal.

    \b
    Examples:
      eventcore fork game.jsonl right-box.jsonl --set clouds=6
      eventcore fork game.jsonl what-if.jsonl --at 40 -p Ana -p bot:mcts
    """
    stored = stored_game(log, fold=False)
    history = stored.sound or stored.history
    if stored.damage:
        warn(
            _(
                "{log}: {damage}; only what comes before it can be forked",
                log=stored.address,
                damage=stored.damage,
            )
        )
    given = {"seed": seed, "chance": chance, "undo": undo}
    header: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    header["tags"] = history.header.tags | parse_pairs(tags or [], _.later("tag"))
    seated = [entrant.player for entrant in parse_entrants(players or [])]
    is_whole = at in (None, len(history.moves))
    if settings != setup.GameSettings():
        game = settings.applied_to(history.game)
        wanted = len(history.moves) if at is None else at
        forked, obstacle = forking.fork_under(game, history, wanted, seated, **header)
        if obstacle:
            warn(f"{stored.address}: {obstacle.explain(history)}")
        _say_what_differs(history, forked)
    else:
        if at is None:
            at, divergence = forking.sound_moves(history)
            if divergence:
                warn(f"{stored.address}: {divergence.for_players_of(history)}")
        forked = forking.fork(history, at, seated, **header)
    write_log(new, forked)
    saved.remember(new)
    say(
        _(
            "{new} starts after move {moves} of {log}. To go on: {command}",
            new=new,
            moves=len(forked.moves),
            log=log,
            command=resume_command(new),
        )
    )
    if history.declared and is_whole:
        command = _result_command(new, history.declared, history.game.cooperative)
        warn(
            _("The declared result was not copied. To record it again: {command}", command=command)
        )


def _say_what_differs(original: History, forked: History) -> None:
    n = len(forked.moves)
    # Stored events that no longer fit lead to no position to compare with.
    with suppress(Inconsistent):
        for line in rejudged(original, range(1, n + 1)):
            warn(line)
        n = Numbering.of(original, SPECTATOR).on_side(n)
        if changes := changed(side_of(original, SPECTATOR), side_of(forked, SPECTATOR), n):
            say(_("The position after move {n} differs from the original's:", n=n))
        for line in changes:
            say(line)


def _result_command(log: Path, declared: DeclaredResult, is_cooperative: bool) -> str:
    giving_up = {"resignation": "resign", "forfeit": "forfeit", "no-show": "no-show"}
    winners = "win:" + ",".join(map(str, declared.winners))
    words = [winners if declared.kind == "win" and not is_cooperative else declared.kind]
    if declared.seat and declared.cause in giving_up:
        words = [f"{giving_up[declared.cause]}:{declared.seat}"]
    else:
        if declared.scores:
            scores = (
                f"{seat}={score}"
                for seat, score in enumerate(declared.scores, 1)
                if seat != declared.seat
            )
            words = [",".join(scores), "--winner", *words]
        if declared.seat:
            words[0] += f" no-show:{declared.seat}"
    reason = ["--reason", declared.reason] if declared.reason else []
    return shell.join(["eventcore", "result", str(log), *words, *reason])
