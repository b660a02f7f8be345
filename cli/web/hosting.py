"""A tournament as the server hosts it: how it stands, whose link is whose, and where each leads."""

import asyncio
import json
import logging
import secrets
import time
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Final, Self

from msgspec import Struct, field, structs

from analytics.run.workers import workers
from analytics.tournament.folder import Folder
from analytics.tournament.folder.journal import BEGINNING
from analytics.tournament.folder.logs import listed_in
from analytics.tournament.formats import format_of
from analytics.tournament.plan import rules_for
from analytics.tournament.report import Pairing, Report, report_of
from analytics.tournament.requests import Pair, PairAgain, Record, Request
from analytics.tournament.runner import Runner
from analytics.tournament.state import Tournament
from cli.catalogue import _
from cli.web.links import HOST, WATCH, Place
from cli.web.roles import entrant_of, role_of
from cli.web.table import in_thread
from cli.web.tables import Tables, open_game
from eventcore import BadInput, EventcoreError
from eventcore.play.players import missing_command
from replays.live import LiveGame

FRESH_FOR: Final = 0.5
"""However many pages ask, the folder is read at most once in this many seconds."""
MOST_SAID: Final = 100

HOSTED: Final[dict[str, "Hosting"]] = {}
"""The tournaments that are being hosted, by the ids of their places."""

logger = logging.getLogger(__name__)


class Reading(Struct, frozen=True):
    """The folder at one moment. A page that has this `edition` need not be sent again."""

    tournament: Tournament
    report: Report
    trouble: str = ""
    """Why the folder could not be read again. If it is set, the other fields are out of date."""
    edition: str = field(default_factory=lambda: secrets.token_hex(8))

    @classmethod
    def of(cls, folder: Folder, last: Self | None = None) -> Self:
        tournament = folder.read()
        if last and tournament is last.tournament and not last.trouble:
            return last
        return cls(tournament, report_of(tournament, folder.path, listed_in(folder.path)))

    def out_of_date(self, trouble: str) -> Self:
        return structs.replace(self, trouble=trouble, edition=secrets.token_hex(8))

    @property
    def games(self) -> list[Pairing]:
        return [game for round in self.report.pairings for game in round.games]


def code_of(log: str) -> str:
    """A game's name in an address, such as `round-001-table-02`."""
    return "-".join(Path(log.removesuffix(".gz")).with_suffix("").parts[-2:])


def log_of(code: str) -> str:
    return code.replace("-table-", "/table-", 1) + ".jsonl"


def first_reading(folder: Folder, commands: Mapping[str, str]) -> Reading:
    """Refuses a folder that cannot be hosted. `commands` are those of its external bots."""
    if not folder.has_begun():
        raise BadInput(
            _(
                "{folder} holds no tournament; begin one with `eventcore tournament FILE DIR`",
                folder=folder.path,
            )
        )
    external = [name for name, each in folder.journal().terms.entries.items() if each.command]
    for name, command in commands.items():
        if not (command and name in external):
            raise BadInput(
                _(
                    "-p {name}: in a tournament, -p only gives an external bot its command",
                    name=name,
                )
            )
    for name in external:
        if name not in commands:
            raise missing_command(name)
    return Reading.of(folder)


def _beginning_of(folder: Path) -> tuple[int, int] | None:
    try:
        stat = (folder / BEGINNING).stat()
    except OSError:
        return None
    return stat.st_ino, stat.st_mtime_ns


def _may_have_links_without_salt(folder: Path) -> bool:
    """The releases that stored such links began their folders in formats 1 and 2."""
    return json.loads((folder / BEGINNING).read_bytes())["format"] in (1, 2)


