"""Runs tasks on this machine's cores or on a Dask cluster, and gives the results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any, Protocol, TypeVar

from analytics.run.cluster import cluster
from eventcore.translation import in_this_language

T = TypeVar("T")
R = TypeVar("R")


class Workers(Protocol):
    @property
    def count(self) -> int:
        """How many tasks can run at once."""

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Takes `tasks` only a little ahead of the results, so memory stays constant."""


class _Inline:
    count = 1

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        return map(function, tasks)


class _Pool:
    def __init__(self, submit: Callable[..., Any], count: Callable[[], int]) -> None:
        self._submit = submit
        self._count = count

    @property
    def count(self) -> int:
        return self._count()

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        spoken = in_this_language(function)
        futures = (self._submit(spoken, task) for task in tasks)
        running = deque(islice(futures, 4 * self.count))
        while running:
            result = running.popleft().result()
            running.extend(islice(futures, max(0, 4 * self.count - len(running))))
            yield result


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """By default, a process for each core."""
    if scheduler:
        with cluster(scheduler) as joined:
            yield _Pool(joined.submit, lambda: joined.threads)
    elif (jobs := jobs or cores()) == 1:
        yield _Inline()
    else:
        from analytics.run.processes import Processes

        with closing(Processes(jobs)) as processes:
            yield _Pool(processes.submit, lambda: jobs)
