"""A game line by line, which reads the same in a file, on paper and aloud."""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace
from rich.console import RenderableType
from rich.text import Text

from cli.catalogue import _
from cli.terminal.board import board, news_line, spoken_board
from cli.terminal.output import complain, console, say, tell
from cli.terminal.playing import commands, orders
from cli.terminal.playing.menu import Menu
from cli.terminal.playing.pages import PAGES, page
from cli.terminal.playing.prompt import Outdated, Prompt, can_redraw
from cli.terminal.playing.tables.table import Order, Sight, Table
from cli.terminal.playing.tips import Tips, as_text
from eventcore import Crashed, EventcoreError, Refusal
from eventcore.log.records import Played, Record
from eventcore.present import narration

WIPE: Final = "\x1b[H\x1b[2J\x1b[3J"
"""Clears the window, and what has scrolled off it."""


class Dialogue:
    def __init__(self, table: Table, prompt: Prompt) -> None:
        self.table = table
        self._prompt = prompt
        self._sight = table.look()
        self._menu: Menu | None = None
        self._tips = Tips()
        self._drawn_at: str | None = None
        self._heard: list[str] = []
        self._faults: set[str] = set()
        self._has_taken_the_keyboard = False
        self._has_quit = False

    def run(self, preface: str = "") -> int:
        """Plays until the player quits or the input ends, and returns the exit status."""
        try:
            if preface:
                tell(preface)
            self._begin()
            while not self._has_quit:
                if status := self._attempt(self._play_on) or self._attempt(self._ask):
                    return status
            return 0
        finally:
            self._put_the_keyboard_down()

    def _attempt(self, action: Callable[[], None]) -> int:
        """Returns an exit status or 0. After an error a person goes on, but piped input stops."""
        try:
            action()
        except (EventcoreError, Crashed) as error:
            text = self.table.explain(error)
            if self._prompt.is_person:
                tell(text, "bold red")
                return 0
            line = self._prompt.line_number
            complain(_("line {n}: {text}", n=line, text=text) if line else text)
            return 1 if isinstance(error, Refusal | Crashed) else 2
        return 0

    # Telling.

    def _begin(self) -> None:
        history, self._heard = self._sight.history, []
        if not history.moves and history.header.setup:
            self._say(lambda: Text(narration.told(history, history.setup_events)))
        for move in history.moves[-5:]:
            self._tell_of(move)
        for line in self.table.welcome():
            tell(line, "dim")

    def _play_on(self) -> None:
        while self.table.step():
            self._look()

    def _look(self) -> None:
        old, new = self._sight, self.table.look()
        self._sight = new
        if new.history.header.side != old.history.header.side and old.history.header.side:
            self._put_the_keyboard_down()
        if not (self._menu and new.legal and new.position == old.position):
            self._menu = orders.menu_for(new)
        for each in new.news:
            self._tell_of(each)
            if isinstance(each, Played) and each.how == "bot":
                self._prompt.forget_typed()  # It answered no menu that the player has seen.

    def _tell_of(self, news: Record | str) -> None:
        history = self._sight.history
        if isinstance(news, str):
            tell(news)
        else:
            self._say(
                lambda: None if narration.is_untold(history, news) else news_line(history, news)
            )

    def _say(self, draw: Callable[[], RenderableType | None]) -> None:
        """Runs a game's drawing code. A fault in it is told once."""
        try:
            drawn = draw()
        except Exception as error:
            if (fault := self.table.blame(error)) not in self._faults:
                self._faults.add(fault)
                tell(fault, "bold red")
            return
        if isinstance(drawn, Text):
            say(drawn)
        elif drawn is not None:
            console().print(drawn)

    def _show_position(self) -> None:
        sight, history = self._sight, self._sight.history
        for line in sight.standing:
            tell(line)
        if self._prompt.is_person and not self._menu and (advice := orders.what_next(sight)):
            tell(advice, "dim")
        if history.position != self._drawn_at:
            self._drawn_at = history.position
            say()
            self._say(self._board)
            if self._prompt.is_person:
                self._say(self._give_tips)
        if menu := self._menu_on_show:
            self._say(lambda: Text("\n").join(menu.printed(80, 20)))
        else:
            self._say(lambda: Text(narration.standing(history, len(history.moves)), "bold"))

    def _board(self) -> Text | None:
        """Listening is slow, so a screen reader is told only what has changed."""
        history = self._sight.history
        heard, self._heard = self._heard, spoken_board(history)
        if not self._heard:
            return board(history)
        return Text("\n".join(line for line in self._heard if line not in heard)) or None

    @property
    def _menu_on_show(self) -> Menu | None:
        return None if self._sight.is_private else self._menu

    def _give_tips(self) -> None:
        tips = self._tips.due(self._sight)
        if tips and self._tips.are_new:
            tell(_("Each rule is explained once. Type tips to stop that."), "dim")
        for tip in tips.values():
            tell(as_text(tip))
        self._tips.mark_shown(tips)

    def _put_the_keyboard_down(self) -> None:
        """Leaves nothing of the last player's on the screen, above it, or under the up arrow."""
        if self._has_taken_the_keyboard:
            self._has_taken_the_keyboard, self._drawn_at = False, None
            print(WIPE if can_redraw() else "\n" * 200, end="", flush=True)
            self._prompt.forget_history()

    # Asking.

    def _ask(self) -> None:
        self.table.catch_up()
        self._look()
        if self.table.step():  # An error has just stopped the game, or another program moved.
            return
        sight, prompt = self._sight, self._prompt
        if sight.trouble:
            if not prompt.is_person:
                raise sight.trouble
            tell(self.table.explain(sight.trouble), "bold red")
        self._show_position()
        if sight.waits_for == "keyboard":
            self._hand_over(sight)
            return
        prompt.echoes = not sight.history.game.has_secrets or bool(sight.history.header.side)
        label, words = orders.label(sight, self._menu), orders.completions(self._menu_on_show)
        try:
            typed = prompt.ask(label, words, self.table.catch_up)
        except Outdated:
            return
        if typed is None:
            self._has_quit = True
            if not prompt.is_person and not prompt.line_number:
                self._go_on()
        elif prompt.is_person or orders.command_in(typed, sight):
            self._obey(typed.strip())
        else:
            self._go_on()
            self.table.in_turn(typed, lambda: self._obey(typed), self._look)

    def _go_on(self) -> None:
        """A pipe has no Enter to press."""
        if self._sight.waits_for == "resume":
            self._give(Order("resume"))
            self._play_on()

    def _hand_over(self, sight: Sight) -> None:
        name = sight.history.names[sight.mover or 0]
        typed = self._prompt.ask(
            _("{name}, press Enter when only you can see the screen: ", name=name)
        )
        if typed is None or commands.command_in(typed.strip()) == ("quit", ""):
            self._has_quit = True
        else:
            self._has_taken_the_keyboard, self._drawn_at, self._heard = True, None, []
            self._give(Order("keyboard"))

    def _obey(self, typed: str) -> None:
        sight = self._sight
        match orders.read(typed, sight, self._menu):
            case Menu() as step:
                self._menu = step
            case Order("back"):
                self._menu = orders.menu_for(sight)
            case Order("quit"):
                self._has_quit = True
            case Order("tips"):
                tell(self._tips.switch())
            case Order(word) if word in PAGES:
                self._say(lambda: page(word, sight.history, self._menu_on_show, console().width))
            case Order() as order:
                try:
                    self._give(order)
                except Refusal as refusal:
                    raise orders.with_a_guess(refusal, order, self._menu_on_show) from None

    def _give(self, order: Order) -> None:
        outcome = self.table.do(order, self._sight)
        for line in outcome.said:
            tell(line)
        if outcome.question:
            if commands.is_yes(self._prompt.ask(outcome.question) or ""):
                self._give(replace(order, is_sure=True))
            else:
                tell(_("Nothing was changed."))
        elif outcome.table:
            self.table.leave()
            self.table, self._sight = outcome.table, outcome.table.look()
            self._begin()
        self._look()
