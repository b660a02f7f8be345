"""Runs a table in threads of its own, so that keys are answered while a bot or a hint thinks."""

import threading
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import Final, Protocol

from cli.terminal.playing.tables.table import Order, Outcome, Sight, Table
from eventcore import Crashed, EventcoreError

LOOK_EVERY: Final = 0.15
"""The seconds between looks for what others have done."""


class Listener(Protocol):
    """Its methods are called one at a time, by whatever `Runner` is given as `post`."""

    def see(self, sight: Sight) -> None: ...

    def finish(self, outcome: Outcome) -> None: ...

    def fail(self, order: Order | None, error: Exception) -> None: ...

    def stop(self, error: BaseException) -> None:
        """Nothing more can be done at this table."""


class Runner:
    def __init__(self, table: Table, listener: Listener, post: Callable[..., object]) -> None:
        self._table, self._listener, self._post = table, listener, post
        self._wake = threading.Event()
        self._has_ended = False
        self._looking = threading.Lock()
        """Sights must arrive in the order in which they were taken."""
        self._in_a_thread(self._keep_going)

    def give(self, order: Order, sight: Sight) -> None:
        self._in_a_thread(partial(self._carry_out, order, sight))

    def end(self) -> None:
        self._has_ended = True
        self._wake.set()

    def _in_a_thread(self, work: Callable[[], None]) -> None:
        def run() -> None:
            try:
                work()
            except BaseException as error:
                self._tell(self._listener.stop, error)

        # The context holds the language. Nobody who quits should have to wait for a bot.
        threading.Thread(target=copy_context().run, args=[run], daemon=True).start()

    def _tell(self, method: Callable[..., None], *arguments: object) -> None:
        self._post(lambda: None if self._has_ended else method(*arguments))

    def _look(self) -> None:
        with self._looking:
            self._tell(self._listener.see, self._table.look())

    def _keep_going(self) -> None:
        while not self._has_ended:
            try:
                if self._table.catch_up() or self._table.step():
                    self._look()
                    continue
            except (EventcoreError, Crashed) as error:
                self._tell(self._listener.fail, None, error)
                continue
            self._wake.wait(LOOK_EVERY)
            self._wake.clear()

    def _carry_out(self, order: Order, sight: Sight) -> None:
        try:
            answer = partial(self._listener.finish, self._table.do(order, sight))
        except (EventcoreError, Crashed) as error:
            answer = partial(self._listener.fail, order, error)
        self._look()
        self._tell(answer)
        self._wake.set()
