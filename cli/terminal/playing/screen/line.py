"""The line that is being typed."""

from collections.abc import Iterable
from os.path import commonprefix

from cli.terminal.playing.prompt import MAX_LINE


class Line:
    def __init__(self, text: str = "") -> None:
        self.before, self.after = text, ""
        """The text on each side of the cursor."""

    @property
    def text(self) -> str:
        return self.before + self.after

    def insert(self, text: str) -> None:
        self.before += text[: MAX_LINE - len(self.text)]

    def press(self, key: str) -> None:
        before, after = self.before, self.after
        match key:
            case "backspace":
                self.before = before[:-1]
            case "delete":
                self.after = after[1:]
            case "left":
                self.before, self.after = before[:-1], before[-1:] + after
            case "right":
                self.before, self.after = before + after[:1], after[1:]
            case "home" | "c-a":
                self.before, self.after = "", before + after
            case "end" | "c-e":
                self.before, self.after = before + after, ""
            case "c-u":
                self.before = ""
            case "c-k":
                self.after = ""
            case "c-w":
                self.before = before[: before.rstrip().rfind(" ") + 1]
            case _ if len(key) == 1 and key.isprintable():
                self.insert(key)

    def complete(self, choices: Iterable[str]) -> list[str]:
        """Types as much as all the choices that fit have in common, and returns those."""
        fitting = [each for each in choices if each.lower().startswith(self.text.lower())]
        if len(shared := commonprefix(fitting)) >= len(self.text):  # noqa: RUF071 - not paths.
            self.before, self.after = shared, ""
        return fitting
