"""The board for a terminal: four gardens inside the track, with the stores beside them."""

from typing import Final

from rich.text import Text

from eventcore import Names
from eventcore.present.canvas import Canvas, beside, shorten, stack

from ..catalogue import _
from ..rules.components import PIECES, Garden, Piece
from ..rules.rules import GardensRules
from ..rules.state import Store, Table
from ..rules.words import COLOUR_NAMES, GARDEN_NAMES, PIECE_NAMES, drops
from .paints import PAINTS

GARDEN_WIDTH: Final = 25
GARDEN_HEIGHT: Final = 5
PANEL_WIDTH: Final = 24

SYMBOLS: Final[dict[Piece, tuple[str, str]]] = {
    "seed": ("•", "yellow"),
    "sapling": ("ψ", "bright_green"),
    "tree": ("♣", "green"),
}
SEAT_STYLES: Final = ("bold bright_magenta", "bold bright_cyan", "bold bright_red", "bold yellow")
SUN_STYLE: Final = "bold yellow"
WATER_STYLE: Final = "bright_blue"


def draw(rules: GardensRules, table: Table, names: Names) -> Text:
    north = _track(rules, table, "nw", "ne")
    south = _track(rules, table, "sw", "se")
    gardens = Canvas(2 * GARDEN_WIDTH + 4, 2 * GARDEN_HEIGHT)
    for y in range(2 * GARDEN_HEIGHT):
        up, down = "↑↓" if y in (2, 7) else "││"
        gardens.write(0, y, up, "dim")
        gardens.write(2 * GARDEN_WIDTH + 3, y, down, "dim")
    corners: dict[Garden, tuple[int, int]] = {
        "nw": (0, 0),
        "ne": (1, 0),
        "sw": (0, 1),
        "se": (1, 1),
    }
    for garden, (column, row) in corners.items():
        _garden(gardens, table, garden, 2 + column * GARDEN_WIDTH, row * GARDEN_HEIGHT)
    board = [*reversed(north), *gardens.lines(), *south]
    return stack(beside(board, _panel(rules, table, names)))


def _track(rules: GardensRules, table: Table, west: Garden, east: Garden) -> list[Text]:
    """A line of stripes, then as many lines as the characters on them need."""
    is_north = west == "nw"
    canvas = Canvas(2 * GARDEN_WIDTH + 4, 1 + len(rules.seats))
    left, right = ("╭→", "→╮") if is_north else ("╰←", "←╯")
    canvas.write(0, 0, left + "─" * 2 * GARDEN_WIDTH + right, "dim")
    for column, garden in enumerate((west, east)):
        spaces = [space for space, (owner, _colour) in enumerate(rules.spaces) if owner == garden]
        width = min(GARDEN_WIDTH // len(spaces), 8)
        for place, space in enumerate(spaces if is_north else reversed(spaces)):
            x = 2 + column * GARDEN_WIDTH + place * width
            colour = rules.spaces[space][1]
            label = str(COLOUR_NAMES[colour])[: min(3, width - 1)]
            if space == rules.pond_space:
                label = f"≈{label}≈"[:width]
            canvas.write(x, 0, label.center(width), f"black on {PAINTS[colour]}")
            here = [seat for seat in rules.seats if table.characters[seat - 1].space == space]
            indent = max(0, width - len(here)) // 2
            for n, seat in enumerate(here):
                row, offset = divmod(n, width)
                canvas.write(x + indent + offset, 1 + row, str(seat), _figure(seat))
    stripes, first, *more = canvas.lines()
    return [stripes, first, *(line for line in more if line.plain.strip())]


def _garden(canvas: Canvas, table: Table, garden: Garden, x: int, y: int) -> None:
    sunny, plot = garden == table.sun, table.plot(garden)
    top, side, bottom = ("┏━┓", "┃", "┗━┛") if sunny else ("┌─┐", "│", "└─┘")
    style, inside = SUN_STYLE if sunny else "green", GARDEN_WIDTH - 2
    canvas.write(x, y, top[0] + f" {GARDEN_NAMES[garden]} ".center(inside, top[1]) + top[2], style)
    for row in range(1, GARDEN_HEIGHT - 1):
        canvas.write(x, y + row, side + " " * inside + side, style)
    canvas.write(x, y + GARDEN_HEIGHT - 1, bottom[0] + bottom[1] * inside + bottom[2], style)

    if sunny:
        canvas.write(x + 2, y + 1, "☀ " + _("sun"), SUN_STYLE)
    clouds = "(☁ )" * plot.clouds
    canvas.write(x + inside - len(clouds), y + 1, clouds, "bold")
    pieces = sorted(plot.pieces, key=PIECES.index, reverse=True)
    for n, piece in enumerate(pieces):
        column = x + 1 + (inside + 1) // 2 - len(pieces) + 2 * n
        if piece == "tree":
            canvas.write(column, y + 2, *SYMBOLS[piece])
            canvas.write(column, y + 3, "│", "yellow")
        else:
            canvas.write(column, y + 3, *SYMBOLS[piece])


def _panel(rules: GardensRules, table: Table, names: Names) -> list[Text]:
    lines = []
    for seat in rules.seats:
        marker = "▶" if seat == table.seat and not table.result else " "
        name = shorten(names[seat], PANEL_WIDTH - 4)
        lines.append(Text.assemble(marker, " ", (str(seat), _figure(seat)), " ", (name, "bold")))
        if not rules.cooperative:
            lines.append(_store(table.store(seat)))
    if rules.cooperative:
        lines += [Text("  " + _("Shared store")), _store(table.stores[0])]
    lines.append(
        Text.assemble("  " + _("Spare: "), _pieces(table.spare)) if table.spare else Text()
    )
    lines.append(Text("≈ " + _("Pond: {drops}", drops=drops(table.pond)), WATER_STYLE))
    left = rules.clouds_left(table)
    lines.append(Text("☁ " + _.plural("{n} cloud to winter", "{n} clouds to winter", left)))
    lines += [Text.assemble(SYMBOLS[piece], (f" {PIECE_NAMES[piece]}", "dim")) for piece in PIECES]
    return lines


def _store(store: Store) -> Text:
    gap = " " if store.pieces else ""
    return Text.assemble("  ", _pieces(store.pieces), gap, (drops(store.drops), WATER_STYLE))


def _pieces(pieces: tuple[Piece, ...]) -> Text:
    return Text.assemble(*(SYMBOLS[piece] for piece in sorted(pieces, key=PIECES.index)))


def _figure(seat: int) -> str:
    return f"{SEAT_STYLES[seat - 1]} reverse"
