"""What a typed line means, whether the game is in a log here or at a served table."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from rich.text import Text

from cli.catalogue import _
from cli.terminal.board import board, record_line
from cli.terminal.output import complain, console
from cli.terminal.playing import words
from cli.terminal.playing.menu import Menu
from cli.terminal.playing.prompt import Prompt, can_redraw
from cli.terminal.playing.screens import Redrawn, Screen, Scrolling
from cli.terminal.playing.tips import Tips
from eventcore import Crashed, EventcoreError, History, Move, Refusal
from eventcore.rules.notation import local_text


class Dialogue(ABC):
    """Each of `words.WORDS` has a method `_on_WORD`, here or in the subclass."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt
        is_redrawn = prompt.is_person and can_redraw()
        self.screen: Screen = Redrawn(self._guard, prompt) if is_redrawn else Scrolling(self._guard)
        self._menu: Menu | None = None
        self._menu_on_show: Menu | None = None
        """None too while the menu would tell a secret."""
        self._has_quit = False
        self._tips = Tips()

    @abstractmethod
    def _seen(self) -> History:
        """The game, as whoever is at the keyboard may see it."""

    @abstractmethod
    def _play(self, move: Move | str) -> None: ...

    @abstractmethod
    def _resign(self) -> None: ...

    @abstractmethod
    def _answer_no_menu(self, typed: str) -> None:
        """A line that is no command was typed while there was no move to choose."""

    def _guard(self, draw: Callable[[], Text]) -> Text:
        return draw()

    def _explain(self, error: Exception) -> str:
        return str(error)

    def _attempt(self, action: Callable[[], None]) -> int:
        """A person hears what went wrong and goes on. A pipe stops, with the status returned."""
        try:
            action()
        except (EventcoreError, Crashed) as error:
            text = self._explain(error)
            if self.prompt.is_person:
                self.screen.notice(text, "bold red")
                return 0
            line = self.prompt.line_number
            complain(_("line {n}: {text}", n=line, text=text) if line else text)
            return 1 if isinstance(error, Refusal | Crashed) else 2
        return 0

    def _show_position(self, history: History, menu: Menu | None, seat: int | None) -> None:
        """With the tips for a person who is to choose, and who may be new to the game."""
        self._menu_on_show = menu
        tips: dict[str, str] = {}

        def find_tips() -> Text:
            if menu and seat and self.prompt.is_person:
                tips.update(self._tips.due(history, seat))
            return Text()

        self._guard(find_tips)
        if tips and self._tips.are_new:
            self.screen.notice(_("Each rule is explained once. Type tips to stop that."), "dim")
        shown = self.screen.position(history, menu, [*tips.values()])
        self._tips.mark_shown([*tips][:shown])

    def _label(self, seat: int | None) -> str:
        if not self._menu:
            return "> "
        who = self._seen().names[seat] if seat else _("What came up?")
        return f"{who}> {local_text(self._menu.game, ' '.join(self._menu.words))}".strip() + " "

    def _completions(self) -> list[str]:
        return [*(self._menu.completions() if self._menu else ()), *words.local_words()]

    def _command_in(self, typed: str) -> tuple[str, str] | None:
        return None if typed in self._seen().game.moves_by_text else words.command_in(typed)

    def _obey(self, typed: str) -> None:
        if command := self._command_in(typed):
            word, rest = command
            getattr(self, f"_on_{word}")(*([rest] if word in words.WITH_TEXT else []))
            return
        try:
            if self._menu:
                self._choose(self._menu, typed)
            else:
                self._answer_no_menu(typed)
        except Refusal as refusal:
            moves = self._menu.completions() if self._menu else ()
            if not (refusal.rule == "unknown-move" and (meant := words.meant_by(typed, moves))):
                raise
            guess = _("'{text}' is not a move. Did you mean '{word}'?", text=typed, word=meant)
            raise Refusal(refusal.rule, guess) from None

    def _choose(self, menu: Menu, typed: str) -> None:
        if not typed and len(menu.legal) > 1:
            self._on_back()
        elif isinstance(chosen := menu.choose(typed or "1"), Menu):
            self._menu = chosen
        elif isinstance(chosen, str) and chosen.isdecimal() and menu.entries:
            last = len(menu.entries)
            raise Refusal("unknown-move", _("The menu goes from 1 to {last}.", last=last))
        else:
            self._play(chosen)

    def _on_help(self) -> None:
        self.screen.page(words.help_page())

    def _on_rules(self) -> None:
        from cli.terminal.rulebook import rulebook

        game = type(self._seen().game)
        page = rulebook(game) or Text(_("{game} comes with no rules to read", game=game.name))
        self.screen.page(page)

    def _on_history(self) -> None:
        history = self._seen()
        lines = (record_line(history, move) for move in history.moves[-30:])
        self.screen.page(self._guard(lambda: Text("\n").join(lines)))

    def _on_board(self) -> None:
        parts = [self._guard(lambda: board(self._seen()))]
        if menu := self._menu_on_show:
            parts.append(self._guard(lambda: menu.text(console().width, len(menu.entries))))
        self.screen.page(Text("\n").join(parts))

    def _on_tips(self) -> None:
        self._tips.switch(not self._tips.is_on)
        self.screen.notice(
            _("Tips are on, and start again from the first.")
            if self._tips.is_on
            else _("Tips are off. Type tips to have them again.")
        )

    def _on_back(self) -> None:
        self._menu = None

    def _on_resign(self) -> None:
        if self.prompt.is_person and not self._seen().result:
            answer = self.prompt.ask(_("Resigning cannot be undone. Type yes to resign: "))
            if not words.is_yes(answer or ""):
                self.screen.notice(_("You have not resigned."))
                return
        self._resign()

    def _on_quit(self) -> None:
        self._has_quit = True
