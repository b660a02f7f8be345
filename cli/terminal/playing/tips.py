"""Which of a game's tips have been shown at this terminal."""

from collections.abc import Iterable
from typing import Final

from msgspec import Struct
from rich.text import Text

from cli import saved
from cli.catalogue import _
from cli.terminal.playing.tables.table import Sight
from eventcore.present.tips import tips_for
from eventcore.safe_text import printable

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
    def are_new(self) -> bool:
        return not self._memory.shown

    def switch(self) -> str:
        """Turns tips off, or on from the first, and says which."""
        self._memory, self._place = Memory(not self._memory.is_on), None
        saved.keep(FILE, self._memory)
        if self._memory.is_on:
            return _("Tips are on, and start again from the first.")
        return _("Tips are off. Type tips to have them again.")

    def due(self, sight: Sight) -> dict[str, str]:
        """The most pressing tips not yet shown, by key. They stay until the next move."""
        seen, seat = sight.history, sight.mover
        if not (self._memory.is_on and seat and sight.legal):
            return {}
        if self._place != (place := (seat, seen.position)):
            new = [tip for tip in tips_for(seen, seat).items() if tip[0] not in self._memory.shown]
            self._place, self._due = place, dict(new[:MOST_AT_ONCE])
        return self._due

    def mark_shown(self, keys: Iterable[str]) -> None:
        if new := {*keys} - self._memory.shown:
            self._memory.shown |= new
            saved.keep(FILE, self._memory)


def as_text(tip: str) -> Text:
    return Text.assemble((_("Tip: "), "bold"), printable(tip), style="green")
