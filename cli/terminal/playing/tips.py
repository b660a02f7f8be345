"""Which of a game's tips have been shown at this terminal."""

from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from cli import saved
from eventcore import History
from eventcore.present.tips import tips_for

FILE: Final = "tips.json"
MOST_AT_ONCE: Final = 2


class Memory(Struct):
    is_on: bool = True
    shown: set[str] = set()


class Tips:
    def __init__(self) -> None:
        self._memory = saved.recall(FILE, Memory)
        self._place: tuple[int, str] | None = None
        """The seat and the position that `_due` is for."""
        self._due: dict[str, str] = {}

    @property
    def is_on(self) -> bool:
        return self._memory.is_on

    @property
    def are_new(self) -> bool:
        return not self._memory.shown

    def switch(self, is_on: bool) -> None:
        """Switched on, they begin again."""
        self._memory, self._place = Memory(is_on), None
        saved.keep(FILE, self._memory)

    def due(self, seen: History, seat: int) -> dict[str, str]:
        """By key, the most pressing of those not shown yet. They stay until the next move."""
        if not self.is_on:
            return {}
        if self._place != (place := (seat, seen.hash_at(len(seen.moves)))):
            new = [tip for tip in tips_for(seen, seat).items() if tip[0] not in self._memory.shown]
            self._place, self._due = place, dict(new[:MOST_AT_ONCE])
        return self._due

    def mark_shown(self, keys: Iterable[str]) -> None:
        if new := {*keys} - self._memory.shown:
            self._memory.shown |= new
            saved.keep(FILE, self._memory)