class Hosting:
    """Results have a runner of their own, so that they wait for no standings and for no bot."""

    def __init__(self, runner: Runner, now: Reading, tables: Tables) -> None:
        self.now, self.tables, self.path = now, tables, runner.folder.path
        self._runner, self._turn = runner, asyncio.Lock()
        self._desk, self._desk_turn = Runner(Folder(self.path)), asyncio.Lock()
        self._read_at = time.monotonic()
        self._granted = self._read_up_to = 0
        """How many requests have been granted here, and how many of them `now` has."""
        self._beginning = _beginning_of(self.path)
        self.commands = runner.commands
        self.said: dict[str, str] = {}
        self.place = self._place_with([HOST, WATCH])
        HOSTED[self.place.id] = self
        for game in now.games:
            if not game.outcome and runner.commands.keys() & {*game.players}:
                tables.add(self._ready(game))  # A seat's link alone could not start the program.

    @property
    def is_current(self) -> bool:
        """False once the folder is gone or has been replaced, perhaps by another tournament's."""
        return self._beginning == _beginning_of(self.path)

    # Reading and writing.

    async def catch_up(self) -> Reading:
        """Returns a reading with every change made here. Other programs' changes may come later."""
        is_due = time.monotonic() - self._read_at > FRESH_FOR and not self._turn.locked()
        if is_due or self._read_up_to < self._granted:
            granted = self._granted
            async with self._turn:
                if is_due or self._read_up_to < granted:
                    await self._read()
        return self.now

    async def _read(self) -> None:
        granted = self._granted
        try:
            self.now = await in_thread(partial(Reading.of, self._runner.folder, self.now))
        except EventcoreError as error:
            if self.now.trouble != (trouble := str(error)):
                self.now = self.now.out_of_date(trouble)
                logger.warning("%s", trouble)
        self._read_at = time.monotonic()
        self._read_up_to = granted

    async def grant(self, request: Request) -> bool:
        """Carries out any request except a result, and returns whether it changed anything."""

        def grant() -> bool:
            runner, before = self._runner, self._runner.folder.journal().stamp
            if not isinstance(request, Pair | PairAgain):
                runner.grant(request)
                return True
            with workers(1) as inline:
                report = runner.run(inline, request, may_pair=isinstance(request, Pair))
            return bool(report.played_now) or runner.folder.journal().stamp != before

        async with self._turn:
            try:
                return await in_thread(grant)
            finally:
                self._granted += 1

    async def record(self, request: Record) -> bool:
        """Records a result. If that calls for a replay, it starts the replay and returns True."""

        def record() -> bool:
            places = [each.slot.place for each in self._desk.grant(request)]
            tournament = self._desk.folder.read_for([request.log])
            due = (s for p in places for s in format_of(tournament).slots_at(p.round, p.table))
            return any(slot.log not in tournament.logs for slot in due)

        async with self._desk_turn:
            is_level = await in_thread(record)
        if is_level:
            await self._begin_games()
        self._granted += 1
        return is_level

    async def _begin_games(self) -> None:
        def begin() -> None:
            with workers(1) as inline:
                self._runner.run(inline, may_pair=False)

        try:
            async with self._turn:
                await in_thread(begin)
        except BadInput as error:  # The result stands, and the page offers to go on.
            logger.warning("%s", error)

    async def game(self, log: str) -> Pairing:
        """Reads one game as it is now. It refuses a game that is void or gone."""
        async with self._desk_turn:
            return await in_thread(partial(self._desk.folder.game, log))

    def remember(self, said: str) -> str:
        """Keeps a notice, and returns a token with which the page after a redirect can show it."""
        if len(self.said) >= MOST_SAID:
            del self.said[next(iter(self.said))]
        self.said[token := secrets.token_hex(4)] = said
        return token

    # Links, and the tables that they lead to.

    def entrant(self, role: str) -> str | None:
        """The entrant who has a role. They keep it when their name is corrected."""
        return entrant_of(self.now.tournament, role)

    def give_out_links(self) -> dict[str, str]:
        """Each person's role. A latecomer gets their key here."""
        tournament, terms = self.now.tournament, self.now.tournament.terms
        known = {self.entrant(role): role for role in self.place.keys}
        people = (name for name in terms.names if name in terms.people)
        roles = {name: known.get(name) or role_of(tournament, name) for name in people}
        self._place_with(roles.values())
        return roles

    def _place_with(self, roles: Iterable[str]) -> Place:
        links, salt = self.tables.links, self.now.tournament.salt
        place = links.at("tournament", self.path)
        if place and salt and not place.game and _may_have_links_without_salt(self.path):
            links.move(place, self.path, salt)
        return links.place("tournament", self.path, roles, salt)

    def replace(self, role: str) -> None:
        """Replaces a link, and also the links to tables that its holder could have reached."""
        links, name = self.tables.links, self.entrant(role)
        theirs = [each for each in self.place.keys if name and self.entrant(each) == name]
        links.replace(self.place, role, ending=theirs)
        for game in self.now.games:
            place, there = links.at("table", Path(game.log)), self.role_at(game, role)
            if place and (there != WATCH or role == WATCH):
                links.replace(place, there)

    def may_see(self, game: Pairing, role: str) -> bool:
        """Solo games share their luck, so until the end an entrant may see only their own."""
        is_own = role == HOST or self.entrant(role) in game.players
        return is_own or self.now.tournament.terms.seats > 1 or self.now.report.is_finished

    def may_read_report(self, role: str) -> bool:
        """A game's statistics could give away a hand, or luck that others have still to get."""
        terms, report = self.now.tournament.terms, self.now.report
        if role == HOST or report.is_finished or not terms.installed:
            return True
        return terms.seats > 1 and not rules_for(terms, terms.seats).has_secrets

    def role_at(self, game: Pairing, role: str) -> str:
        """At a table, an entrant has their own seat or else watches."""
        if (name := self.entrant(role)) in game.players:
            return str(game.players.index(name) + 1)
        return HOST if role == HOST else WATCH

    async def table_of(self, game: Pairing) -> Place:
        return self.tables.add(await in_thread(partial(self._ready, game))).place

    def _ready(self, game: Pairing) -> LiveGame:
        live, called_now = open_game(Path(game.log)), self.now.tournament.called_now
        commands = {called_now(name): each for name, each in self._runner.commands.items()}
        players = [
            f"{player.name}=exec:{commands[name]}"
            for player, name in zip(live.history.header.players, game.players, strict=True)
            if player.kind == "exec" and name in commands
        ]
        if not live.history.result:
            live.prepare_to_play(players)
        return live
