"""Keeps other sites out: by the Host and the Origin of a request, and by a policy for each page."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from typing import Final
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from cli.catalogue import _
from cli.web.limits import MAX_MESSAGE_BYTES

POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self' {sockets}; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS: Final = {
    # An address holds its key. With `no-referrer`, a form would not say its Origin.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """`urls` are the addresses that the server goes by, besides its IP addresses."""

    def __init__(self, app: ASGIApp, urls: Iterable[str]) -> None:
        self._app = app
        self._origins = {url.lower() for url in urls}
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine}.local"}
        self._names |= {urlsplit(url).hostname or "" for url in self._origins}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                headers.setdefault("Content-Security-Policy", self._policy(Headers(scope=scope)))
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (refusal := self._refusal(Headers(scope=scope))):
            app = PlainTextResponse(*refusal) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _policy(self, headers: Headers) -> str:
        """In Safari 15, 'self' does not cover a WebSocket, so the policy names our addresses."""
        origins = sorted({*self._origins, f"http://{headers.get('host', '').lower()}"})
        # A policy cannot name an IPv6 address, and nothing else may get into it through `Host`.
        named = (each for each in origins if re.fullmatch(r"https?://[a-z0-9.-]+(:[0-9]+)?", each))
        return POLICY.format(sockets=" ".join(each.replace("http", "ws", 1) for each in named))

    def _refusal(self, headers: Headers) -> tuple[str, int] | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return _(
                "This server does not answer to that address. If it is behind a proxy, start "
                "it with --url."
            ), 421
        own = f"https://{host}" if f"https://{host}" in self._origins else f"http://{host}"
        if origin and origin.lower() not in {*self._origins, own}:
            return _("Requests from other sites are refused."), 403
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or len(length) > 9 or int(length) > MAX_MESSAGE_BYTES:
            return _(
                "A request must state its length, of at most {limit:,} bytes.",
                limit=MAX_MESSAGE_BYTES,
            ), 413
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this server, but not an IP address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False
