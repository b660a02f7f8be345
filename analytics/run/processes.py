"""Worker processes on this machine, any of which may be killed at any moment.

Each has a pipe of its own and shares no lock, so its death is simply the end of that pipe. The
ready-made pools share one pipe among their workers. If one dies while using it, loky and
`concurrent.futures` wait for ever, and Pebble for a minute.
"""

import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from analytics.catalogue import _
from eventcore import BadInput
from eventcore.bots.leftovers import MARK, kill_marked, new_mark


class Processes:
    def __init__(self, count: int) -> None:
        self._mark = new_mark()
        self._workers: list[Worker] = []
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        # A thread waits on each busy worker. None starts before the first task, so none is forked.
        self._threads = ThreadPoolExecutor(count)
        try:
            for _number in range(count):
                self._workers.append(worker := Worker(self._mark, _serve))
                self._idle.put(worker)
        except BaseException:
            self.close()
            raise

    def submit(self, function: Callable[[Any], Any], task: Any) -> Future[Any]:
        return self._threads.submit(self._call, function, task)

    def _call(self, function: Callable[[Any], Any], task: Any) -> Any:
        worker = self._idle.get()
        try:
            return worker.call(function, task)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        """Whatever they are still working on is no longer wanted."""
        for worker in self._workers:
            worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.end()
        if any(worker.is_busy for worker in self._workers):
            kill_marked(self._mark)


class Worker:
    def __init__(self, mark: str, serve: Callable[[Connection], None]) -> None:
        self.is_busy = False
        self.pipe, far_end = Pipe()
        # Only the worker may hold the far end, or the pipe would outlive it.
        with far_end:
            self.process = Process(target=_begin, args=(serve, far_end, mark))
            self.process.start()

    def call(self, function: Callable[[Any], Any], task: Any) -> Any:
        self.is_busy = True
        try:
            self.pipe.send((function, task))
            result, error = self.pipe.recv()
        except (EOFError, OSError):
            how = self.death()
            raise BadInput(
                _("a worker process died ({how}); run the same command again to go on", how=how)
            ) from None
        self.is_busy = False
        if error is not None:
            raise error
        return result

    def death(self) -> str:
        """How the process ended, once its pipe has."""
        self.process.join(1)
        status = self.process.exitcode or 0
        return _("signal {n}", n=-status) if status < 0 else _("exit status {n}", n=status)

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _begin(serve: Callable[[Connection], None], pipe: Connection, mark: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    os.environ[MARK] = mark
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=pipe.close)  # A plug-in may fork.
    serve(pipe)


def _serve(pipe: Connection) -> None:
    while True:
        try:
            function, task = pipe.recv()
            pipe.send((function(task), None))
        except BaseException as error:
            try:
                pipe.send((None, _portable(error)))
            except OSError:
                return  # The parent is gone.


def _portable(error: BaseException) -> BaseException:
    """The error with its traceback, as one that survives the pipe."""
    where = f"In a worker process:\n{traceback.format_exc()}"
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        error = RuntimeError(f"{type(error).__name__}: {error}")
    error.add_note(where)
    return error


def _die_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
