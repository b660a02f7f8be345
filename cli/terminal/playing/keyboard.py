"""Who holds the keyboard in a game with secrets, and so whose side the screen may show."""

from cli.catalogue import _
from cli.terminal.playing import words
from cli.terminal.playing.prompt import Prompt
from cli.terminal.playing.screens import Screen
from eventcore import History
from eventcore.log.sides import side_of
from eventcore.rules.rules import has_secrets


class Keyboard:
    def __init__(self, history: History, prompt: Prompt, screen: Screen) -> None:
        self._prompt = prompt
        self._screen = screen
        people = [n for n, each in enumerate(history.header.players, 1) if each.kind == "person"]
        self.is_shared = has_secrets(history.game) and len(people) > 1
        self.seat = people[0] if has_secrets(history.game) and len(people) == 1 else None
        """Whose secrets are on show."""

    def seen(self, history: History) -> History:
        return history if history.result else side_of(history, self.seat)

    def pass_to(self, seat: int | None, history: History) -> bool:
        """Waits until only that seat's player can see the screen. False if the input ends."""
        if not (self.is_shared and self._prompt.is_person) or seat == self.seat:
            return True
        self.put_down()
        if seat:
            self._screen.position(self.seen(history), None)
            question = _(
                "{name}, press Enter when only you can see the screen: ", name=history.names[seat]
            )
            typed = self._prompt.ask(question)
            if typed is None or words.command_in(typed.strip()) == ("quit", ""):
                return False
        self.seat = seat
        return True

    def put_down(self) -> None:
        """Leaves nothing of the last player's on the screen, above it, or under the up arrow."""
        if self.is_shared and self.seat:
            self.seat = None
            self._screen.wipe()
            self._prompt.forget_history()
