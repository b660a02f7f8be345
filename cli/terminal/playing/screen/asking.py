"""Questions that take one line, over whatever the screen was showing."""

from abc import abstractmethod
from functools import cache, partial

from msgspec.structs import replace
from rich.text import Text

from cli.catalogue import _
from cli.terminal.playing import commands
from cli.terminal.playing.screen.line import Line
from cli.terminal.playing.screen.view import Keys, Mode, View
from cli.terminal.playing.tables.table import Order, Outcome
from eventcore.safe_text import printable
from replays.debug.watch import Watch, choices


class Asking(Mode):
    line: Line

    def __init__(self, view: View, back: Mode, question: str) -> None:
        super().__init__(view)
        self.back = back
        self.line = Line()
        self._question = question

    @abstractmethod
    def _answer(self, typed: str) -> Mode | Order: ...

    def press(self, key: str) -> Mode | Order | None:
        if key == "escape":
            return self.back
        if key == "enter":
            return self._answer(self.line.text.strip())
        self.line.press(key)
        return None

    @property
    def past(self) -> int | None:
        return self.back.past

    def label(self) -> Text:
        return Text(self._question, "bold")

    def keys(self) -> Keys:
        return [(_("Enter"), _("accept")), ("Esc", _("cancel"))]


class Agreeing(Asking):
    """One key could have been a slip, so a change that it asks for takes Enter too."""

    def __init__(self, view: View, back: Mode, question: str, order: Order) -> None:
        super().__init__(view, back, f"{question} ")
        self._order = order

    def _answer(self, typed: str) -> Mode | Order:
        return self._order if not typed or commands.yes_or_no(typed) else self.back


class Confirming(Asking):
    """The table's own question, about something that is hard to take back."""

    def __init__(self, view: View, back: Mode, outcome: Outcome, order: Order) -> None:
        super().__init__(view, back, outcome.question)
        self._order = replace(order, is_sure=True)
        self._said = outcome.said

    def press(self, key: str) -> Mode | Order | None:
        if (result := super().press(key)) is None:
            for line in self._said:  # It stays in view while the answer is typed.
                self.view.say(line)
        return result

    def _answer(self, typed: str) -> Mode | Order:
        if commands.is_yes(typed):
            return self._order
        self.view.say(_("Nothing was changed."))
        return self.back


class Noting(Asking):
    def __init__(self, view: View, back: Mode) -> None:
        super().__init__(view, back, _("Note on move {n}: ", n=back.past))

    def _answer(self, typed: str) -> Mode | Order:
        return Order("note", typed, self.past) if typed else self.back

    def after(self, order: Order) -> Mode:
        return self.back


class Watching(Asking):
    """Asks which field to watch, and lists the names that could come next."""

    def __init__(self, view: View, back: Mode) -> None:
        super().__init__(view, back, _("Watch (Tab completes): "))
        self.line = Line(view.watch.field if view.watch else "")
        self._choices = cache(partial(choices, view.history))
        self._list_names()

    def press(self, key: str) -> Mode | Order | None:
        if key == "tab":
            self.line.complete(self._finished + name for name in self._choices(self._finished))
        elif result := super().press(key):
            return result
        self._list_names()
        return None

    @property
    def _finished(self) -> str:
        """The path up to the name that is being typed."""
        return self.line.text[: max(map(self.line.text.rfind, ".[]")) + 1]

    def _list_names(self) -> None:
        begun = self.line.text.removeprefix(self._finished)
        names = [name for name in self._choices(self._finished) if name.startswith(begun)]
        self.view.say(printable("  ".join(names)), "cyan")

    def _answer(self, typed: str) -> Mode:
        self.view.watch = Watch(self.view.history, typed) if typed else None
        return self.back
