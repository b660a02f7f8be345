"""How changes reach a log that any number of threads, and of other programs, use at once."""

import logging
import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from eventcore import Crashed, History, Match
from eventcore.log.records import Record
from replays.files.writer import LogFile
from replays.live.request import Request

T = TypeVar("T")

Watcher = Callable[[Sequence[Record]], object]
"""Hears of new records once they are on disk, whoever wrote them.

There are none if an older copy of the log was put back.

The log is locked meanwhile, so a watcher only passes the news on. It must not wait, or make a
request.
"""

log = logging.getLogger(__name__)


class SharedLog:
    """Works each request out on a draft, with no lock held, so a thinking bot holds up nobody.

    The draft is saved only if the log has not changed meanwhile. If it has, the request is checked
    and worked out again. A refused request changes nothing.
    """

    def __init__(self, file: LogFile) -> None:
        self.history = file.match.history
        self.watchers: list[Watcher] = []
        self._file = file
        self._lock = threading.RLock()

    def grant(self, request: Request, work: Callable[[Match], T]) -> T:
        """Saves what `work` adds to the match, even the record of a crash, and gives its answer."""
        # Saving looks at the log anyway, so a request for the position in hand is tried at once.
        must_look = request.position != self.history.position
        while True:
            with self._lock:
                if must_look:
                    self._file.refresh()
                self._publish()
                seen, draft, must_look = self.history, self._file.match.draft(), True
            request.check(seen)
            try:
                answer = work(draft)
            except Crashed:
                if self._save(seen, draft):
                    raise
            else:
                if self._save(seen, draft):
                    return answer

    def catch_up(self) -> bool:
        with self._lock:
            self._file.refresh()
            return self._publish()

    def _save(self, seen: History, draft: Match) -> bool:
        """Returns False, and saves nothing, if the log is no longer as it was seen."""
        if len(draft.history.records) == len(seen.records):
            return True
        with self._lock:
            with self._file.exclusive() as match:
                if match.history.last_hash != seen.last_hash:
                    return False
                match.go_on_from(draft.history)
                try:
                    self._file.save()
                except BaseException:
                    match.go_on_from(seen)
                    raise
            self._publish()
        return True

    def _publish(self) -> bool:
        """Tells the watchers if the log has changed, and returns whether it has."""
        self._file.match.state  # noqa: B018 - folded now, so that no reader has to change it.
        before, self.history = self.history, self._file.match.history
        if before.last_hash == self.history.last_hash:
            return False
        old, new = before.records, self.history.records
        known = min(len(old), len(new))
        while known and old[known - 1].hash != new[known - 1].hash:
            known -= 1
        news = new[known:]
        for watcher in self.watchers:
            try:
                watcher(news)
            except Exception:
                log.exception("a watcher failed")
        return True
