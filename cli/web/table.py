"""A live game with its viewers. It runs on the event loop, and leaves the work to threads."""

import asyncio
import hmac
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Final, TypeVar

from msgspec import Struct, field

from cli.web.limits import MAX_TABLES
from cli.web.links import HOST, Place
from eventcore import CHANCE, Crashed, EventcoreError, History
from eventcore.language import Language
from eventcore.log.records import Record
from replays.live import LiveGame, Request

T = TypeVar("T")

LOOK_EVERY: Final = 0.3
"""Seconds between looks at whether another program has added to the log."""

_THREADS: Final = ThreadPoolExecutor(4 * MAX_TABLES)
"""They start as they are needed, and are enough that no slow bot keeps another table waiting."""


async def in_thread(work: Callable[[], T]) -> T:
    """In the caller's language."""
    return await asyncio.get_running_loop().run_in_executor(_THREADS, copy_context().run, work)


class Viewer(Struct, eq=False):
    """One open page, or one terminal."""

    role: str
    key: str
    language: Language
    looking_as: int | None = None
    """At one screen, the seat whose secrets are on show."""
    has_news: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def seat(self) -> int | None:
        return int(self.role) if self.role.isdecimal() else self.looking_as

    @property
    def is_host(self) -> bool:
        return self.role == HOST


class Question(Struct, frozen=True):
    """`asker` would take back `owner`'s last move, in a position."""

    asker: int
    owner: int
    position: str


class Table:
    def __init__(self, place: Place, live: LiveGame) -> None:
        self.place = place
        self.viewers: set[Viewer] = set()
        self.question: Question | None = None
        self.trouble: Exception | None = None
        """Why the game cannot go on by itself."""
        self.has_moved_last = True
        """If another program did, a formality is its to play."""
        self._loop = asyncio.get_running_loop()
        self._has_news = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        self.seat_at(live)

    def seat_at(self, live: LiveGame) -> None:
        """Takes up a game: the first, or a rematch."""
        self.live = live
        live.watch(self._hear)
        self.announce()

    def _hear(self, _news: Sequence[Record]) -> None:
        self._loop.call_soon_threadsafe(self.announce)

    def announce(self) -> None:
        """Wakes each viewer's own task, so that a slow one holds up nobody."""
        if self.question and self.question.position != self.live.history.position:
            self.question = None
        self._has_news.set()
        for viewer in self.viewers:
            viewer.has_news.set()

    def join(self, viewer: Viewer) -> None:
        self.viewers.add(viewer)
        viewer.has_news.set()
        self._tasks = self._tasks or [
            *map(asyncio.create_task, (self._play_on(), self._look_out()))
        ]

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        _THREADS.submit(self.live.close)

    async def _play_on(self) -> None:
        """Makes the moves that need nobody: seeded draws, bots' moves and formalities."""
        while await self._has_news.wait():
            self._has_news.clear()
            try:
                if not _waits_for_people(self.live.history):
                    await in_thread(lambda: self.live.step(formalities=self.has_moved_last))
            except (EventcoreError, Crashed) as error:
                self.trouble = error
                self.announce()
                self._has_news.clear()

    async def _look_out(self) -> None:
        size = 0
        while True:
            await asyncio.sleep(LOOK_EVERY)
            try:
                has_grown = self.viewers and size != (size := self.live.path.stat().st_size)
                if has_grown and await in_thread(self.live.catch_up):
                    self.has_moved_last = False
            except (EventcoreError, OSError) as error:
                self.trouble = error
                self.announce()

    # A hash would let a seat test guesses at a secret move, so a position goes out under a key.

    def token(self, history: History, n: int) -> str:
        position = history.hash_at(n).encode()
        return f"{n}.{hmac.digest(self.place.id.encode(), position, 'sha256')[:12].hex()}"

    def request(self, viewer: Viewer, token: str) -> Request:
        """From a viewer, in the position that a token names."""
        history, n = self.live.history, token.partition(".")[0]
        stands = n.isdecimal() and len(n) < 9 and int(n) <= len(history.moves)
        is_known = stands and token == self.token(history, int(n))
        return Request(viewer.seat, position=history.hash_at(int(n)) if is_known else "")


def _waits_for_people(history: History) -> bool:
    """Saves a thread's work in the usual case. Where it cannot tell, `step` does."""
    if history.result:
        return True
    try:
        game, players = history.game, history.header.players
        waiting = game.waiting(history.state)
        return not game.formalities and all(
            seat != CHANCE and players[seat - 1].kind == "person" for seat in waiting
        )
    except Exception:
        return False
