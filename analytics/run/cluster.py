"""Workers on a Dask cluster. A fault in the cluster stops the run, and never decides a game."""

import io
import logging
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from types import SimpleNamespace
from typing import Any, Final

from analytics.catalogue import _
from analytics.run.fixtures import FalseStart, Fixture, play_out
from analytics.run.requirements import Requirement, check, requirements_of, run_checked
from eventcore import BadInput, __version__
from eventcore.errors import reason_of
from eventcore.log.forfeits import read_reason
from eventcore.play.players import Entrant
from eventcore.translation import in_this_language

WORKER_WAIT: Final = 60
"""Seconds that a run waits while the cluster has no worker."""
SCHEDULER_WAIT: Final = 30
"""Seconds after which a silent scheduler counts as dead."""
FETCH_WAIT: Final = 10
"""Seconds for a finished result to arrive, before asking whether any worker is left."""
ROLL_CALL: Final = 0.5
"""Seconds between counts of the workers."""

log = logging.getLogger(__name__)


@contextmanager
def cluster(address: str) -> Iterator["Cluster"]:
    try:
        import distributed
    except ImportError:
        raise BadInput(_("--scheduler needs Dask: install eventcore-games[cluster]")) from None
    dask: Any = distributed
    with ExitStack() as stack:
        if not log.isEnabledFor(logging.DEBUG):
            # Dask would log a traceback for each fault that is reported here in a line.
            for theirs in map(logging.getLogger, ["distributed", "distributed.client"]):
                stack.callback(theirs.setLevel, theirs.level)
                theirs.setLevel(logging.CRITICAL + 1)
        try:
            client = dask.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BadInput(
                _(
                    "no Dask scheduler answers at {address}: {error}",
                    address=address,
                    error=reason_of(error),
                )
            ) from None
        stack.callback(_leave, client)
        yield Cluster(client, address)


def _leave(client: Any) -> None:
    with suppress(OSError):
        client.close(timeout=5)


