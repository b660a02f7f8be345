"""Puts the board together, for a terminal and for a browser.

The methods import the parts, because those are slow to load and a simulation never draws.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Final

from eventcore import Event, Move, Names
from eventcore.present.preview import foreseen
from eventcore.rules.presentation import Presentation

from ..catalogue import _
from ..rules.rules import EdAndWolfRules
from ..rules.state import EdAndWolfTable

if TYPE_CHECKING:
    from rich.text import Text

GAP: Final = 8


class Board(Presentation[EdAndWolfTable], EdAndWolfRules):
    ascii_glyphs: ClassVar = dict(zip("▶┄┊█♣●○╭╮╰╯", r">.:#%*-/\\/", strict=True))

    def draw(self, table: EdAndWolfTable, names: Names) -> "Text":
        return self._drawn(table, names, 80, None, None)

    def draw_within(
        self, table: EdAndWolfTable, names: Names, width: int, height: int, move: Move | None = None
    ) -> "Text":
        return self._drawn(table, names, width, max(1, height), move)

    def _drawn(
        self, table: EdAndWolfTable, names: Names, width: int, height: int | None, move: Move | None
    ) -> "Text":
        from .drawing import board
        from .drawing.scene import Scene

        after = foreseen(self, table, move)
        scene = Scene(self.components, names, self.legal(table), table, move, after)
        return board(scene, width, height)

    def read_aloud(self, table: EdAndWolfTable, names: Names) -> list[str]:
        from .picture import panels

        drawn = panels(self.components, table, self.legal(table), names)
        return [each.description for each in drawn]

    def picture(self, table: EdAndWolfTable, names: Names) -> str:
        """The panels in two columns."""
        from eventcore.present.svg import document, group

        from .picture import panels
        from .picture.parts import WIDTH

        board, *others = panels(self.components, table, self.legal(table), names)
        placed, y = [board.drawing], 0
        for each in others:
            placed.append(group(WIDTH + GAP, y, each.drawing))
            y += each.height + GAP
        description = _("The garden and the house, the plants on display, and the players' things")
        return document(2 * WIDTH + GAP, max(board.height, y - GAP), description, *placed)

    def picture_panels(self, table: EdAndWolfTable, names: Names) -> list[str]:
        return self.panels_after(table, names, ())

    def panels_after(
        self, table: EdAndWolfTable, names: Names, events: Sequence[Event]
    ) -> list[str]:
        from .picture import panels

        drawn = panels(self.components, table, self.legal(table), names, events)
        return [each.alone for each in drawn]
