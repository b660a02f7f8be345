"""Puts one question to every game in some files and folders, on every core."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from time import monotonic
from typing import Final, Generic, TypeVar

from msgspec import Struct

from cli.catalogue import _
from cli.commands.logs import resolve_all, stored_game
from cli.terminal.output import progress
from eventcore import BadInput
from replays.files.address import Address, abandoned_line_in, find_logs
from replays.files.reader import StoredGame, decode, split_games
from replays.files.splitting import GameLines

R = TypeVar("R")

LINES_IN_A_BATCH: Final = 4_000
"""Enough that sending a batch to a worker costs little beside playing it."""

TIMEOUT: Final = 10
"""In seconds for 1,000 lines, which is hundreds of times what the built-in games need."""


class Question(Struct, Generic[R], frozen=True):
    """What to ask of each game, and the answers that stand in when that cannot be done."""

    ask: Callable[[StoredGame], R]
    if_unreadable: Callable[[Address, str], R]
    if_lost: Callable[[Address, str], R]
    """For a game whose rules hang, or kill their process."""


class _Game(Struct, frozen=True):
    address: Address
    source: GameLines | str
    """A text in place of the lines says why the file could not be read."""
    file: int
    """How many files come before this game's."""

    @property
    def lines(self) -> int:
        return 0 if isinstance(self.source, str) else len(self.source.lines)


def is_one_game(paths: Sequence[str]) -> bool:
    if len(paths) > 1:
        return False
    address = Address.parse(resolve_all([*paths])[0])
    if not address.path.is_file():  # It may be a pipe, which can be read only once.
        return not address.path.is_dir()
    return next(split_games(address))[0] == address


def ask_each(
    paths: Sequence[str], question: Question[R], jobs: int | None, timeout: float | None
) -> Iterator[R]:
    """The answers in the order of the logs. Whatever goes wrong with one costs only that one.

    With no `timeout`, they are played in this process, where nothing guards against the rules.
    """
    lines = [path for path in paths if abandoned_line_in(path)]
    places = resolve_all([path for path in paths if path not in lines])
    files = sum(1 for _address in find_logs(places))
    if not files and not lines:
        raise BadInput(_("there are no logs in {paths}", paths=", ".join(paths)))
    yield from (question.ask(stored_game(line, fold=False)) for line in lines)
    games, answer = _games(find_logs(places)), partial(_answer, question)
    if timeout is None:
        yield from map(answer, games)
        return
    from analytics.run.isolation import Lost, isolated
    from analytics.run.workers import cores

    def seconds_for(game: _Game) -> float:
        return timeout * max(1, math.ceil(game.lines / 1000))

    with progress(_("Reading logs"), files, has_thread=False) as update:
        shown = 0.0
        for game, result in isolated(answer, _batches(games), jobs or cores(), seconds_for):
            if isinstance(result, Lost):
                yield question.if_lost(game.address, why_lost(result.death))
            else:
                yield result
            if (now := monotonic()) > shown + 0.1:
                update(completed=game.file, refresh=True)
                shown = now


def why_lost(death: str | None) -> str:
    if death:
        return _("playing it killed the process ({how})", how=death)
    return _("playing it did not end in time; if the rules are only slow, raise --timeout")


def _games(addresses: Iterable[Address]) -> Iterator[_Game]:
    for file, address in enumerate(addresses):
        try:
            for numbered, source in split_games(address):
                yield _Game(numbered, source, file)
        except BadInput as error:
            yield _Game(address, str(error).removeprefix(f"{address.path}: "), file)


def _batches(games: Iterable[_Game]) -> Iterator[list[_Game]]:
    batch, size = list[_Game](), 0
    for game in games:
        batch.append(game)
        size += game.lines + 20  # Setting a game up costs about twenty moves.
        if size >= LINES_IN_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _answer(question: Question[R], game: _Game) -> R:
    if isinstance(game.source, str):
        return question.if_unreadable(game.address, game.source)
    try:
        return question.ask(decode(game.address, game.source, fold=False))
    except Exception as error:  # Its message could tell a secret.
        reason = _("checking it failed with {error}", error=type(error).__name__)
        return question.if_unreadable(game.address, reason)
