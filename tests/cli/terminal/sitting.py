"""The screen at a real table, with no terminal and no threads."""

from cli.terminal.playing.screen.layout import Layout
from cli.terminal.playing.screen.model import Screen
from cli.terminal.playing.tables.local import LocalTable
from cli.terminal.playing.tips import Tips
from eventcore import EventcoreError, Match
from replays import LogFile
from replays.live import LiveGame

NAMED = {"up", "down", "left", "right", "enter", "escape", "tab", "backspace", "home", "end"}
NAMED |= {"pageup", "pagedown", "c-u", "c-w"}


def fail(error):
    raise error


class Sitting:
    def __init__(self, table, size=(80, 24), tips=False):
        self.size, self._tips = size, Tips() if tips else None
        self._sit_at(table)

    @classmethod
    def at(cls, path, game, players=("Ana", "Leo"), size=(80, 24), tips=False, **set_up):
        match = game if isinstance(game, Match) else Match.start(game, players, **set_up)
        return cls(LocalTable(LiveGame(LogFile.create(path, match)), 0, is_person=True), size, tips)

    def _sit_at(self, table):
        self.table = table
        self.screen = Screen(table.look(), self._tips, is_replay=table.is_replay)
        self.layout = Layout(self.screen, fail)
        self.go_on()

    @property
    def history(self):
        return self.table.live.history

    def go_on(self):
        while self.table.catch_up() or self.table.step():
            self.screen.see(self.table.look())

    def press(self, *keys):
        """Each is a key's name, or text to type. It returns what is then on the screen."""
        for each in keys:
            for key in [each] if each in NAMED else each:
                if (order := self.screen.press(key)) and order.word != "quit":
                    self._carry_out(order)
        return self.shown()

    def _carry_out(self, order):
        try:
            outcome = self.table.do(order, self.screen.view.sight)
        except EventcoreError as error:
            self.screen.see(self.table.look())
            self.screen.fail(str(error))
            return
        if outcome.table:
            self._sit_at(outcome.table)
            return
        self.screen.see(self.table.look())
        self.screen.finish(outcome)
        self.go_on()

    def picture(self):
        return self.layout.picture(*self.size)

    def shown(self):
        return "\n".join(line.plain.rstrip() for line in self.picture().lines)
