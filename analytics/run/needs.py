"""What a game needs of the machine that plays it, so that no bot is blamed for the machine."""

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
from eventcore.language import Phrase
from eventcore.play.players import Entrant
from eventcore.play.registry import BOTS, GAMES

_INNER_WORD: Final = re.compile(r"""[^\s=,;&|<>'"]+""")
"""Finds the file in `--book=FILE` and in `sh -c 'python FILE'`."""
_FILE_NAME: Final = re.compile(r"\w[\w-]*\.[a-z]{1,4}|[\w.-]*(/[\w.-]+)+")


class Unfit(Exception):
    """What is wrong with a machine. Whoever shows it fills in the `{machine}` of its text."""

    def __init__(self, why: Phrase) -> None:
        super().__init__(why.text, why.values)


class Rules(Struct, frozen=True):
    game: str
    version: int

    def check(self) -> None:
        if (own := GAMES[self.game].rules_version) != self.version:
            raise Unfit(
                _.later(
                    "{machine} has version {own} of the rules of {game}, not {version}",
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
                _.later(
                    "{machine} has version {own} of the bot {bot}, not {version}",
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
                _.later(
                    "{machine} cannot run {player}'s program {name}",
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
                _.later(
                    "{machine} lacks {player}'s file {name}",
                    player=self.player,
                    name=_located(self.name),
                )
            )


Need = Rules | PlugInBot | Program | File


def needs_of(fixture: Fixture) -> Iterator[Need]:
    """Judged on the machine that starts the run."""
    if fixture.header.get("installed", True):
        yield Rules(fixture.game, GAMES[fixture.game].rules_version)
    for entrant in fixture.entrants:
        player = entrant.player
        if player.bot and (version := _package_version(player.bot)):
            yield PlugInBot(player.bot, version)
        elif entrant.command:
            yield from _command_needs(player.name, entrant.command)


def check(needs: Iterable[Need]) -> None:
    for need in needs:
        try:
            need.check()
        except BadInput as error:
            raise Unfit(_.later("{machine} cannot play: {error}", error=str(error))) from None


def run_checked(
    needs: Iterable[Need], function: Callable[[Any], Any], task: Any
) -> tuple[Any, list[FalseStart]]:
    """The task's result, and the forfeits in it that want a second opinion."""
    check(needs)
    doubts: list[FalseStart] = []
    token = false_starts.set(doubts)
    try:
        result = function(task)
    finally:
        false_starts.reset(token)
    for doubt in doubts:
        check(_likely_files(doubt.entrant))
    return result, doubts


# Once, so that a file which a bot writes during the run does not become a need.
@cache
def _command_needs(player: str, command: str) -> list[Need]:
    program, *words = shell.split(command)
    names = dict.fromkeys([*words, *_INNER_WORD.findall(" ".join(words))])
    # Unlike Path's, this test takes a word that is too long for a name.
    files = [File(player, name) for name in names if os.path.isfile(name)]  # noqa: PTH113
    return [Program(player, program), *files]


def _likely_files(entrant: Entrant) -> Iterator[File]:
    """A bot may be installed on workers alone, and then only their look tells files from words."""
    for before, word in pairwise(shell.split(entrant.command or "")):
        if before != "-m" and _FILE_NAME.fullmatch(word):
            yield File(entrant.player.name, word)


def _located(name: str) -> str:
    if Path(name).is_absolute():
        return f"'{name}'"
    return _("'{name}' (it works in {folder})", name=name, folder=Path.cwd())


@cache
def _package_version(bot: str) -> str | None:
    """None for a built-in bot. Raises `BadInput` for one that is missing or broken."""
    points = entry_points(group="eventcore.bots", name=BOTS[bot].name)
    return next((point.dist.version for point in points if point.dist), None)
