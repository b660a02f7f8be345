"""Where each tournament in a store stands, without reading its logs again."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from analytics.catalogue import _
from analytics.results.outcomes import Outcome
from analytics.store import Store
from analytics.store.sql import query
from analytics.tournament.games import Found, on_disk
from analytics.tournament.report import Report
from analytics.tournament.status import status, stray_logs
from eventcore import BadInput

log = logging.getLogger(__name__)


class _LeftOut(Exception):
    """The store was given only some of a tournament's logs, or one is damaged."""


def whole_tournaments(store: Store) -> Iterator[tuple[str, Report]]:
    for folder, saved in store.tournaments.items():
        games = {
            row["file"].removesuffix(".gz"): row
            for row in store.rows(query("tournament"), [folder])
        }
        for note in stray_logs(saved):
            log.warning("%s", note)

        def find(path: Path, games: dict[str, Any] = games) -> Found | None:
            if row := games.get(str(path)):
                outcome = msgspec.convert(row, Outcome) if row["kind"] else None
                names, reason = (*row["players"],), row["reason"] or ""
                return Found(names, row["round"], row["rules"], outcome, reason, row["has_crashed"])
            if on_disk(path):
                raise _LeftOut
            return None

        try:
            report = status(saved, find)
        except _LeftOut:
            continue
        except BadInput as error:
            log.warning("%s", error)
            continue
        if report.round >= max(row["round"] for row in games.values()):
            yield folder, report
        else:
            log.warning(
                _(
                    "{folder} lacks a log, so its standings count only the games that are there",
                    folder=folder,
                )
            )
