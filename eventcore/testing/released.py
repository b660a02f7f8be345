"""Keeps a game's released logs working."""

import gzip
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from eventcore.errors import BadInput
from eventcore.log.history import History
from eventcore.log.lines import BadLine, ForeignLine, add_line, is_blank, read_header
from eventcore.log.records import MoveRecord
from eventcore.log.renamed import explains
from eventcore.play.setup import game_of
from eventcore.play.verify import first_divergence

READ_EVENTS = "If an event has changed, say in `read_older` how its old form reads."
READ_MOVES = (
    "If a move or an outcome was renamed, raise `rules_version`, and say in "
    "`older_text(self, move, rules)` how it used to be written."
)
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
    assert history.declared or state.result == history.result_by_rules, (
        f"{path}: its events no longer lead to its result. {READ_EVENTS}"
    )
    for move in history.moves:
        assert move.move in history.game.moves_by_text or _is_dropped(history, move), (
            f"{path}: the game has no move '{move.move}', which is move {move.n}. {READ_MOVES}"
        )
    if not (divergence := first_divergence(history)):
        return
    version, today = divergence.before.rules, history.game.rules_version
    assert version < today, (
        f"{path}: {divergence}. If the rules were meant to change, set "
        f"`rules_version = {max(version, today + 1)}`. {READ_EVENTS} {READ_MOVES} "
        "Never write the log again."
    )


def _is_dropped(history: History, move: MoveRecord) -> bool:
    """Whether the move may be missing for a good reason: it is hidden, or later rules forbid it."""
    game = history.game
    if history.header.side is not None:
        return True
    return history.header.rules < game.rules_version and not _has_a_twin(history, move)


def _has_a_twin(history: History, record: MoveRecord) -> bool:
    """Whether one of today's moves does just what the stored one did, and so is its new name."""
    game, state = history.game, history.state_at(record.n - 1)
    legal = game.legal(state) if record.by == "chance" else game.legal_for(state, record.by)
    return any(explains(game, state, move, record) for move in game.shortlist(legal))
