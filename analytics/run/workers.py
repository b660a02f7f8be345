"""Runs tasks on this machine's cores or on a Dask cluster, and gives the results in order."""

import logging
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, Protocol, TypeVar

from eventcore import BadInput, __version__

T = TypeVar("T")
R = TypeVar("R")

log = logging.getLogger(__name__)


class Workers(Protocol):
    count: int

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Takes `tasks` only a little ahead of the results, so memory stays constant."""


class _Inline:
    count = 1

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        return map(function, tasks)


class _Pool:
    def __init__(self, submit: Callable[..., Any], count: int) -> None:
        self._submit = submit
        self.count = count

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        futures = (self._submit(function, task) for task in tasks)
        running = deque(islice(futures, 4 * self.count))
        while running:
            result = running.popleft().result()
            running.extend(islice(futures, 1))
            yield result


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """By default, a process for each core."""
    if scheduler:
        with _cluster(scheduler) as pool:
            yield pool
    elif (jobs := jobs or cores()) == 1:
        yield _Inline()
    else:
        with _processes(jobs) as pool:
            yield pool


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children

    others = {*active_children()}
    with ProcessPoolExecutor(jobs, initializer=_begin_work) as executor:
        # Starts the processes now, before they could inherit a thread, a database or a lock.
        executor.submit(int).result()
        try:
            yield _Pool(executor.submit, jobs)
        except BrokenProcessPool:
            raise BadInput("a worker process died; run the same command again to go on") from None
        finally:
            # Whatever they are still working on is no longer wanted.
            for process in {*active_children()} - others:
                process.kill()


def _begin_work() -> None:
    from multiprocessing import parent_process

    def die_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=die_with_parent, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise BadInput("--scheduler needs Dask: install eventcore-games[cluster]") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
            versions = {*client.run(_version, on_error="ignore").values()}
        except TimeoutError:
            raise BadInput(f"the Dask scheduler at {address} has had no worker for 60 s") from None
        if versions != {__version__}:
            raise BadInput(f"every Dask worker needs eventcore-games {__version__} installed")
        threads = sum(client.nthreads().values())
        log.info("cluster joined", extra={"threads": threads})
        try:
            yield _Pool(lambda function, task: client.submit(function, task, pure=False), threads)
        except (dask.KilledWorker, dask.CancelledError, OSError) as error:
            raise BadInput(f"the run stopped ({error}); run it again to go on") from None


def _version() -> str:
    return __version__
