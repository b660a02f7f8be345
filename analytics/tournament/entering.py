"""Takes a result for one log, which may be a tournament's."""

import re

from msgspec.structs import replace

from analytics.tournament.void import counted_in
from eventcore.present import narration
from replays import LogFile
from replays.live import LiveGame


def enter_typed(file: LogFile, typed: str) -> str:
    """A result on one line, where scores may be followed by `winner NAME` or `gana NAME`."""
    result, *winner = re.split(
        r"(?<=\d)[\s,]+(?:winner|gana(?:dora?)?)\s+", typed, maxsplit=1, flags=re.I
    )
    return enter_result(file, result, winner=next(iter(winner), None))


def enter_result(file: LogFile, result: str, reason: str = "", winner: str | None = None) -> str:
    """It knows the players by their present names, refuses a void log, and says what it did."""
    header = file.match.history.header
    names = [player.name for player in header.players]
    if saved := counted_in(header, file.path):
        names = [saved.renamed.get(name, name) for name in names]
    with LiveGame(file) as live:
        record = live.declare(result, reason, winner, names)
    shown = live.history.copy()
    players = [
        replace(player, name=name) for player, name in zip(header.players, names, strict=True)
    ]
    shown.header = replace(header, players=(*players,))
    return narration.remark(shown, record)
