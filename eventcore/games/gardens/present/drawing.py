"""The board for a terminal: four gardens inside the track, with the stores below."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Final, NamedTuple

from rich.text import Text

from eventcore import Names
from eventcore.present.canvas import (
    MARKED,
    Canvas,
    beside,
    centred,
    figure,
    flowed,
    joined,
    shorten,
    stack,
)

from ..catalogue import _
from ..rules.components import GARDENS, PIECES, Garden, Piece
from ..rules.rules import GardensRules
from ..rules.state import GardensTable, Store
from ..rules.thing_names import COLOUR_NAMES, GARDEN_NAMES, PIECE_NAMES, drops, until_winter
from .paints import PAINTS

NARROWEST: Final = 56
WIDEST: Final = 132
LOWEST: Final = 3
USUAL: Final = 4
TALLEST: Final = 11
"""The rows of a garden, with its fence."""
NORTH: Final = GARDENS[:2]
CORNERS: Final[dict[Garden, tuple[int, int]]] = {
    "nw": (0, 0),
    "ne": (1, 0),
    "sw": (0, 1),
    "se": (1, 1),
}

SYMBOLS: Final[dict[Piece, tuple[str, str]]] = {
    "seed": ("•", "yellow"),
    "sapling": ("ψ", "bright_green"),
    "tree": ("♣", "green"),
}
PLANTS: Final[dict[Piece, tuple[str, ...]]] = {
    "seed": ("•",),
    "sapling": ("ψ",),
    "tree": ("♣", "│"),
}
LARGE_PLANTS: Final[dict[Piece, tuple[str, ...]]] = {
    "seed": (" • ",),
    "sapling": (" ψ ", " │ "),
    "tree": (" ♣ ", "♣♣♣", " │ "),
}
"""Each from the top down."""
SUN_STYLE: Final = "bold yellow"
WATER_STYLE: Final = "bright_blue"


class Scene(NamedTuple):
    rules: GardensRules
    names: Names
    table: GardensTable
    after: GardensTable
    """The table as a move would leave it. Whatever differs from `table` is marked."""


def board(scene: Scene, width: int, height: int | None) -> Text:
    half = (min(max(width, NARROWEST), WIDEST) - 4) // 2
    north, south = _track(scene, half, "nw", "ne"), _track(scene, half, "sw", "se")
    below = _panel(scene, half)
    spare = 2 * USUAL if height is None else height - len(north) - len(south) - len(below)
    rows = min(max(spare // 2, LOWEST), TALLEST)
    return stack([*north, *_gardens(scene, half, rows), *south, *below])


def _track(scene: Scene, half: int, west: Garden, east: Garden) -> list[Text]:
    """Lines of stripes, each with a line on its outer side for the characters who stand there."""
    is_north = west in NORTH
    left, right = ("╭→", "→╮") if is_north else ("╰←", "←╯")
    blank = Text(" " * half)
    lines: list[Text] = []
    for halves in zip_longest(
        *(_stripes(scene, half, garden) for garden in (west, east)), fillvalue=(blank, blank)
    ):
        stripes, figures = zip(*halves, strict=True)
        pair = [joined((left, "dim"), *stripes, (right, "dim")), joined("  ", *figures)]
        lines += reversed(pair) if is_north else pair
    return lines


def _stripes(scene: Scene, half: int, garden: Garden) -> list[tuple[Text, Text]]:
    """A garden's part of the track, on as many lines as its colours' names need."""
    rules = scene.rules
    lines: list[dict[int, str]] = [{}]
    for space, (owner, colour) in enumerate(rules.spaces):
        if owner == garden:
            name = str(COLOUR_NAMES[colour])
            label = f"≈{name}≈ " if space == rules.pond_space else f"{name} "
            if sum(map(len, lines[-1].values())) + len(label) > half:
                lines.append({})
            lines[-1][space] = label

    def drawn(labels: dict[int, str]) -> tuple[Text, Text]:
        each, extra = divmod(half - sum(map(len, labels.values())), len(labels))
        stripes, figures = Text(), Text()
        for n, space in enumerate(labels if garden in NORTH else reversed(labels)):
            label = labels[space]
            width = len(label) + each + (n < extra)
            here = [s for s in rules.seats if scene.after.characters[s - 1].space == space]
            paint = f"black on {PAINTS[rules.spaces[space][1]]}"
            stripes.append(label.strip().center(width), paint)
            gap = Text(" " if 2 * len(here) <= width else "")
            figures += centred(gap.join(figure(seat, seat) for seat in here), width)
        return stripes, figures

    return [*map(drawn, lines)]


def _gardens(scene: Scene, half: int, rows: int) -> list[Text]:
    canvas = Canvas(2 * half + 4, 2 * rows)
    for y in range(2 * rows):
        up, down = "↑↓" if y in (rows // 2, 2 * rows - 1 - rows // 2) else "││"
        canvas.write(0, y, up, "dim")
        canvas.write(2 * half + 3, y, down, "dim")
    for garden, (column, row) in CORNERS.items():
        x, y = 2 + column * half, row * rows
        _fence(canvas, scene, garden, x, y, half - 2, rows)
        _plants(canvas, scene, garden, x + 1, y + rows - 2, half - 2, rows - 2)
    return canvas.lines()


def _fence(
    canvas: Canvas, scene: Scene, garden: Garden, x: int, y: int, inside: int, rows: int
) -> None:
    is_sunny = garden == scene.after.sun
    top, side, bottom = ("┏━┓", "┃", "┗━┛") if is_sunny else ("┌─┐", "│", "└─┘")
    style = SUN_STYLE if is_sunny else "green"
    canvas.write(x, y, top[0] + f" {GARDEN_NAMES[garden]} ".center(inside, top[1]) + top[2], style)
    for row in range(1, rows - 1):
        canvas.write(x, y + row, side + " " * inside + side, style)
    canvas.write(x, y + rows - 1, bottom[0] + bottom[1] * inside + bottom[2], style)
    if is_sunny:
        canvas.write(
            x + 2, y, f" ☀ {_('sun')} ", SUN_STYLE if garden == scene.table.sun else MARKED
        )
    old = scene.table.plot(garden).clouds
    new = scene.after.plot(garden).clouds - old
    clouds = joined(("(☁ )" * old, "bold"), ("+(☁ )" * new, MARKED))
    canvas.put(x + inside - clouds.cell_len, y, clouds)


def _plants(
    canvas: Canvas, scene: Scene, garden: Garden, x: int, ground: int, inside: int, rows: int
) -> None:
    before, after = (Counter(each.plot(garden).pieces) for each in (scene.table, scene.after))
    plants = [(piece, False) for piece in (before & after).elements()]
    plants += [(piece, True) for piece in (after - before).elements()]
    plants.sort(key=lambda plant: -PIECES.index(plant[0]))
    is_large = rows >= len(LARGE_PLANTS["tree"]) and 4 * len(plants) < inside
    shapes, step = (LARGE_PLANTS, 4) if is_large else (PLANTS, 2)
    left = x + (inside + 2 - step * len(plants)) // 2
    for n, (piece, is_new) in enumerate(plants):
        shape, column = shapes[piece][:rows], left + step * n
        for y, part in enumerate(shape, ground + 1 - len(shape)):
            style = "yellow" if "│" in part else SYMBOLS[piece][1]
            canvas.write(column, y, part, MARKED if is_new else style)
        if is_new:
            canvas.write(column - (not is_large), ground, "+", MARKED)


def _panel(scene: Scene, half: int) -> list[Text]:
    rules, table, width = scene.rules, scene.table, 2 * half + 4
    if rules.cooperative:
        room = width // len(rules.seats) - 1
        players = [Text(" ").join(_player(scene, seat, room, Text()) for seat in rules.seats)]
        players.append(
            joined("  ", _("Shared store"), _store(table.store(1), scene.after.store(1)))
        )
    else:
        stores = {n: _store(table.store(n), scene.after.store(n)) for n in rules.seats}
        players = [_player(scene, seat, half + 1, store) for seat, store in stores.items()]
        players = beside(players[::2], players[1::2])
    common = [
        Text("≈ " + _("Pond: {drops}", drops=drops(table.pond)), WATER_STYLE),
        Text("☁ " + until_winter(rules.clouds_left(table))),
        Text(" ").join(joined(SYMBOLS[each], (f" {PIECE_NAMES[each]}", "dim")) for each in PIECES),
    ]
    if table.spare:
        common.append(joined(_("Spare: "), _pieces(table.spare)))
    return [*players, *flowed(common, width, gap=2)]


def _player(scene: Scene, seat: int, width: int, store: Text) -> Text:
    marker = "▶" if seat == scene.table.seat and not scene.table.result else " "
    name = shorten(scene.names[seat], max(1, width - 4 - store.cell_len))
    line = joined(marker, " ", figure(seat, seat), " ", (name, "bold"), store)
    line.truncate(width, pad=True)
    return line


def _store(store: Store, after: Store) -> Text:
    gap = " " if store.pieces else ""
    line = joined("  ", _pieces(store.pieces), gap, (drops(store.drops), WATER_STYLE))
    changes = " ".join(_changes(store, after))
    return joined(line, " ", (changes, MARKED)) if changes else line


def _changes(store: Store, after: Store) -> Iterator[str]:
    if gained := after.drops - store.drops:
        yield f"{gained:+}"
    for piece in PIECES:
        if more := after.pieces.count(piece) - store.pieces.count(piece):
            yield ("+" if more > 0 else "-") + SYMBOLS[piece][0]


def _pieces(pieces: Sequence[Piece]) -> Text:
    return joined(*(SYMBOLS[piece] for piece in sorted(pieces, key=PIECES.index)))
