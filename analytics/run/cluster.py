"""Workers on a Dask cluster."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from eventcore import BadInput, __version__

log = logging.getLogger(__name__)


@contextmanager
def cluster(address: str) -> Iterator[tuple[Callable[..., Any], int]]:
    """Gives a function that submits a task, and how many tasks can run at once."""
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
            yield partial(client.submit, pure=False), threads
        except (dask.KilledWorker, dask.CancelledError, OSError) as error:
            raise BadInput(f"the run stopped ({error}); run it again to go on") from None


def _version() -> str:
    return __version__
