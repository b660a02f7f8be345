"""Puts the screen on a terminal, with prompt_toolkit."""

import asyncio
import io
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from functools import cache
from typing import Final

from prompt_toolkit import ANSI, Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import StyleAndTextTuples, to_formatted_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import Layout as Windows
from prompt_toolkit.layout import UIContent, UIControl, Window
from rich.style import Style
from rich.text import Text

from cli.terminal.output import tell
from cli.terminal.playing import orders
from cli.terminal.playing.screen.layout import Layout
from cli.terminal.playing.screen.model import Screen
from cli.terminal.playing.screen.runner import Runner
from cli.terminal.playing.screen.text import measurer
from cli.terminal.playing.tables.table import Order, Outcome, Sight, Table
from cli.terminal.playing.tips import Tips
from cli.terminal.preferences import ascii_only
from eventcore.present.canvas import in_ascii

KEY_NAMES: Final = {
    "c-m": "enter", "c-j": "enter", "c-h": "backspace", "c-i": "tab", "<sigint>": "c-c",
}  # fmt: skip
ASCII_SIGNS: Final = {"▸": ">", "▾": "v", "●": "o"}


def show(
    table: Table, *, preface: str = "", at: int = 0, undone: bool = False, changes: bool = False
) -> None:
    """Runs until the player leaves. Then it restores the terminal, and says how to go on."""
    terminal = Terminal(table, at)
    view = terminal.screen.view
    view.shows_undone, view.shows_changes = undone, changes
    if preface:
        view.say(preface)
    try:
        # A warning that was printed now would tear the screen, and be lost with it.
        with redirect_stderr(warnings := io.StringIO()):
            terminal.app.run(terminal.start)
    finally:
        sys.stderr.write(warnings.getvalue())
        for line in terminal.leave():
            tell(line)


class Terminal(UIControl):
    """The one control of the application, and the `Listener` of its table."""

    def __init__(self, table: Table, at: int = 0) -> None:
        self._tips = Tips()
        self._runner: Runner | None = None
        self._next_tick: asyncio.TimerHandle | None = None
        self._sit_at(table, at)
        keys = KeyBindings()
        for key in ("<any>", "<sigint>"):
            keys.add(key, eager=True)(self._on_key)
        self.app: Application[None] = Application(
            Windows(Window(self)), key_bindings=keys, full_screen=True
        )
        self.app.ttimeoutlen = 0.05  # How long Esc waits to see whether it begins another key.

    def _sit_at(self, table: Table, at: int = 0) -> None:
        self._table = table
        self.screen = Screen(table.look(), self._tips, is_replay=table.is_replay, at=at)
        self._layout = Layout(self.screen, table.blame)

    def start(self) -> None:
        loop = asyncio.get_running_loop()

        def post(call: Callable[[], None]) -> None:
            with suppress(RuntimeError):  # The player has left, and the loop is closed.
                loop.call_soon_threadsafe(self._guarded, call)

        self._runner = Runner(self._table, self, post)

    def leave(self) -> list[str]:
        if self._runner:
            self._runner.end()
        return [*self._table.leave()]

    def _guarded(self, call: Callable[[], None]) -> None:
        """Runs something that may call a game's own code, and redraws."""
        try:
            call()
        except Exception as error:
            self.screen.view.say(self._table.blame(error), "bold red")
        self.app.invalidate()

    # Keys.

    def _on_key(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        name = getattr(key, "value", key)
        if name == "c-z":
            event.app.suspend_to_background()
        elif name == "c-l":
            event.app.renderer.clear()
        elif name == "<bracketed-paste>":
            self._guarded(lambda: self.screen.paste(event.data))
        elif name == "<cursor-position-response>":
            return
        else:
            self._guarded(lambda: self._press(KEY_NAMES.get(name, name)))

    def _press(self, key: str) -> None:
        order = self.screen.press(key)
        if order == Order("quit"):
            self.stop(None)
        elif order and self._runner:
            self._runner.give(order, self.screen.view.sight)
        self._tick_later()

    def _tick_later(self) -> None:
        def tick() -> None:
            self.screen.tick()
            self._tick_later()

        if self._next_tick:
            self._next_tick.cancel()
        if pace := self.screen.pace:
            self._next_tick = asyncio.get_running_loop().call_later(pace, self._guarded, tick)

    # The table's news.

    def see(self, sight: Sight) -> None:
        self.screen.see(sight)
        if sight.trouble:
            self.fail(None, sight.trouble)

    def finish(self, outcome: Outcome) -> None:
        if outcome.table:
            self.leave()
            self._sit_at(outcome.table)
            self.start()
            for line in outcome.said:
                self.screen.view.say(line)
        else:
            self.screen.finish(outcome)

    def fail(self, order: Order | None, error: Exception) -> None:
        if order:
            self.screen.fail(
                self._table.explain(orders.with_a_guess(error, order, self.screen.mode.menu))
            )
        else:
            self.screen.view.say(self._table.explain(error), "bold red")

    def stop(self, error: BaseException | None) -> None:
        if not self.app.is_done:
            self.app.exit(exception=error) if error else self.app.exit()

    # Drawing.

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        picture = self._layout.picture(width, height)
        lines = [*map(_fragments, picture.lines)]
        return UIContent(
            lines.__getitem__,
            len(lines),
            Point(*picture.cursor or (0, 0)),
            show_cursor=bool(picture.cursor),
        )


def _fragments(line: Text) -> StyleAndTextTuples:
    if ascii_only.get():
        line = in_ascii(line, ASCII_SIGNS)
    return [(_style(each.style), each.text) for each in line.render(measurer())]


@cache
def _style(style: Style | None) -> str:
    """Both libraries know the terminal's codes, so those translate between them."""
    return to_formatted_text(ANSI(style.render("x")))[0][0] if style else ""
