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
    seen: dict[str, set[str]] = {}


class Tips:
    def __init__(self) -> None:
        self._memory = saved.recall(FILE, Memory)
        self._place: tuple[str, str] | None = None
        """Who last looked for tips, and at which position."""
        self._due: dict[str, str] = {}

    @property
    def is_on(self) -> bool:
        return self._memory.is_on

    @property
    def are_new(self) -> bool:
        return not self._memory.seen

    def switch(self, is_on: bool) -> None:
        """Switched on, they begin again."""
        self._memory, self._place = Memory(is_on), None
        saved.keep(FILE, self._memory)

    def due(self, seen: History, seat: int) -> dict[str, str]:
        """By key, the most pressing of those not shown yet. They stay until the next move."""
        if not self.is_on:
            return {}
        reader = seen.game.name
        if seen.game.has_secrets:  # Or a tip that never came would tell that a rival has had it.
            reader += f" {seen.header.players[seat - 1].name}"
        if self._place != (place := (reader, seen.hash_at(len(seen.moves)))):
            known = self._memory.seen.get(reader, ())
            new = [tip for tip in tips_for(seen, seat).items() if tip[0] not in known]
            self._place, self._due = place, dict(new[:MOST_AT_ONCE])
        return self._due

    def mark_shown(self, keys: Iterable[str]) -> None:
        if self._place and (new := {*keys} - self._memory.seen.get(self._place[0], set())):
            self._memory.seen.setdefault(self._place[0], set()).update(new)
            saved.keep(FILE, self._memory)
