"""Turns somebody else's results file into the rows of `analytics.results.plays`."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Final

from analytics.catalogue import _
from analytics.results.plays import Play, Plays, Remark, Row
from analytics.results.readers.columns import OwnReading, parse_columns
from analytics.results.readers.kinds import kind_of
from analytics.results.readers.spelling import refuse_garbled
from eventcore.errors import BadInput, reason_of

__all__ = ["OwnReading", "kind_of", "parse_columns", "read"]

MAX_MIB: Final = {"csv": 1024, "pgn": 4096, "workbook": 128, "bgstats": 256, "bgg": 64, "trf": 32}

SHEETS: Final = ("csv", "workbook")
_MODULES: Final = {"bgstats": "apps.bgstats", "bgg": "apps.bgg"}


def read(
    path: Path,
    kind: str,
    columns: Mapping[str, str],
    own: OwnReading | None = None,
    *,
    is_alone: bool = False,
) -> Iterator[Row]:
    """Every game of the file, and what is left out. `columns` and `own` are only for sheets."""
    try:
        check_size(path, kind)
        if kind in SHEETS:
            rows = import_module(f"{__name__}.sheets").read(path, kind, columns, own)
        elif kind == "pgn":
            rows = import_module(f"{__name__}.pgn").read(path, with_checksums=not is_alone)
        else:
            rows = import_module(f"{__name__}.{_MODULES.get(kind, kind)}").read(path)
        for row in rows:
            if isinstance(row, Plays):
                refuse_garbled(row.players.used())
            elif isinstance(row, Play):
                refuse_garbled(row.outcome.players)
            yield row.about(str(path)) if type(row) is Remark else row
    except BadInput as error:
        error.args = (f"{path}: {error}",)
        raise
    except OSError as error:
        raise BadInput(f"{path}: {reason_of(error)}") from None


def check_size(path: Path, kind: str) -> None:
    if path.stat().st_size > MAX_MIB[kind] << 20:
        raise BadInput(
            _("it is larger than the limit of {limit:,} MiB; split it", limit=MAX_MIB[kind])
        )
