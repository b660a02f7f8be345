"""The position for other programs: as JSON, and as numbers. docs/games.md describes both."""

from typing import get_args

from eventcore.rules.presentation import Presentation
from eventcore.rules.strategy import Strategy

from ..rules.components import GARDENS, PIECES, Piece
from ..rules.rules import GardensRules
from ..rules.state import GardensTable, Phase


class View(Presentation[GardensTable], Strategy[GardensTable], GardensRules):
    def view(self, table: GardensTable) -> dict[str, object]:
        return {
            "phase": table.phase,
            "turn": table.seat,
            "sun": table.sun,
            "pond": table.pond,
            "clouds_left": self.clouds_left(table),
            "spare": _counts(table.spare),
            "gardens": {
                garden: {**_counts(plot.pieces), "clouds": plot.clouds}
                for garden, plot in zip(GARDENS, table.plots, strict=True)
            },
            "players": [
                {
                    "seat": seat,
                    "garden": character.garden,
                    "space": character.space,
                    "store": {
                        **_counts(table.store(seat).pieces),
                        "drops": table.store(seat).drops,
                    },
                }
                for seat, character in enumerate(table.characters, 1)
            ],
        }

    def observe(self, table: GardensTable, seat: int) -> list[float]:
        numbers: list[float] = [table.phase == phase for phase in get_args(Phase)]
        numbers += [table.pond, *_counts(table.spare).values()]
        for garden, plot in zip(GARDENS, table.plots, strict=True):
            numbers += [table.sun == garden, plot.clouds, *_counts(plot.pieces).values()]
        for each in [*self.seats[seat - 1 :], *self.seats[: seat - 1]]:
            store, space = table.store(each), table.characters[each - 1].space
            numbers += [table.seat == each, store.drops, *_counts(store.pieces).values()]
            numbers += [space == other for other in range(len(self.spaces))]
        return numbers


def _counts(pieces: tuple[Piece, ...]) -> dict[str, int]:
    return {piece: pieces.count(piece) for piece in PIECES}
