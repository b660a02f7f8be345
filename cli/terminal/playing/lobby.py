"""Choosing what to play: an unfinished game, or a new one."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from rich.text import Text

from cli import saved
from cli.catalogue import _
from cli.terminal.output import say, tell
from cli.terminal.playing import words
from cli.terminal.playing.prompt import Prompt
from eventcore import BadInput, History
from eventcore.play.registry import GAMES
from eventcore.present import narration
from eventcore.text import printable
from replays import read_log


def recent_games() -> Iterator[tuple[Path, History]]:
    """The games played here that can still be read, the latest first."""
    for path in saved.recent_logs():
        with suppress(BadInput):
            yield path, read_log(path)


def summary(history: History) -> tuple[str, str, str, int, str]:
    """When, which game, who, how many moves, and how it ended."""
    last = history.records[-1] if history.records else history.header
    return (
        time.strftime("%Y-%m-%d %H:%M", time.localtime(last.time // 1000)),
        history.header.game,
        ", ".join(history.names.values()),
        len(history.moves),
        narration.outcome(history, history.result) if history.result else _("unfinished"),
    )


def choose(prompt: Prompt) -> str | None:
    """A log or a game's name, or None if the player leaves."""
    offers = {}
    unfinished = (each for each in islice(recent_games(), 50) if not each[1].result)
    for path, history in islice(unfinished, 6):
        when, game, players, moves, _result = summary(history)
        offers[str(path)] = _(
            "Go on with {game}: {players}, move {n}, {when}",
            game=game,
            players=players,
            n=moves,
            when=when,
        )
    for name in GAMES.names():
        with suppress(BadInput):
            offers[name] = _("New game of {title}", title=GAMES[name].title)
    numbered = {str(number): offer for number, offer in enumerate(offers, 1)}
    for number, offer in numbered.items():
        say(Text.assemble((f"{number:>2} ", "bold cyan"), printable(offers[offer])))
    while (typed := prompt.ask(_("Which one? "), GAMES.names())) is not None:
        typed = typed.strip().lower()
        named = [name for name in GAMES.names() if typed and name.startswith(typed)]
        if typed in numbered or len(named) == 1:
            return numbered.get(typed) or named[0]
        if words.command_in(typed) == ("quit", ""):
            break
        advice = _("Type a number from 1 to {last}, or quit.", last=len(numbered))
        if not prompt.is_person:
            raise BadInput(advice)
        tell(advice)
    return None
