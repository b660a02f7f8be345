"""What the terminal's board shows: a position, and how a move would change it."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct
from rich.cells import cell_len
from rich.text import Text

from eventcore import Move, Names
from eventcore.present.canvas import figure, joined
from eventcore.translation import Phrase

from ...catalogue import _
from ...rules.components import Colour, Components
from ...rules.state import EdAndWolfTable

PAINTS: Final[dict[Colour, str]] = {
    "black": "white on grey30",
    "blue": "bright_blue",
    "green": "green",
    "yellow": "yellow",
}
SHORT_COLOURS: Final[dict[Colour, Phrase]] = {
    "black": _.later("blk"),
    "blue": _.later("blu"),
    "green": _.later("grn"),
    "yellow": _.later("yel"),
}
MOVER: Final = "▶"


class Scene(Struct, frozen=True):
    box: Components
    names: Names
    legal: Sequence[Move]
    table: EdAndWolfTable
    move: Move | None
    after: EdAndWolfTable
    """The table as the move would leave it before any draw. With no move, it is `table`."""

    @property
    def mover(self) -> int | None:
        return None if self.table.result else self.table.seat

    def initial(self, seat: int) -> str:
        """A player on the smallest tiles. If initials would not tell them apart, it is the seat."""
        initials = {each: name[:1].upper() for each, name in self.names.items()}
        usable = {each for each in initials.values() if len(each) == cell_len(each) == 1}
        return initials[seat] if len(usable) == len(initials) else str(seat)

    def figure(self, seat: int, label: str) -> Text:
        return joined(MOVER * (seat == self.mover), figure(seat, label))
