"""The games that were played on this computer, for the lists that offer them again."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cli import saved
from cli.catalogue import _
from eventcore import BadInput, Crashed, History
from eventcore.play.registry import BOTS
from eventcore.present import narration
from replays import read_log
from replays.live import LiveGame


def recent_games() -> Iterator[tuple[Path, History]]:
    """The games played here that can still be read, the latest first."""
    for path in saved.recent_logs():
        with suppress(BadInput):
            yield path, read_log(path)


def can_go_on(path: Path, history: History) -> bool:
    """Whether `play LOG`, with nothing more, would take the game up. It leaves the log as it is."""
    bots = (each.bot or "" for each in history.header.players if each.kind == "bot")
    if history.result or not all(bot in BOTS for bot in bots):
        return False
    try:
        with LiveGame(saved.open_to_play(path)) as live:
            live.prepare_to_play()
    except (BadInput, Crashed, OSError):
        return False
    return True


def summary(history: History) -> tuple[str, str, str, int, str]:
    """When, which game, who, how many moves, and how it ended."""
    last = history.records[-1] if history.records else history.header
    return (
        time.strftime("%Y-%m-%d %H:%M", time.localtime(last.time // 1000)),
        history.header.game,
        ", ".join(history.names.values()),
        len(history.moves),
        narration.standing(history, len(history.moves)) if history.result else _("unfinished"),
    )
