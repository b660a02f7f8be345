"""Choosing what to play: an unfinished game, or a new one."""

from collections.abc import Container
from contextlib import suppress
from itertools import islice
from textwrap import wrap

from rich.text import Text

from cli.catalogue import _
from cli.shared import choices
from cli.shared.recent import can_go_on, recent_games, summary
from cli.terminal.output import console, say, tell
from cli.terminal.playing import commands
from cli.terminal.playing.prompt import Prompt
from eventcore import BadInput
from eventcore.play.naming import local_name, registered_name
from eventcore.play.registry import GAMES
from eventcore.rules.notation import plain_words
from eventcore.safe_text import printable


def choose(prompt: Prompt) -> str | None:
    """A log or a game's name, or None if the player leaves."""
    offers = _offers(prompt.is_person)
    numbered = {str(number): offer for number, offer in enumerate(offers, 1)}
    label = _("Which one? ")
    if prompt.is_person:
        say(_("What shall we play?"), "bold")
        usual = choices.last_game() or next(iter(GAMES.names()), None)
        for number, offer in [*numbered.items()]:
            if offer == usual:
                numbered[""], label = offer, f"{label}[{number}] "
    for n, text in enumerate(offers.values(), 1):
        lines = wrap(text, max(20, console().width - 3)) if prompt.is_person else [text]
        say(Text.assemble((f"{n:>2} ", "bold cyan"), "\n   ".join(map(printable, lines))))
    while (typed := prompt.ask(label, GAMES.names())) is not None:
        typed = typed.strip().lower()
        if chosen := numbered.get(typed) or _game_meant(typed, offers):
            return chosen
        if commands.command_in(typed) == ("quit", ""):
            break
        advice = _("Type a number from 1 to {last}, or quit.", last=len(offers))
        if not prompt.is_person:
            raise BadInput(advice)
        tell(advice)
    return None


def _offers(is_for_a_person: bool) -> dict[str, str]:
    offers = {}
    unfinished = (each for each in islice(recent_games(), 50) if can_go_on(*each))
    for path, history in islice(unfinished, 6):
        when, name, players, moves, _result = summary(history)
        offers[str(path)] = _(
            "Go on with {game}: {players}, move {n}, {when}",
            game=local_name(type(history.game)) if is_for_a_person else name,
            players=players,
            n=moves,
            when=when,
        )
    for name in GAMES.names():
        with suppress(BadInput):
            offers[name] = _("New game of {title}", title=GAMES[name].title)
    return offers


def _game_meant(typed: str, offers: Container[str]) -> str | None:
    """The one game whose name, or else whose local name, starts with what was typed."""
    if not (start := " ".join(plain_words(typed))):
        return None
    games = [name for name in GAMES.names() if name in offers]
    named = (
        [name for name in games if name == registered_name(typed)]
        or [name for name in games if name.startswith(typed)]
        or [n for n in games if " ".join(plain_words(local_name(GAMES[n]))).startswith(start)]
    )
    return named[0] if len(named) == 1 else None
