"""A terminal's connection to a served table. It holds what a browser's page would."""

import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Final
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import msgspec
from websockets import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from cli.catalogue import _
from cli.shared.protocol import (
    NO_SUCH_LINK,
    Done,
    Frame,
    Refused,
    ServerMessage,
    ViewerRequest,
)
from eventcore import BadInput, History, Refusal
from eventcore.errors import reason_of
from eventcore.translation import language
from replays.files.address import Address
from replays.files.limits import MAX_GAME_BYTES
from replays.files.reader import decode
from replays.files.splitting import split

PATIENCE: Final = 60
"""For how many seconds to keep trying to reach a server that has gone away."""


class Lost(Exception):
    """The player cannot go on playing at this table."""


class Connection:
    """`history` is this link's side of the game, in the position of `frame`."""

    frame: Frame
    history: History

    def __init__(self, link: str) -> None:
        try:
            parts = urlsplit(link.strip())
            self._server = f"{parts.hostname}:{parts.port}" if parts.port else f"{parts.hostname}"
        except ValueError as error:
            raise BadInput(f"{link}: {error}") from None
        if not parts.path.startswith(("/table/", "/tournament/")):
            raise BadInput(
                _("that is not a link to a table; `eventcore serve` prints a link for each seat")
            )
        self._link = f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"
        self._sockets = ExitStack()
        self.is_cut_off = False
        """From when `catch_up` finds the server gone, until it has sent a frame again."""
        self.taken_back: list[str] = []
        """What the frames have told of undos and amendments. Whoever reads it empties it."""

    @property
    def seat(self) -> int | None:
        return next((each.seat for each in self.frame.players if each.is_you), None)

    def open(self) -> None:
        if urlsplit(self._link).path.startswith("/tournament/"):
            self._link = self._entrants_table()
        self._socket = self._connect(patience=0)
        self.wait()

    def close(self) -> None:
        self._sockets.close()

    def wait(self) -> None:
        """Waits until the table has changed."""
        while not isinstance(self._hear(None), Frame):
            pass

    def catch_up(self) -> bool:
        """Takes in any frames that have arrived, and returns whether there is anything new.

        It reports a broken connection at once, and only the next call waits for it to mend.
        """
        has_changed, was_cut_off = False, self.is_cut_off
        with suppress(TimeoutError):
            while was_cut_off or not self.is_cut_off:
                has_changed |= isinstance(self._hear(0), Frame)
        return has_changed or self.is_cut_off != was_cut_off

    def ask(self, request: ViewerRequest) -> Done:
        socket = self._socket
        with suppress(ConnectionClosed):
            socket.send(msgspec.json.encode(request).decode())
        while not isinstance(answer := self._hear(None), Done | Refused):
            if self._socket is not socket:
                raise Refusal(
                    "cut-off",
                    _(
                        "The connection broke, so that may not have been done. Check before "
                        "you try again."
                    ),
                )
        if isinstance(answer, Refused):
            raise Refusal(answer.rule, answer.text)
        return answer

    def download(self) -> History:
        """The log as it is now, which may be ahead of the last frame."""
        try:
            return self._log()
        except OSError as error:
            why = _("cannot reach {server}: {why}", server=self._server, why=error)
            raise Refusal("cut-off", why) from None

    def _log(self) -> History:
        with _fetch(f"{self._link}/log") as log:
            return decode(Address(Path(self._server)), next(split(log))).history

    def _entrants_table(self) -> str:
        try:
            with _fetch(f"{self._link}/games/next") as page:
                link: str = page.url
        except OSError as error:
            raise Lost(_("cannot reach {server}: {why}", server=self._server, why=error)) from None
        if not urlsplit(link).path.startswith("/table/"):
            raise Lost(_("that link has no game to play now"))
        return link

    def _hear(self, timeout: float | None) -> ServerMessage | None:
        try:
            message: ServerMessage = msgspec.json.decode(
                self._socket.recv(timeout), type=ServerMessage
            )
        except msgspec.DecodeError:
            raise Lost(
                _("{server} is not running this version of eventcore", server=self._server)
            ) from None
        except ConnectionClosed as closed:
            code = closed.rcvd.code if closed.rcvd else 0
            if code == NO_SUCH_LINK:
                raise Lost(_("This link leads nowhere. Ask the host for a new one.")) from None
            if code >= 4000:
                raise Lost(_("The server cannot seat you now. Ask the host.")) from None
            if timeout is None or self.is_cut_off:
                self._socket = self._connect(PATIENCE)
            self.is_cut_off = True
            return None
        return message if not isinstance(message, Frame) or self._take(message) else None

    def _take(self, frame: Frame) -> bool:
        """Fetches the log for a frame.

        It returns False if the game has moved on or the server has gone, and then another frame
        will follow.
        """
        if frame.is_void:
            raise Lost(_("This table is void, so its game does not count."))
        self.taken_back += frame.taken_back.splitlines()
        try:
            history = self._log()
        except OSError:
            self._socket.close()
            return False
        if not frame.position.startswith(f"{len(history.moves)}."):
            return False
        self.frame, self.history, self.is_cut_off = frame, history, False
        return True

    def _connect(self, patience: float) -> ClientConnection:
        address = self._link.replace("http", "ws", 1) + f"/socket?lang={language.get()}"
        deadline = time.monotonic() + patience
        while True:
            try:
                socket = connect(address, proxy=None, max_size=MAX_GAME_BYTES)
                return self._sockets.enter_context(socket)
            except (OSError, UnicodeError, WebSocketException) as error:
                if time.monotonic() >= deadline:
                    why = reason_of(error)
                    text = _("cannot reach {server}: {why}", server=self._server, why=why)
                    raise Lost(text) from None
            time.sleep(0.5)


def _fetch(url: str) -> Any:
    """A table is usually on the home network, which a proxy for the internet cannot reach."""
    return build_opener(ProxyHandler({})).open(url, timeout=PATIENCE)
