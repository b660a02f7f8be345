"""Runs tasks that may hang or kill their process, so that such a task costs only its own result."""

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from multiprocessing.connection import Connection, wait
from time import monotonic
from typing import Any, Final, Generic, TypeVar

from msgspec import Struct

from analytics.run.processes import Worker
from eventcore.bots.leftovers import kill_marked, new_mark
from eventcore.translation import in_this_language

T = TypeVar("T")
R = TypeVar("R")

_TICK: Final = 0.25
"""The most seconds that one wait counts for, so that a pause with Ctrl-Z costs no task time."""


class Lost(Struct, frozen=True):
    """Stands for the result of a task that never returned."""

    death: str | None
    """How its process died, or None if it ran out of time."""


def isolated(
    function: Callable[[T], R],
    batches: Iterable[Sequence[T]],
    jobs: int,
    seconds_for: Callable[[T], float],
) -> Iterator[tuple[T, R | Lost]]:
    """Each task with its result, in order. It reads `batches` only a little ahead."""
    mark, spoken, unread = new_mark(), in_this_language(function), iter(batches)
    idle: list[Worker] = []
    busy: dict[Worker, _Batch[T, R]] = {}
    queue: deque[_Batch[T, R]] = deque()
    is_any_lost = False

    def assign(batch: _Batch[T, R]) -> None:
        busy[worker := idle.pop() if idle else Worker(mark, _serve)] = batch
        worker.pipe.send((spoken, batch.tasks[len(batch.results) :]))

    try:
        while True:
            while len(busy) < jobs and len(queue) < 4 * jobs and (tasks := next(unread, None)):
                queue.append(_Batch(tasks))
                assign(queue[-1])
            if not queue:
                return
            if queue[0].is_done:
                done = queue.popleft()
                yield from zip(done.tasks, done.results, strict=True)
                continue
            began = monotonic()
            ready = wait([worker.pipe for worker in busy], _TICK)
            waited = min(monotonic() - began, _TICK)
            for worker, batch in [*busy.items()]:
                batch.waited += waited
                if worker.pipe in ready:
                    result = _result_from(worker)
                elif batch.waited > seconds_for(batch.tasks[len(batch.results)]):
                    result = Lost(None)
                else:
                    continue
                batch.results.append(result)
                batch.waited = 0
                if isinstance(result, Lost):
                    is_any_lost = True
                    worker.end()
                    del busy[worker]
                    if not batch.is_done:
                        assign(batch)
                elif batch.is_done:
                    idle.append(worker)
                    del busy[worker]
    finally:
        for worker in [*idle, *busy]:
            worker.end()
        if busy or is_any_lost:
            kill_marked(mark)


class _Batch(Generic[T, R]):
    def __init__(self, tasks: Sequence[T]) -> None:
        self.tasks = tasks
        self.results: list[R | Lost] = []
        self.waited = 0.0
        """How long the task in hand has taken so far."""

    @property
    def is_done(self) -> bool:
        return len(self.results) == len(self.tasks)


def _result_from(worker: Worker) -> Any:
    try:
        return worker.pipe.recv()
    except (EOFError, OSError):
        return Lost(worker.death())


def _serve(pipe: Connection) -> None:
    """Sends each result at once, so that the parent always knows which task is in hand."""
    while True:
        function, tasks = pipe.recv()
        for task in tasks:
            pipe.send(function(task))
        gc.collect(1)  # A traceback keeps all that it saw in a cycle, and those would pile up.
