"""A live game with its viewers. It runs on the event loop, and leaves the work to threads."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Container, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from contextvars import copy_context
from hashlib import blake2b
from typing import Final, TypeVar

from msgspec import Struct, field

from analytics.tournament.gate import Gate
from analytics.tournament.requests import Refused
from cli.catalogue import _
from cli.web.limits import MAX_TABLES, REMATCHES_A_SECOND, REMATCHES_AT_ONCE, Allowance
from cli.web.links import HOST, Place
from cli.web.questions import Question
from eventcore import SPECTATOR, Crashed, EventcoreError, History
from eventcore.log.records import Record, Undo
from eventcore.log.sides import Numbering
from eventcore.play import turns
from eventcore.translation import Language, language
from replays.live import LiveGame, Request, Situation
from replays.live.situation import Sides

T = TypeVar("T")

VOID: Final = _.later("This table is void, so its game does not count.")
ASK_GATE_EVERY: Final = 1
"""Seconds between looks at whether a tournament's game still counts."""

_THREADS: Final = ThreadPoolExecutor(4 * MAX_TABLES)
"""They start as they are needed, and are enough that no slow bot keeps another table waiting."""

logger = logging.getLogger(__name__)


async def in_thread(work: Callable[[], T]) -> T:
    """Runs `work` in a thread, in the caller's language."""
    return await asyncio.get_running_loop().run_in_executor(_THREADS, copy_context().run, work)


def says_void(error: Exception) -> bool:
    return isinstance(error, Refused) and error.rule == "void"


class Viewer(Struct, eq=False):
    """One open page, or one terminal."""

    role: str
    key: str
    language: Language
    looking_as: int | None = None
    """At one screen, the seat whose secrets are on show."""
    has_news: asyncio.Event = field(default_factory=asyncio.Event)
    sides: Sides = field(default_factory=Sides)

    @property
    def seat(self) -> int | None:
        return int(self.role) if self.role.isdecimal() else self.looking_as

    @property
    def is_host(self) -> bool:
        return self.role == HOST

    def situation(self, whole: History) -> Situation:
        return Situation.of(whole, self.seat or SPECTATOR, is_host=self.is_host, sides=self.sides)

    def side_of(self, whole: History) -> History:
        return self.sides.seen_from(whole, self.seat or SPECTATOR)

    def numbering(self, whole: History) -> Numbering:
        """Their numbers for the moves, which leave out those that they have not seen."""
        return self.sides.numbering(whole, self.seat or SPECTATOR)


