"""The tables that are open, and opening the one that a link leads to."""

import asyncio
from collections import defaultdict
from pathlib import Path
from typing import Final

from analytics.tournament.gate import Gate
from cli import saved
from cli.catalogue import _
from cli.web.limits import MAX_TABLES, Allowance
from cli.web.links import HOST, WATCH, Links, Place
from cli.web.table import ServedTable, in_thread
from eventcore import BadInput, History
from replays import LogFile
from replays.live import LiveGame

LOOK_EVERY: Final = 0.3
"""Seconds between looks at whether another program has changed a log or a link."""


def open_game(log: Path) -> LiveGame:
    """Opens even a void game, so its page can say so. Its gate refuses moves while it is void."""
    try:
        return LiveGame(saved.open_to_play(log))
    except BadInput:
        file = LogFile(log)
        if not (gate := Gate.of(file.match.history.header, log)):
            raise
        file.gate = gate
        return LiveGame(file)


class Tables:
    def __init__(self, links: Links, url: str) -> None:
        self.links = links
        self.url = url
        """Where others reach the server, without a slash at the end."""
        self.connections = 0
        self.allowances: defaultdict[str, Allowance] = defaultdict(Allowance)
        """How much each link may still send, by its key."""
        self._open: dict[str, ServedTable] = {}

    def place_of(self, log: Path, history: History) -> Place:
        """A link for the host, one for watching, and one for each person's seat."""
        players = enumerate(history.header.players, 1)
        seats = [str(seat) for seat, player in players if player.kind == "person"]
        return self.links.place("table", log, [HOST, WATCH, *seats], history.header.id)

    def link(self, place: Place, role: str) -> str:
        return self.url + place.address(role)

    def add(self, live: LiveGame) -> ServedTable:
        """Opens a table for a game that is ready to be played."""
        return self._seat(self.place_of(live.path, live.history), live)

    async def open(self, place: Place) -> ServedTable:
        def read() -> LiveGame:
            live = open_game(Path(place.path))
            if live.history.header.id != place.game:
                raise BadInput(_("{path} now holds another game", path=place.path))
            if not live.history.result:
                live.prepare_to_play()
            return live

        if table := self._table_at(place):
            return table
        self._make_room()
        return self._seat(place, await in_thread(read))

    async def look_out(self) -> None:
        """Watches every table for outside changes.

        One loop costs far less than a timer for each.
        """
        while True:
            await asyncio.sleep(LOOK_EVERY)
            keys = self.links.working()
            for table in self._open.values():
                if table.viewers:
                    table.look_at_links(keys)
                    table.look_at_log()
                    table.look_at_gate()

    def _table_at(self, place: Place) -> ServedTable | None:
        table = self._open.get(place.id)
        if table and (table.place is not place or table.has_moved_away):
            self._open.pop(place.id).close()
        return self._open.get(place.id)

    def _seat(self, place: Place, live: LiveGame) -> ServedTable:
        if not self._table_at(place):
            self._make_room()
            self._open[place.id] = ServedTable(place, live)
        return self._open[place.id]

    def _make_room(self) -> None:
        if len(self._open) < MAX_TABLES:
            return
        idle = next((id for id, table in self._open.items() if table.can_close), None)
        if idle is None:
            raise BadInput(_("the server is at its limit of {n} tables", n=MAX_TABLES))
        self._open.pop(idle).close()

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].live.close()
