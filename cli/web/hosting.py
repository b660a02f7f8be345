"""A tournament as the server hosts it: whose link is whose, and which table each leads to."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path
from typing import Final

from analytics.tournament.hosted import HostedTournament
from analytics.tournament.report import Pairing
from cli.web.links import HOST, WATCH, Place
from cli.web.table import in_thread
from cli.web.tables import Tables
from replays import LogFile
from replays.live import LiveGame

FRESH_FOR: Final = 0.5
"""Seconds. However many pages ask, the folder is read no more often than this."""

HOSTED: Final[dict[str, "Hosting"]] = {}
"""By their places' ids. A tournament's links work only while `serve` has been given its folder."""


class Hosting:
    def __init__(self, tournament: HostedTournament, tables: Tables) -> None:
        self.tournament, self.tables = tournament, tables
        self.saved, self.report = tournament.read()
        self._read_at = time.monotonic()
        self._lock = asyncio.Lock()
        self.place = tables.links.place("tournament", tournament.folder, [HOST, WATCH])
        HOSTED[self.place.id] = self

    async def catch_up(self) -> None:
        if time.monotonic() - self._read_at > FRESH_FOR and not self._lock.locked():
            await self.change(lambda: None)

    async def change(self, work: Callable[[], object]) -> None:
        """One change at a time. Meanwhile, pages show what was read before."""
        async with self._lock:
            await in_thread(work)
            self.saved, self.report = await in_thread(self.tournament.read)
            self._read_at = time.monotonic()

    def games(self, *rounds: int) -> dict[str, Pairing]:
        """Those of some rounds and any that are still out, by a code that is no path."""
        return {
            "-".join(Path(game.log).with_suffix("").parts[-2:]): game
            for round in self.report.pairings
            for game in round.games
            if round.number in rounds or not game.kind
        }

    def game(self, code: str) -> Pairing | None:
        return self.games(*range(self.report.round + 1)).get(code)

    def next_game(self, role: str) -> Pairing | None:
        name = self.entrant(role)
        return next((game for game in self.games().values() if name in game.players), None)

    def entrant(self, role: str) -> str | None:
        """A link stays an entrant's when their name is corrected."""
        return self.saved.renamed.get(role[1:], role[1:]) if role.startswith("=") else None

    def roles(self) -> dict[str, str]:
        """Each person's role. A latecomer gets their key here."""
        known = {self.entrant(role): role for role in self.place.keys}
        people = [name for name in self.saved.terms.names if name in self.saved.people]
        roles = {name: known.get(name, f"={name}") for name in people}
        self.tables.links.place("tournament", self.tournament.folder, roles.values())
        return roles

    async def table_of(self, game: Pairing) -> Place:
        def read() -> LiveGame:
            live = LiveGame(LogFile(game.log))
            commands = [
                f"{player.name}=exec:{self.tournament.commands[name]}"
                for player, name in zip(live.history.header.players, game.players, strict=True)
                if player.kind == "exec"
            ]
            if not live.history.result:
                live.prepare_to_play(commands)
            return live

        return self.tables.add(await in_thread(read)).place

    def role_at(self, game: Pairing, role: str) -> str:
        """At a table, an entrant has their own seat or else watches."""
        if (name := self.entrant(role)) in game.players:
            return str(game.players.index(name) + 1)
        return HOST if role == HOST else WATCH

    async def replace(self, role: str) -> None:
        """Whoever had the old link may have followed it to a seat, so that goes too."""
        self.tables.links.replace(self.place, role)
        for game in self.games(self.report.round).values():
            if self.entrant(role) in game.players and self.saved.terms.installed:
                place = await self.table_of(game)
                self.tables.links.replace(place, self.role_at(game, role))
                (await self.tables.open(place)).announce()
