"""A page that fills the window: the help, the rules, or a turn in full."""

from collections.abc import Callable
from functools import lru_cache

from rich.console import RenderableType
from rich.text import Text

from cli.catalogue import _
from cli.terminal.output import console
from cli.terminal.playing.screen.view import Keys, Mode, View


class Reading(Mode):
    def __init__(self, view: View, back: Mode, page: Callable[[int], RenderableType]) -> None:
        """`page` is given the window's width."""
        super().__init__(view)
        self.back = back
        self._lines = lru_cache(1)(lambda width: _lines(page(width), width))
        self._top, self._rows, self._has_more = 0, 1, False

    def press(self, key: str) -> Mode | None:
        if key in ("escape", "q", "left", "?") or (key == "enter" and not self._has_more):
            return self.back
        rows, far = self._rows, 10**6
        steps = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -rows, "home": -far, "end": far}
        self._top += steps.get(key, rows if key in ("pagedown", " ", "enter") else 0)
        return None

    def lines(self, width: int, height: int) -> list[Text]:
        lines = self._lines(width)
        self._top, self._rows = max(0, min(self._top, len(lines) - height)), height
        self._has_more = self._top + height < len(lines)
        return lines[self._top : self._top + height]

    def label(self) -> Text:
        return Text()

    def keys(self) -> Keys:
        more = [(_("Space"), _("more"))] * self._has_more
        return [("Esc", _("close")), *more, *[("↑↓", _("scroll"))] * bool(more or self._top)]


def _lines(page: RenderableType, width: int) -> list[Text]:
    screen = console()
    options = screen.options.update_width(width if isinstance(page, Text) else min(width, 100))
    return [
        Text.assemble(*((each.text, each.style or "") for each in line))
        for line in screen.render_lines(page, options, pad=False)
    ]


def keys_page() -> Text:
    sections = {
        _("While you play"): [
            ("↑ ↓", _("choose a move, and see it on the board")),
            (_("Enter"), _("play it; you can also type its number or the start of its name")),
            ("Tab", _("complete what you have typed, or open and close the story")),
            ("←", _("look back through the game")),
            (_("PgUp PgDn"), _("scroll a board that does not fit")),
        ],
        _("While you look back, and in a replay"): [
            ("← → ↑ ↓", _("go one move or one turn; Home and End go to either end")),
            (_("12 Enter"), _("go to move 12; 3 t goes to turn 3")),
            ("n p", _("go to the next or the previous note or abandoned line")),
            (_("Space + -"), _("play by itself, faster or slower")),
            (_("Enter"), _("read all of this turn")),
            ("z a m f", _("undo to here, amend this move, add a note, or fork")),
            ("u r", _("show the abandoned lines, or return to one that starts here")),
            ("c w", _("show what each move changed, or watch a part of the position")),
            ("Esc q", _("go back to the game, or quit")),
        ],
    }
    lines = []
    for title, keys in sections.items():
        lines.append(Text(title, "bold"))
        lines += [Text.assemble((f"  {key:11}  ", "bold cyan"), does) for key, does in keys]
        lines.append(Text())
    return Text("\n").join(lines)
