"""Puts the board together, for a terminal and for a browser.

The methods import the parts, because those are slow to load and a simulation never draws.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Final

from eventcore import Event, Move, Names
from eventcore.present.preview import foreseen
from eventcore.rules.presentation import Presentation

from ..rules.rules import GardensRules
from ..rules.state import GardensTable

if TYPE_CHECKING:
    from rich.text import Text

GAP: Final = 8


class Board(Presentation[GardensTable], GardensRules):
    ascii_glyphs: ClassVar = dict(zip("•ψ♣☀☁≈▶", "oyT*C~>", strict=True))

    def draw(self, table: GardensTable, names: Names) -> "Text":
        from .drawing import Scene, board

        return board(Scene(self, names, table, table), 80, None)

    def draw_within(
        self, table: GardensTable, names: Names, width: int, height: int, move: Move | None = None
    ) -> "Text":
        from .drawing import Scene, board

        after = foreseen(self, table, move)
        return board(Scene(self, names, table, after), width, height)

    def read_aloud(self, table: GardensTable, names: Names) -> list[str]:
        from .picture import descriptions

        return [*descriptions.board(self, table, names), *descriptions.stores(self, table, names)]

    def picture(self, table: GardensTable, names: Names) -> str:
        from eventcore.present.svg import document, group

        from .picture import panels
        from .picture.shapes import WIDTH

        heights, texts, (left, right) = zip(*panels(self, table, names), strict=True)
        beside = group(WIDTH + GAP, 0, right)
        return document(2 * WIDTH + GAP, max(heights), " ".join(texts), left, beside)

    def picture_panels(self, table: GardensTable, names: Names) -> list[str]:
        return self.panels_after(table, names, ())

    def panels_after(self, table: GardensTable, names: Names, events: Sequence[Event]) -> list[str]:
        from eventcore.present.svg import document

        from .picture import panels
        from .picture.shapes import WIDTH

        return [document(WIDTH, *panel) for panel in panels(self, table, names, events)]
