"""Opens the logs that a command names, and warns of anything that is wrong with them."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from cli import saved
from cli.catalogue import _
from cli.terminal.output import warn
from eventcore import BadInput, EventcoreError, History
from eventcore.log.abandoned import as_it_was
from eventcore.log.sides import side_of
from replays import DamagedLog, LogFile
from replays.files.address import Address, abandoned_line_in
from replays.files.reader import StoredGame, read_game


def resolve_all(paths: list[str]) -> list[str]:
    return [saved.resolve(path) for path in paths]


def stored_game(log: str, *, fold: bool = True) -> StoredGame:
    """Reads a game up to any damage. `LOG@2` is the game along its second abandoned line."""
    found = abandoned_line_in(log)
    stored = read_game(Address.parse(saved.resolve(found[0] if found else log)), fold=fold)
    if found and stored.sound:
        stored.sound = as_it_was(stored.sound, found[1])
    if stored.torn and stored.sound:
        _warn_of_torn_line(stored.address)
    return stored


@contextmanager
def seen_game(log: str, seat: int | None = None, everything: bool = False) -> Iterator[History]:
    """The game as a seat, a spectator or somebody who asks for everything may see it."""
    if seat is not None and everything:
        raise BadInput(_("choose one of --seat and --all"))
    stored = stored_game(log)
    with suggesting_repair():
        history = stored.history
    with blaming_the_log(history, stored.address):
        yield side_of(history, seat, everything=everything)


def open_log(log: str) -> LogFile:
    """The log, ready to be added to."""
    with suggesting_repair():
        file = saved.open_to_play(saved.resolve(log), warn)
    if file.is_torn:
        _warn_of_torn_line(file.path)
    saved.remember(file.path)
    return file


@contextmanager
def blaming_the_log(history: History, log: object) -> Iterator[None]:
    """If showing a game fails and its log does not verify, this blames the log, not a bug."""
    try:
        yield
    except (EventcoreError, OSError, typer.Exit):
        raise
    except Exception:
        from eventcore.play.verify import first_divergence

        if divergence := first_divergence(history):
            why = divergence.for_players_of(history)
            raise BadInput(
                _("{log} cannot be shown, and does not verify: {why}", log=log, why=why)
            ) from None
        raise


def _warn_of_torn_line(log: object) -> None:
    warn(_("{log}: its last line or amendment was cut short; the rest is whole", log=log))


@contextmanager
def suggesting_repair(*then: str, otherwise: str = "") -> Iterator[None]:
    try:
        yield
    except DamagedLog as error:
        damage = error.damage
        if damage.needs_update:
            raise
        if otherwise and not error.has_sound_part:
            raise BadInput(f"{error}. {otherwise}") from None
        if error.has_sound_part or not damage.foreign:
            advice = _(
                "`eventcore repair` copies what it can recover to a new log, even out of a mail "
                "or a chat"
            )
            raise BadInput(". ".join([str(error), advice, *then])) from None
        raise
