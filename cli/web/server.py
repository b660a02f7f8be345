"""Listens, and joins the pages into one application."""

import asyncio
import gc
import ipaddress
import logging
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

import psutil
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from uvicorn.loops.auto import auto_loop_factory

from cli import saved
from cli.catalogue import _
from cli.web import pages
from cli.web.guard import Guard
from cli.web.limits import MAX_CONNECTIONS, MAX_MESSAGE_BYTES
from cli.web.links import Links
from cli.web.tables import Tables
from eventcore import BadInput, EventcoreError
from eventcore.errors import reason_of

logger = logging.getLogger(__name__)


def serve(host: str, port: int, url: str | None, begin: Callable[[Tables], object]) -> None:
    """Serves until Ctrl-C. `begin` is called as soon as the server is listening."""
    _allow_many_files()
    gc.set_threshold(20_000)  # At the usual 700, a busy server looks for cycles far too often.
    with _listen(host, port) as listener:
        own = _own_url(host, listener.getsockname()[1])
        urls = [_checked(url) if url else own, own]
        try:
            with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
                runner.run(_run(listener, urls, begin))
        except KeyboardInterrupt:
            os._exit(130)  # Python would wait for bots to finish thinking. Every move is saved.


async def _run(listener: socket.socket, urls: list[str], begin: Callable[[Tables], object]) -> None:
    app = Starlette(routes=pages.ROUTES, exception_handlers={EventcoreError: _cannot})
    app.state.tables = tables = Tables(Links(saved.data_folder() / "links"), urls[0])
    config = uvicorn.Config(
        Guard(app, urls),
        lifespan="off",
        log_config=None,
        access_log=False,  # An address holds its key.
        server_header=False,
        proxy_headers=False,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # It would cost about as much as drawing.
        limit_concurrency=2 * MAX_CONNECTIONS,
        timeout_graceful_shutdown=1,
    )
    lookout = asyncio.create_task(tables.look_out())
    try:
        begin(tables)
        gc.freeze()  # What is loaded by now stays, so no search for cycles need go through it.
        await uvicorn.Server(config).serve([listener])
    finally:
        lookout.cancel()
        tables.close()


def _cannot(_request: Request, error: Exception) -> Response:
    """The reason may name a path, so it is for the host's terminal."""
    logger.warning("%s", error)
    return PlainTextResponse(_("That cannot be done. The host's terminal says why."), 409)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_rest, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address[:2], family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        raise BadInput(
            _(
                "cannot listen on {host}, port {port}: {why}; see --port",
                host=host,
                port=port,
                why=reason_of(error),
            )
        ) from None


def _own_url(host: str, port: int) -> str:
    if host in ("0.0.0.0", "::"):
        host = _address_on_the_network() or "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _address_on_the_network() -> str | None:
    """This computer's address. It prefers a home network's, and takes a container's last."""
    found = [
        each.address
        for addresses in psutil.net_if_addrs().values()
        for each in addresses
        if each.family == socket.AF_INET and not ipaddress.ip_address(each.address).is_loopback
    ]
    return min(
        found, key=lambda a: (not a.startswith("192.168."), a.startswith("172.")), default=None
    )


def _checked(url: str) -> str:
    """Returns the URL as a browser writes it in an Origin header, without the usual port."""
    with suppress(ValueError, KeyError):
        parts = urlsplit(url.lower())
        usual = {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and parts.port != 0 and not (parts.path.strip("/") or parts.username):
            return f"{parts.scheme}://{parts.netloc.removesuffix(f':{usual}')}"
    raise BadInput(_("--url {url}: write it as https://games.example.org, with no path", url=url))


def _allow_many_files() -> None:
    """Each connection is an open file. At a usual limit, of 256 or 1,024, no log would open."""
    with suppress(ImportError, ValueError):  # Windows has no such limit.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * MAX_CONNECTIONS
        if 0 <= soft < wanted:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (hard if 0 <= hard < wanted else wanted, hard)
            )
