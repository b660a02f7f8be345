"""One table, with a column for each colour: who has which crystals, and what each plant needs."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from rich.text import Text

from eventcore.present.canvas import MARKED, SEAT_INKS, centred, flowed, joined, shorten

from ...catalogue import _
from ...rules.components import COLOURS, OBJECTS, Colour, Object
from ...rules.thing_names import COLOUR_NAMES
from ..move_words import word
from .scene import PAINTS, SHORT_COLOURS, Scene

HELD: Final = "●"
LACKING: Final = "○"
LABEL: Final = 11
"""The width of the first column, and of the objects after the last."""


def rows(scene: Scene, width: int) -> tuple[list[Text], list[Text], list[Text]]:
    """The rows of crystals, the plants' heading, and the plants."""
    names = [str(COLOUR_NAMES[colour]) for colour in COLOURS]
    if 2 * LABEL + len(COLOURS) * (max(map(len, names)) + 1) > width:
        names = [str(SHORT_COLOURS[colour]) for colour in COLOURS]
    column = max(map(len, names)) + 1

    def row(label: str, style: str, cells: Iterable[Text], mark: str = " ") -> Text:
        first = joined(mark, (shorten(label, LABEL - 1), style))
        padded = (joined(" ", centred(cell, column - 1)) for cell in cells)
        return joined(first, " " * (LABEL - first.cell_len), *padded)

    table, after = scene.table, scene.after
    heads = [joined((name, PAINTS[each])) for name, each in zip(names, COLOURS, strict=True)]
    crystals = [row(_("Crystals"), "bold", heads)]
    for seat, (old, new) in enumerate(zip(table.players, after.players, strict=True), 1):
        counts = _counts(old.crystals, new.crystals)
        crystals.append(row(scene.names[seat], f"bold {SEAT_INKS[seat - 1]}", counts))
    crystals.append(row(_("Supply"), "dim", _counts(table.supply, table.supply, "dim")))
    if not scene.mover or not table.display:
        return crystals, [], []

    # A move shows what it would add, but a plant that is being saved shows what pays for it.
    mover = (after if after.display == table.display else table).players[scene.mover - 1]
    plants, owned = [], [*mover.crystals, *mover.objects]
    for plant in table.display:
        cost, is_saved = scene.box.plants.get(plant, ()), plant not in after.display
        cells = [_needs(cost.count(each), owned.count(each), PAINTS[each]) for each in COLOURS]
        start = row(word(plant), MARKED * is_saved, cells, "+" if is_saved else " ")
        start.rstrip()
        start.pad_right(LABEL + len(COLOURS) * column - 1 - start.cell_len)
        objects = [_object(each, is_held=each in owned) for each in OBJECTS if each in cost]
        plants += flowed([start, *objects], width, indent=LABEL)
    held = _("{name} has", name=shorten(scene.names[scene.mover], LABEL - 2))
    key = joined(f" {HELD} {held}  {LACKING} ", _("lacks"))
    key.stylize("dim")
    return crystals, [joined(row(_("Plants"), "bold", ()), key)], plants


def _counts(before: Sequence[Colour], after: Sequence[Colour], style: str = "") -> Iterator[Text]:
    for colour in COLOURS:
        had, has = before.count(colour), after.count(colour)
        if had != has:
            yield joined((f"{had}→{has}" if max(had, has) < 10 else f"{has - had:+}", MARKED))
        else:
            yield joined((str(had), style or "bold") if had else ("·", "dim"))


def _needs(needed: int, owned: int, style: str = "") -> Text:
    held = min(needed, owned)
    marks = HELD * held + LACKING * (needed - held)
    return joined((marks if needed <= 3 else f"{held}/{needed}", style))


def _object(name: Object, *, is_held: bool) -> Text:
    """The longest name gives up the space after its mark, to stay on the plant's line."""
    return joined(_needs(1, is_held), " " * (len(word(name)) < LABEL - 1), word(name))
