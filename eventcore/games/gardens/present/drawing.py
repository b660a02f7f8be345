"""The board for a terminal: four gardens inside the track, with the stores below."""

from itertools import zip_longest
from typing import Final

from rich.text import Text

from eventcore import Names
from eventcore.present.canvas import Canvas, beside, centred, flowed, shorten, stack

from ..catalogue import _
from ..rules.components import GARDENS, PIECES, Garden, Piece
from ..rules.rules import GardensRules
from ..rules.state import Store, Table
from ..rules.words import COLOUR_NAMES, GARDEN_NAMES, PIECE_NAMES, drops, until_winter
from .paints import PAINTS

WIDTH: Final = 80
GARDEN_WIDTH: Final = (WIDTH - 4) // 2
GARDEN_HEIGHT: Final = 4
NORTH: Final = GARDENS[:2]

SYMBOLS: Final[dict[Piece, tuple[str, str]]] = {
    "seed": ("•", "yellow"),
    "sapling": ("ψ", "bright_green"),
    "tree": ("♣", "green"),
}
SEAT_STYLES: Final = ("bold bright_magenta", "bold bright_cyan", "bold bright_red", "bold yellow")
SUN_STYLE: Final = "bold yellow"
WATER_STYLE: Final = "bright_blue"


def draw(rules: GardensRules, table: Table, names: Names) -> Text:
    gardens = Canvas(WIDTH, 2 * GARDEN_HEIGHT)
    for y in range(2 * GARDEN_HEIGHT):
        up, down = "↑↓" if y in (2, 5) else "││"
        gardens.write(0, y, up, "dim")
        gardens.write(WIDTH - 1, y, down, "dim")
    corners: dict[Garden, tuple[int, int]] = {
        "nw": (0, 0),
        "ne": (1, 0),
        "sw": (0, 1),
        "se": (1, 1),
    }
    for garden, (column, row) in corners.items():
        _garden(gardens, table, garden, 2 + column * GARDEN_WIDTH, row * GARDEN_HEIGHT)
    north, south = _track(rules, table, "nw", "ne"), _track(rules, table, "sw", "se")
    return stack([*north, *gardens.lines(), *south, *_panel(rules, table, names)])


def _track(rules: GardensRules, table: Table, west: Garden, east: Garden) -> list[Text]:
    """Lines of stripes, each with a line on its outer side for the characters who stand there."""
    is_north = west in NORTH
    left, right = ("╭→", "→╮") if is_north else ("╰←", "←╯")
    blank = Text(" " * GARDEN_WIDTH)
    lines: list[Text] = []
    for halves in zip_longest(
        *(_stripes(rules, table, garden) for garden in (west, east)), fillvalue=(blank, blank)
    ):
        stripes, figures = zip(*halves, strict=True)
        pair = [
            Text.assemble((left, "dim"), *stripes, (right, "dim")),
            Text.assemble("  ", *figures),
        ]
        lines += reversed(pair) if is_north else pair
    return lines


def _stripes(rules: GardensRules, table: Table, garden: Garden) -> list[tuple[Text, Text]]:
    """A garden's part of the track, on as many lines as its colours' names need."""
    lines: list[dict[int, str]] = [{}]
    for space, (owner, colour) in enumerate(rules.spaces):
        if owner == garden:
            name = str(COLOUR_NAMES[colour])
            label = f"≈{name}≈ " if space == rules.pond_space else f"{name} "
            if sum(map(len, lines[-1].values())) + len(label) > GARDEN_WIDTH:
                lines.append({})
            lines[-1][space] = label

    def drawn(labels: dict[int, str]) -> tuple[Text, Text]:
        each, extra = divmod(GARDEN_WIDTH - sum(map(len, labels.values())), len(labels))
        stripes, figures = Text(), Text()
        for n, space in enumerate(labels if garden in NORTH else reversed(labels)):
            label = labels[space]
            width = len(label) + each + (n < extra)
            here = [seat for seat in rules.seats if table.characters[seat - 1].space == space]
            paint = f"black on {PAINTS[rules.spaces[space][1]]}"
            stripes.append(label.strip().center(width), paint)
            gap = Text(" " if 2 * len(here) <= width else "")
            figures += centred(gap.join(map(_figure, here)), width)
        return stripes, figures

    return [*map(drawn, lines)]


def _garden(canvas: Canvas, table: Table, garden: Garden, x: int, y: int) -> None:
    sunny, plot = garden == table.sun, table.plot(garden)
    top, side, bottom = ("┏━┓", "┃", "┗━┛") if sunny else ("┌─┐", "│", "└─┘")
    style, inside = SUN_STYLE if sunny else "green", GARDEN_WIDTH - 2
    canvas.write(x, y, top[0] + f" {GARDEN_NAMES[garden]} ".center(inside, top[1]) + top[2], style)
    for row in range(1, GARDEN_HEIGHT - 1):
        canvas.write(x, y + row, side + " " * inside + side, style)
    canvas.write(x, y + GARDEN_HEIGHT - 1, bottom[0] + bottom[1] * inside + bottom[2], style)

    if sunny:
        canvas.write(x + 2, y, f" ☀ {_('sun')} ", SUN_STYLE)
    clouds = "(☁ )" * plot.clouds
    canvas.write(x + inside - len(clouds), y, clouds, "bold")
    pieces = sorted(plot.pieces, key=PIECES.index, reverse=True)
    for n, piece in enumerate(pieces):
        column = x + 1 + (inside + 1) // 2 - len(pieces) + 2 * n
        if piece == "tree":
            canvas.write(column, y + 1, *SYMBOLS[piece])
            canvas.write(column, y + 2, "│", "yellow")
        else:
            canvas.write(column, y + 2, *SYMBOLS[piece])


def _panel(rules: GardensRules, table: Table, names: Names) -> list[Text]:
    players = [_player(rules, table, names, seat) for seat in rules.seats]
    common = [
        Text("≈ " + _("Pond: {drops}", drops=drops(table.pond)), WATER_STYLE),
        Text("☁ " + until_winter(rules.clouds_left(table))),
        Text(" ").join(
            Text.assemble(SYMBOLS[piece], (f" {PIECE_NAMES[piece]}", "dim")) for piece in PIECES
        ),
    ]
    if table.spare:
        common.append(Text.assemble(_("Spare: "), _pieces(table.spare)))
    shared = Text.assemble("  ", _("Shared store"), _store(table.stores[0]))
    return [
        *beside(players[::2], players[1::2]),
        *([shared] if rules.cooperative else []),
        *flowed(common, WIDTH, gap=2),
    ]


def _player(rules: GardensRules, table: Table, names: Names, seat: int) -> Text:
    marker = "▶" if seat == table.seat and not table.result else " "
    store = Text() if rules.cooperative else _store(table.store(seat))
    name = shorten(names[seat], GARDEN_WIDTH - 4 - store.cell_len)
    line = Text.assemble(marker, " ", _figure(seat), " ", (name, "bold"), store)
    line.pad_right(GARDEN_WIDTH - line.cell_len)
    return line


def _store(store: Store) -> Text:
    gap = " " if store.pieces else ""
    return Text.assemble("  ", _pieces(store.pieces), gap, (drops(store.drops), WATER_STYLE))


def _pieces(pieces: tuple[Piece, ...]) -> Text:
    return Text.assemble(*(SYMBOLS[piece] for piece in sorted(pieces, key=PIECES.index)))


def _figure(seat: int) -> Text:
    return Text.assemble((str(seat), f"{SEAT_STYLES[seat - 1]} reverse"))
