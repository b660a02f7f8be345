"""Keeps a game's released logs working."""

import gzip
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from eventcore.errors import BadInput
from eventcore.log.history import History
from eventcore.log.lines import BadLine, ForeignLine, add_line, is_blank, read_header
from eventcore.play.setup import game_of
from eventcore.play.verify import first_divergence

READ_EVENTS = "If an event has changed, say in `read_older` how its old form reads."
READ_SET_UP = (
    "Give a new option or component a default, or define "
    "`@classmethod def read_older_set_up(cls, options, components)`."
)


def check_released_logs(folder: str | PathLike[str]) -> None:
    """Asserts that each log in a folder, at any depth, opens with today's game, and that where
    today's rules would not produce it, `rules_version` has gone up since it was written.
    """
    paths = sorted(path for end in ("*.jsonl", "*.jsonl.gz") for path in Path(folder).rglob(end))
    assert paths, f"there are no logs in {folder}"
    for path in paths:
        for history in _games_in(path):
            _check(path, history)


def _games_in(path: Path) -> Iterator[History]:
    history = None
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        for number, line in enumerate(file, 1):
            try:
                if b'{"_type":"header"' in line[:20] or not history:
                    yield from filter(None, [history])
                    header, written = read_header(line)
                    history = History(game_of(header), header, line=written)
                elif not is_blank(line):
                    add_line(history, line)
            except ForeignLine as error:
                raise AssertionError(f"{path}: line {number}: {error}. {READ_EVENTS}") from None
            except BadLine as error:
                raise AssertionError(f"{path}: line {number}: {error}. Restore the file.") from None
            except BadInput as error:
                raise AssertionError(f"{path}: line {number}: {error}. {READ_SET_UP}") from None
    assert history, f"{path} is empty. Restore the file."
    yield history


def _check(path: Path, history: History) -> None:
    try:
        state = history.state
    except BadInput as error:
        raise AssertionError(f"{path}: {error}. {READ_EVENTS}") from None
    assert history.declared or state.result == history.result, (
        f"{path}: its events no longer lead to its result. {READ_EVENTS}"
    )
    if not (divergence := first_divergence(history)):
        return
    version, today = divergence.before.rules, history.game.rules_version
    assert version < today, (
        f"{path}: {divergence}. If the rules were meant to change, set "
        f"`rules_version = {max(version, today + 1)}`. {READ_EVENTS} Never write the log again."
    )
