"""A seat at either server, as its page would talk to it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import json
from tic_tac_toe import SQUARES
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosedOK


class Seat:
    """`moves` is how many moves it has seen."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.moves = socket, -1
        self._has_news = asyncio.Event()
        self._listener = asyncio.create_task(self._listen())
        self._listener.add_done_callback(lambda _task: self._has_news.set())

    async def _listen(self) -> None:
        with suppress(ConnectionClosedOK):
            async for text in self.socket:
                await self.hear(text)
                self._has_news.set()

    async def hear(self, text: str) -> None:
        raise NotImplementedError

    async def until(self, holds: Callable[[], object]) -> None:
        while not holds():
            if self._listener.done():
                raise ConnectionError("the server closed the connection")
            self._has_news.clear()
            await self._has_news.wait()

    async def sees(self, n: int) -> None:
        await self.until(lambda: self.moves >= n)


class OurSeat(Seat):
    frame: dict[str, Any]
    answer: dict[str, str] | None = None

    @classmethod
    async def take(cls, link: str) -> "OurSeat":
        seat = cls(await connect(f"{link.replace('http', 'ws', 1)}/socket", proxy=None))
        await seat.sees(0)
        return seat

    async def hear(self, text: str) -> None:
        message = json.decode(text)
        if message["type"] == "frame":
            self.frame, self.moves = message, message["steps"][-1]["n"]
        else:
            self.answer = message

    async def play(self, move: str) -> None:
        self.answer, asked = None, {"do": "move", "text": move, "position": self.frame["position"]}
        await self.socket.send(json.encode(asked), text=True)


class TheirSeat(Seat):
    """It speaks Socket.IO: 0 opens, 2 and 3 are ping and pong, 40 joins, and 42 is an event."""

    place: dict[str, Any]

    @classmethod
    async def take(cls, place: dict[str, Any]) -> "TheirSeat":
        address = f"ws://127.0.0.1:{place['port']}/socket.io/?EIO=4&transport=websocket"
        seat = cls(await connect(address, proxy=None))
        seat.place = place
        await seat.sees(0)
        return seat

    async def hear(self, text: str) -> None:
        if text.startswith("42"):
            event, *arguments = json.decode(text.partition(",")[2])
            if event in ("sync", "update"):
                self.moves = (arguments[1]["state"] if event == "sync" else arguments[1])[
                    "_stateID"
                ]
        elif text.startswith("40"):
            await self._emit("sync", *(self.place[each] for each in ("match", "player", "key")), 2)
        else:
            await self.socket.send("3" if text == "2" else "40/tic-tac-toe,")

    async def play(self, move: str) -> None:
        player, square = self.place["player"], SQUARES.index(move.split()[1])
        mark = {
            "type": "mark",
            "args": [square],
            "playerID": player,
            "credentials": self.place["key"],
        }
        action = {"type": "MAKE_MOVE", "payload": mark}
        await self._emit("update", action, self.moves, self.place["match"], player)

    async def _emit(self, *event: object) -> None:
        await self.socket.send(b"42/tic-tac-toe," + json.encode(event), text=True)
