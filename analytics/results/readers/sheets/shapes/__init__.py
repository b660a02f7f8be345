"""The second step: the built-in readings, for the shapes of sheet that many people have."""

from collections.abc import Mapping

from analytics.catalogue import _
from analytics.results.plays import LeftOut
from analytics.results.readers.sheets.cells.table import MAX_TITLE_ROWS, Tab
from analytics.results.readers.sheets.reading import Reading
from analytics.results.readers.sheets.shapes.body import Body
from analytics.results.readers.sheets.shapes.crosstables import (
    Crosstable,
    find_crosstable,
    read_crosstable,
)
from analytics.results.readers.sheets.shapes.game_rows import GameRows
from analytics.results.readers.sheets.shapes.layout import find_layout, wanted
from analytics.results.readers.sheets.shapes.player_rows import PlayerRows
from analytics.results.readers.sheets.shapes.roles import Layout
from eventcore.errors import BadInput

Shape = Layout | Crosstable


def find_shape(tab: Tab, columns: Mapping[str, str]) -> Shape | None:
    for start in range(min(len(tab.top), MAX_TITLE_ROWS)):
        rows = tab.top[start:]
        if sum(map(bool, rows[0][1])) > 1:
            crosstable = None if wanted(columns) else find_crosstable(rows)
            if crosstable and any(find_crosstable(tab.top[n:start]) for n in range(start)):
                raise BadInput(
                    _(
                        "line {line}: a second table starts here; put each in a sheet of its own",
                        line=crosstable.line,
                    )
                )
            if shape := crosstable or find_layout(rows, columns):
                return shape
    return None


def read_shape(tab: Tab, shape: Shape, columns: Mapping[str, str]) -> tuple[Reading, list[LeftOut]]:
    """Also returns the rows that belong to no game."""
    if isinstance(shape, Crosstable):
        return read_crosstable(tab, shape, columns.get("nil")), []
    body = Body(tab, shape, columns)
    reading = (PlayerRows(body) if shape.shape == "player rows" else GameRows(body)).reading()
    if shape.idle:
        reading.warnings.append(
            _.later("--columns {roles} has no effect on a sheet of this shape", roles=shape.idle)
        )
    return reading, body.left_out