class Cluster:
    """Checks every worker when a requirement first comes up, and each again with every task."""

    def __init__(self, client: Any, address: str) -> None:
        self.threads = 0
        self._client = client
        self._address = address
        self._counted = 0.0
        self._errand = _errand()
        self._checked: set[Requirement] = set()
        self._failing: list[Entrant] = []
        with self._connected():
            _host, fault, _nothing = client.run_on_scheduler(self._errand, _pack(check, []))
            if fault:
                raise BadInput(
                    _(
                        "the Dask scheduler at {address} cannot be used: {why}",
                        address=address,
                        why=fault,
                    )
                )
            self._count_workers()
            self._check_workers([])
        log.info("cluster joined", extra={"threads": self.threads})

    def submit(self, function: Callable[[Any], Any], task: Any) -> Any:
        """Gives something with a `result()`, as a future has."""
        requirements = [
            requirement
            for fixture in _fixtures_in(task)
            for requirement in requirements_of(fixture)
        ]
        with self._connected():
            if not self._checked.issuperset(requirements):
                self._check_workers(requirements)
            packed = _pack(run_checked, requirements, function, task)
            future = self._client.submit(self._errand, packed, pure=False)
        return SimpleNamespace(result=partial(self._result, future))

    def _result(self, future: Any) -> Any:
        from distributed import KilledWorker

        while True:
            with self._connected():
                self._count_workers()
                with suppress(TimeoutError):
                    future.exception(timeout=ROLL_CALL)
                    if future.status != "error":
                        worker, fault, answer = future.result(timeout=FETCH_WAIT)
                        break
            if future.status == "error":
                if isinstance(error := future.exception(), KilledWorker):
                    raise BadInput(
                        _(
                            "one Dask worker after another died on a game; run the same command "
                            "again to go on"
                        )
                    )
                raise error
        if fault:
            raise _unfit(worker, fault)
        result, doubts = answer
        for doubt in doubts:
            self._confirm(doubt, worker)
        return result

    def _confirm(self, doubt: FalseStart, worker: str) -> None:
        """A bot that fails on a worker before its first move forfeits only if it does so here."""
        if doubt.entrant in self._failing:
            return
        here = FalseStart.of(doubt.fixture, play_out(doubt.fixture))
        if not here or here.entrant != doubt.entrant:
            name = doubt.entrant.player.name
            why = _(
                "it got no move from {name}, who plays here ({reason})",
                name=name,
                reason=read_reason(doubt.reason),
            )
            raise _unfit(worker, why)
        self._failing.append(doubt.entrant)

    def _check_workers(self, requirements: list[Requirement]) -> None:
        answers = self._client.run(self._errand, _pack(check, requirements), on_error="ignore")
        for worker, (_host, fault, _nothing) in answers.items():
            if fault:
                raise _unfit(worker, fault)
        self._checked.update(requirements)

    def _count_workers(self) -> None:
        start = time.monotonic()
        if start < self._counted + ROLL_CALL:
            return
        if not (threads := self._threads_now()):
            log.warning(
                _(
                    "the Dask scheduler at {address} has no worker; waiting {seconds:g} s for one",
                    address=self._address,
                    seconds=WORKER_WAIT,
                )
            )
        while not threads:
            if time.monotonic() > start + WORKER_WAIT:
                raise BadInput(
                    _(
                        "no worker came in {seconds:g} s; start one, and run the same command "
                        "again to go on",
                        seconds=WORKER_WAIT,
                    )
                )
            time.sleep(ROLL_CALL)
            threads = self._threads_now()
        self.threads, self._counted = threads, time.monotonic()

    def _threads_now(self) -> int:
        if self._client.status != "running":
            raise ConnectionError
        return sum(self._client.nthreads(callback_timeout=SCHEDULER_WAIT).values())

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            # A client that has lost its scheduler fails in many ways.
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise BadInput(
                _(
                    "the Dask scheduler at {address} stopped answering; run the same command "
                    "again to go on",
                    address=self._address,
                )
            ) from error


def _unfit(worker: str, fault: str) -> BadInput:
    return BadInput(
        _(
            "the Dask worker at {address} cannot be used: {why}. Fix it or stop it, and run the "
            "same command again to go on",
            address=worker,
            why=fault,
        )
    )


def _pack(function: Callable[..., Any], *arguments: Any) -> bytes:
    return pickle.dumps(in_this_language(partial(function, *arguments)))


def _errand() -> Callable[[bytes], tuple[str, str | None, Any]]:
    """A function that runs a packed call. It gives the worker's address, any fault and the result.

    Dask sends a nested function whole, so it runs even where eventcore is not installed. There,
    a task that named anything of ours would fail before it could say why.
    """
    wanted = __version__
    # The worker fills in the rest.
    lacks = _("it lacks eventcore-games {wanted} ({error})", wanted=wanted, error="{}")
    differs = _("it has eventcore-games {version}, not {wanted}", wanted=wanted, version="{}")

    def errand(packed: bytes) -> tuple[str, str | None, Any]:
        import distributed

        where = ""
        with suppress(ValueError):  # Only a task has a worker.
            where = distributed.get_worker().address
        try:
            from analytics.run.requirements import Unfit
            from eventcore import __version__ as version
        except ImportError as error:
            return where, lacks.format(error), None
        if version != wanted:
            return where, differs.format(version), None
        try:
            return where, None, pickle.loads(packed)()
        except Unfit as fault:
            return where, str(fault), None

    return errand


def _fixtures_in(task: Any) -> list[Fixture]:
    """Finds the fixtures anywhere in a task, by pickling it as it will be pickled for a worker."""
    found = []

    class Finder(pickle.Pickler):
        def persistent_id(self, part: Any) -> int | None:
            if not isinstance(part, Fixture):
                return None
            found.append(part)
            return len(found)

    Finder(io.BytesIO()).dump(task)
    return found