class ServedTable:
    def __init__(self, place: Place, live: LiveGame) -> None:
        self.place = place
        self.viewers: set[Viewer] = set()
        self.question: Question | None = None
        self.trouble: Exception | None = None
        """Why the game cannot go on by itself."""
        self.is_void = False
        """Its round was paired again, or it is a replay that is no longer called for."""
        self.has_moved_last = True
        """Whether this server made the last move.

        If another program did, it plays any formality.
        """
        self.rematches = Allowance(REMATCHES_AT_ONCE, REMATCHES_A_SECOND)
        self.turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """A lock for each role, so that one link cannot occupy many threads at once."""
        self._one_change = asyncio.Lock()
        self._loop = asyncio.get_running_loop()
        self._has_news = asyncio.Event()
        self._player: asyncio.Task[None] | None = None
        self._reader: asyncio.Task[None] | None = None
        self._asker: asyncio.Task[None] | None = None
        self._asked_at = 0.0
        self._gate: Gate | None = None
        """It is separate from the log's own gate, which a move's thread may be using."""
        self._keys_seen = place.keys
        self._log_seen: tuple[int, int, int] | None = None
        self._fault: Exception | None = None
        """Why the log could not be read at the last look."""
        self._sides = Sides()
        self.seat_at(live)

    def viewer(self, role: str, key: str) -> Viewer:
        """One who shares the work of following the game with the table's other viewers."""
        return Viewer(role, key, language.get(), sides=self._sides)

    def seat_at(self, live: LiveGame) -> None:
        """Takes up a game: the first, or a rematch."""
        self.live, self.trouble = live, None
        self._changers: dict[int, int | None] = {}
        """Who asked for each undo or amendment, by how many came before it. No log says so."""
        live.watch(self._hear)
        self.announce()

    @asynccontextmanager
    async def changing(self, asker: int | None) -> AsyncIterator[None]:
        """Notes the asker first, because frames go out as soon as the change is saved."""
        async with self._one_change:
            changers, count = self._changers, _undos(self.live.history)
            changers[count] = asker
            try:
                yield
            finally:
                if _undos(self.live.history) == count:
                    del changers[count]

    def changer(self, whole: History, viewer: Viewer) -> str:
        """Who made the last undo or amendment. Empty for another program, or for the host's own."""
        if (count := _undos(whole) - 1) not in self._changers:
            return ""
        if seat := self._changers[count]:
            return whole.names[seat]
        return "" if viewer.is_host else _("The host")

    def _hear(self, _news: Sequence[Record]) -> None:
        self._loop.call_soon_threadsafe(self._go_on)

    def _go_on(self) -> None:
        if not self.live.is_held:
            self.trouble = None
        self.announce()

    def announce(self) -> None:
        """Wakes each viewer's own task, so that a slow one holds up nobody."""
        if self.question and (self.is_void or not self.question.is_open(self.live.history)):
            self.question = None
        self._has_news.set()
        for viewer in self.viewers:
            viewer.has_news.set()

    def join(self, viewer: Viewer) -> None:
        self.viewers.add(viewer)
        viewer.has_news.set()
        self._player = self._player or asyncio.create_task(self._play_on())

    @property
    def can_close(self) -> bool:
        """A game with an external bot must stay open, since its log lacks the bot's command."""
        history = self.live.history
        has_program = any(player.kind == "exec" for player in history.header.players)
        return not self.viewers and (bool(history.result) or not has_program)

    @property
    def has_moved_away(self) -> bool:
        """Whether its links now lead to another game, since another server began a rematch."""
        return self.live.history.header.id != self.place.game

    def close(self) -> None:
        self.announce()
        for task in filter(None, (self._player, self._reader, self._asker)):
            task.cancel()
        _THREADS.submit(self.live.close)

    async def _play_on(self) -> None:
        """Makes the moves that need nobody: seeded draws, bots' moves and formalities."""
        while await self._has_news.wait():
            self._has_news.clear()
            try:
                if not (self.is_void or _waits_for_people(self.live.history)):
                    await in_thread(lambda: self.live.step(formalities=self.has_moved_last))
            except (EventcoreError, Crashed) as error:
                if not says_void(error):
                    self._report(error)
                self._has_news.clear()

    def look_at_gate(self) -> asyncio.Task[None] | None:
        """Finds out whether a tournament's game counts. The task ends when `is_void` says so."""
        is_due = time.monotonic() - self._asked_at >= ASK_GATE_EVERY
        if (
            self.live.history.header.tournament
            and is_due
            and (not self._asker or self._asker.done())
        ):
            self._asker = asyncio.create_task(self._ask_gate())
        return self._asker

    async def _ask_gate(self) -> None:
        def ask() -> None:
            self._gate = self._gate or Gate.of(self.live.history.header, self.live.path)
            if self._gate:
                self._gate.slot()

        was_void, self._asked_at = self.is_void, time.monotonic()
        try:
            await in_thread(ask)
            self.is_void = False
        except (EventcoreError, OSError) as error:
            self.is_void |= says_void(error)
        if self.is_void != was_void:
            self.announce()

    def look_at_links(self, working: Container[str]) -> None:
        """Wakes the viewers if a link has changed, so that those whose link has ended leave."""
        seen, self._keys_seen = self._keys_seen, self.place.keys
        is_anyone_out = any(viewer.key not in working for viewer in self.viewers)
        if is_anyone_out or self.has_moved_away or seen != self.place.keys:
            self.announce()

    def look_at_log(self) -> None:
        """Reads the log again if another program has added to it, or put another copy there."""
        if self._reader and not self._reader.done():
            return
        with suppress(OSError):  # Reading it will say what is wrong.
            stat, seen = self.live.path.stat(), self._log_seen
            self._log_seen = stat.st_ino, stat.st_size, stat.st_mtime_ns
            if not self._fault and (seen == self._log_seen or _ends_as_known(self.live)):
                return
        self._reader = asyncio.create_task(self._read_log())

    async def _read_log(self) -> None:
        try:
            if await in_thread(self.live.catch_up):
                self.has_moved_last = False
        except (EventcoreError, OSError) as error:
            if not self._fault:
                self._fault = error
                self._report(error)
        else:
            if self._fault:
                self._fault = None
                self._report(None)

    def _report(self, trouble: Exception | None) -> None:
        """The reason may name a path or a secret, so only the host's terminal gets it."""
        if trouble:
            logger.warning("%s", trouble)
        self.trouble = trouble
        self.announce()

    # A hash would let a seat test guesses at a secret move, so a position goes out under a key.

    def token(self, history: History, n: int, shown: Numbering | None = None) -> str:
        """Names the position after move `n`, in the numbering that a viewer is `shown`."""
        position = history.hash_at(shown.in_whole(n) if shown else n).encode()
        return f"{n}.{blake2b(position, key=self.place.id.encode(), digest_size=12).hexdigest()}"

    def request(self, viewer: Viewer, token: str) -> Request:
        """Makes a viewer's request to the live game, for the position that a token names."""
        history, number = self.live.history, token.partition(".")[0]
        shown = viewer.numbering(history)
        n = int(number) if number.isdecimal() and len(number) < 9 else -1
        if not 0 <= n <= shown.last or token != self.token(history, n, shown):
            return Request(viewer.seat, position="")
        # Moves that the viewer did not see do not make their request stale.
        latest = len(history.moves) if n == shown.last else shown.in_whole(n + 1) - 1
        return Request(viewer.seat, position=history.hash_at(latest))


def _undos(history: History) -> int:
    return sum(isinstance(record, Undo) for record in history.records)


def _ends_as_known(live: LiveGame) -> bool:
    """Whether the log is as this server left it. A line's hash stands for all the lines before."""
    *earlier, last = live.history.lines()
    with live.path.open("rb", buffering=0) as file:
        file.seek(sum(map(len, earlier)))
        return file.read(len(last) + 1) == last


def _waits_for_people(history: History) -> bool:
    """Whether there is no move for the server to make, so that no thread need be asked."""
    try:
        return turns.program_to_move(history) is None and turns.formality_due(history) is None
    except Exception:
        return False  # The rules have crashed. `step` will meet that too, and record it.
