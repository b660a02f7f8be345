"""`replay` at a terminal."""

import asyncio
from collections.abc import Iterable
from typing import Final

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from rich.text import Text

from cli.catalogue import _
from cli.terminal.board import board
from cli.terminal.output import console
from cli.terminal.transcript import Teller
from eventcore import History
from eventcore.present import narration

FIRST_PACE: Final = 0.6


class Viewer:
    def __init__(self, history: History, at: int, *, undone: bool, changes: bool) -> None:
        self.history = history
        self.n = at
        self.shows_undone = undone
        self.shows_changes = changes
        self.is_playing = False
        self.pace = FIRST_PACE
        self._digits = ""
        self._teller = Teller(history)
        self._turns = narration.turn_starts(history)

    def press(self, key: str) -> None:
        digits, self._digits = self._digits, ""
        last, teller = len(self.history.moves), self._teller
        was_playing, self.is_playing = self.is_playing, self.is_playing and key in "+=-uc"
        match key:
            case "right" | "l":
                self.n += 1
            case "left" | "h":
                self.n -= 1
            case "down" | "j":
                self._forward_to([*self._turns, last])
            case "up" | "k":
                self._back_to([0, *self._turns])
            case "home":
                self.n = 0
            case "end":
                self.n = last
            case "n":
                self._forward_to([*teller.remarks, *(teller.undone if self.shows_undone else ())])
            case "p" | "N":
                self._back_to([*teller.remarks, *(teller.undone if self.shows_undone else ())])
            case "c-m" | "g" if digits:
                self.n = int(digits)
            case "t" if digits:
                self.n = self._turns[min(max(int(digits), 1), len(self._turns)) - 1]
            case "c-h":
                self._digits = digits[:-1]
            case " ":
                self.is_playing = not was_playing
                self.n = 0 if self.is_playing and self.n == last else self.n
            case "+" | "=" | "-":
                self.pace = min(5, max(0.05, self.pace * (1.5 if key == "-" else 1 / 1.5)))
            case "u":
                self.shows_undone = not self.shows_undone
            case "c":
                self.shows_changes = not self.shows_changes
            case _ if key.isascii() and key.isdigit():
                self._digits = (digits + key)[:9]
        self.n = min(max(self.n, 0), last)

    def _forward_to(self, stops: Iterable[int]) -> None:
        self.n = min((stop for stop in stops if stop > self.n), default=self.n)

    def _back_to(self, stops: Iterable[int]) -> None:
        self.n = max((stop for stop in stops if stop < self.n), default=self.n)

    def screen(self, width: int, height: int) -> Text:
        history, n = self.history, self.n
        turn = sum(start <= n for start in self._turns)
        status = _(
            "Move {n} of {last}, turn {turn}. {standing}",
            n=n,
            last=len(history.moves),
            turn=max(turn, 1),
            standing=narration.standing(history, n),
        )
        keys = [
            _("left/right: move  up/down: turn  n/p: note  space: autoplay  +/-: speed"),
            _("12 Enter: move 12  3 t: turn 3  u: undone lines  c: changes  q: quit"),
        ]
        if self._digits:
            keys[1] = _("Go to {digits}: Enter for that move, t for that turn", digits=self._digits)
        drawn = [*board(history, n).split(), Text(status, "bold")]
        room = max(2, height - len(drawn) - len(keys))
        told = self._told(n, width)[:room]
        for earlier in reversed(range(max(0, n - room), n)):
            told[:0] = [Text(line.plain, "dim") for line in self._told(earlier, width)]
        told = [*told[-room:], *[Text()] * (room - len(told))]
        lines = [*drawn, *told, *(Text(line, "reverse") for line in keys)]
        return Text("\n").join(lines[-height:])

    def _told(self, n: int, width: int) -> list[Text]:
        changes = self.shows_changes and n == self.n
        lines = self._teller.lines(n, undone=self.shows_undone, changes=changes)
        return [part for line in lines for part in line.wrap(console(), width)]

    def run(self) -> None:
        keys = KeyBindings()
        keys.add("<any>")(self._on_key)
        window = Window(FormattedTextControl(self._as_ansi), always_hide_cursor=True)
        app: Application[None] = Application(Layout(window), key_bindings=keys, full_screen=True)

        def start_autoplay() -> None:
            app.create_background_task(self._autoplay(app))

        app.run(start_autoplay)

    def _on_key(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        name = getattr(key, "value", key)
        if name in ("q", "c-c", "c-d", "escape"):
            event.app.exit()
        else:
            self.press(name)

    def _as_ansi(self) -> ANSI:
        screen = console()
        try:
            text = self.screen(screen.width, screen.height)
        except Exception as error:
            text = Text(_("Move {n} cannot be drawn: {error!r}", n=self.n, error=error))
        with screen.capture() as captured:
            screen.print(text, no_wrap=True, overflow="crop", end="")
        return ANSI(captured.get())

    async def _autoplay(self, app: Application[None]) -> None:
        while True:
            await asyncio.sleep(self.pace)
            if self.is_playing:
                self.n = min(self.n + 1, len(self.history.moves))
                self.is_playing = self.n < len(self.history.moves)
                app.invalidate()
