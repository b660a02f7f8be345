"""What a machine must have to play a game, so that no bot forfeits for the machine's fault."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.metadata import entry_points
from itertools import pairwise
from pathlib import Path
from typing import Any, Final

from msgspec import Struct

from analytics.catalogue import _
from analytics.run.fixtures import FalseStart, Fixture, false_starts
from eventcore import BadInput, shell
from eventcore.play.players import Entrant
from eventcore.play.registry import BOTS, GAMES

_INNER_WORD: Final = re.compile(r"""[^\s=,;&|<>'"]+""")
"""Finds the file in `--book=FILE` and in `sh -c 'python FILE'`."""
_FILE_NAME: Final = re.compile(r"\w[\w-]*\.[a-z]{1,4}|[\w.-]*(/[\w.-]+)+")


class Unfit(Exception):
    """A machine does not meet a requirement. The message is a clause about that machine."""


class Rules(Struct, frozen=True):
    game: str
    version: int

    def check(self) -> None:
        if (own := GAMES[self.game].rules_version) != self.version:
            raise Unfit(
                _(
                    "it has version {own} of the rules of {game}, not {version}",
                    own=own,
                    game=self.game,
                    version=self.version,
                )
            )


class PlugInBot(Struct, frozen=True):
    bot: str
    version: str | None

    def check(self) -> None:
        if (own := _package_version(self.bot)) != self.version:
            raise Unfit(
                _(
                    "it has version {own} of the bot {bot}, not {version}",
                    own=own,
                    bot=self.bot,
                    version=self.version,
                )
            )


class Program(Struct, frozen=True):
    player: str
    name: str

    def check(self) -> None:
        if not shutil.which(self.name):
            raise Unfit(
                _(
                    "it cannot run {player}'s program {name}",
                    player=self.player,
                    name=_located(self.name),
                )
            )


class File(Struct, frozen=True):
    player: str
    name: str

    def check(self) -> None:
        if not os.access(self.name, os.R_OK):
            raise Unfit(
                _(
                    "it lacks {player}'s file {name}",
                    player=self.player,
                    name=_located(self.name),
                )
            )


Requirement = Rules | PlugInBot | Program | File


def requirements_of(fixture: Fixture) -> Iterator[Requirement]:
    """They are worked out on the machine that starts the run, and checked on the workers."""
    if fixture.header.get("installed", True):
        yield Rules(fixture.game, GAMES[fixture.game].rules_version)
    for entrant in fixture.entrants:
        player = entrant.player
        if player.bot and (version := _package_version(player.bot)):
            yield PlugInBot(player.bot, version)
        elif entrant.command:
            yield from _of_command(player.name, entrant.command)


def check(requirements: Iterable[Requirement]) -> None:
    for requirement in requirements:
        try:
            requirement.check()
        except BadInput as error:
            raise Unfit(str(error)) from None


def run_checked(
    requirements: Iterable[Requirement], function: Callable[[Any], Any], task: Any
) -> tuple[Any, list[FalseStart]]:
    """Gives the task's result, and the forfeits in it that may be this machine's fault."""
    check(requirements)
    doubts: list[FalseStart] = []
    token = false_starts.set(doubts)
    try:
        result = function(task)
    finally:
        false_starts.reset(token)
    for doubt in doubts:
        check(_likely_files(doubt.entrant))
    return result, doubts


# Cached, so that a file which a bot writes during the run does not become a requirement.
@cache
def _of_command(player: str, command: str) -> list[Requirement]:
    program, *words = shell.split(command)
    names = dict.fromkeys([*words, *_INNER_WORD.findall(" ".join(words))])
    # Unlike Path's, this test takes a word that is too long for a name.
    files = [File(player, name) for name in names if os.path.isfile(name)]  # noqa: PTH113
    return [Program(player, program), *files]


def _likely_files(entrant: Entrant) -> Iterator[File]:
    """The words of a bot's command that look like files, for a bot that only the workers have."""
    for before, word in pairwise(shell.split(entrant.command or "")):
        if before != "-m" and _FILE_NAME.fullmatch(word):
            yield File(entrant.player.name, word)


def _located(name: str) -> str:
    if Path(name).is_absolute():
        return f"'{name}'"
    return _("'{name}' (its working folder is {folder})", name=name, folder=Path.cwd())


@cache
def _package_version(bot: str) -> str | None:
    """None for a built-in bot. Raises `BadInput` for one that is missing or broken."""
    points = entry_points(group="eventcore.bots", name=BOTS[bot].name)
    return next((point.dist.version for point in points if point.dist), None)
