"""Choosing a move with the arrows or by typing: the next one, or one in place of an earlier one."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress

from rich.text import Text

from cli.catalogue import _
from cli.terminal.playing import commands, orders
from cli.terminal.playing.menu import Menu
from cli.terminal.playing.screen.line import Line
from cli.terminal.playing.screen.telling import style_of
from cli.terminal.playing.screen.view import Keys, Mode, View
from cli.terminal.playing.tables.table import Order
from eventcore import Move
from eventcore.log.records import MoveRecord
from eventcore.log.sides import seen_legal
from eventcore.present import narration
from eventcore.rules.notation import local_text


class Choosing(Mode):
    line: Line

    def __init__(self, view: View, menu: Menu | None) -> None:
        super().__init__(view)
        self.line = Line()
        self._typed_move: Move | None = None
        self.offer(menu)

    def offer(self, menu: Menu | None) -> None:
        self.menu = menu
        self._follow_the_line()

    def point_at(self, move: Move) -> None:
        if self.menu and not self.line.text:
            self.menu = self.menu.first_step().step_with(move)
            self.chosen = self.menu.place_of(move)

    @abstractmethod
    def _enter(self, typed: str) -> Order | Menu | None: ...

    def _take(self, chosen: Move | Menu) -> Order | Menu:
        return chosen if isinstance(chosen, Menu) else self._order_for(str(chosen))

    def _order_for(self, move: str) -> Order:
        return Order("move", move)

    @abstractmethod
    def _leave(self, key: str) -> Mode | None:
        """Answers a key that goes back, when there is nothing here to go back from."""

    @property
    def move(self) -> Move | None:
        if self.menu and self.chosen is not None:
            return self.menu.entries[self.chosen].move
        return self._typed_move

    def press(self, key: str) -> Mode | Order | None:
        menu, typed = self.menu, self.line.text
        if key in ("up", "down"):
            self._move_by(1 if key == "down" else -1)
        elif key == "enter" or (key == "right" and not typed and self._is_on_a_group):
            return self._accept()
        elif typed or len(key) == 1:
            self._edit(key)
        elif key == "tab":
            self.view.is_story_open = not self.view.is_story_open
        elif key in ("escape", "left", "backspace") and menu and menu.words:
            self.offer(menu.first_step())
        else:
            return self._leave(key)
        return None

    @property
    def _is_on_a_group(self) -> bool:
        return bool(
            self.menu and self.chosen is not None and not self.menu.entries[self.chosen].move
        )

    def _move_by(self, step: int) -> None:
        if self.menu and (count := len(self.menu.entries)):
            start = min(0, -step) if self.chosen is None else self.chosen
            self.line, self._typed_move, self.chosen = Line(), None, (start + step) % count

    def _edit(self, key: str) -> None:
        if key == "escape":
            self.line = Line()
        elif key != "tab":
            self.line.press(key)
        elif len(fitting := self.line.complete(orders.completions(self.menu))) > 1:
            self.view.say("  ".join(fitting[:12]) + "  …" * (len(fitting) > 12), "dim")
        self._follow_the_line()

    def _follow_the_line(self) -> None:
        """Picks what Enter would, so that it is seen before it is played."""
        menu, typed = self.menu, self.line.text.strip()
        self.chosen = self._typed_move = None
        if not menu or orders.command_in(typed, self.view.sight):
            return
        if not typed:
            self.chosen = 0 if len(menu.legal) == 1 else None
            return
        with suppress(Exception):  # A game's parser may object to half a move. Enter will say so.
            meant = menu.choose(typed)
            self._typed_move = meant if isinstance(meant, Move) else None
            self.chosen = menu.place_of(meant)

    def _accept(self) -> Order | None:
        typed, menu = self.line.text.strip(), self.menu
        if menu and not typed:
            if self.chosen is None:
                self._move_by(1)
                return None
            meant: Order | Menu | None = self._take(menu.open(self.chosen))
        else:
            meant = self._enter(typed)
        if isinstance(meant, Menu):
            self.line = Line()
            self.offer(meant)
            self._move_by(1)
            return None
        if meant:
            self.line = Line()
            self._follow_the_line()
        return meant

    def _choosing_keys(self, enter: str) -> Keys:
        if not self.menu:
            return []
        choose = [("↑↓", _("choose"))] * (len(self.menu.entries) > 1)
        return [*choose, (_("Enter"), _("open") if self._is_on_a_group else enter)]


class Playing(Choosing):
    """The game as it goes on."""

    def __init__(self, view: View) -> None:
        super().__init__(view, orders.menu_for(view.sight))
        self._position = view.sight.position

    def follow(self) -> None:
        """Offers the moves of the latest sight. What was chosen stays while the position does."""
        sight = self.view.sight
        if not (self.menu and sight.legal and sight.position == self._position):
            self._position = sight.position
            self.offer(orders.menu_for(sight))

    def press(self, key: str) -> Mode | Order | None:
        if not self.line.text:
            if key == "?":
                return Order("help")
            if key == "c-d":
                return Order("quit")
            if key == " ":
                return Order("keyboard") if self.view.sight.waits_for == "keyboard" else None
        return super().press(key)

    def _enter(self, typed: str) -> Order | Menu | None:
        sight = self.view.sight
        meant = orders.read(typed, sight, self.menu)
        if sight.waits_for == "keyboard" and meant != Order("quit"):
            self.line = Line()
            return None
        if isinstance(meant, Order) and meant.word == "back" and self.menu:
            return self.menu.first_step()
        if isinstance(meant, Order) and meant.word == "move" and sight.waits_for == "others":
            self.view.say(_("It is not your move yet."))
            return None
        return meant

    def _leave(self, key: str) -> Mode | None:
        from cli.terminal.playing.screen.looking import Looking  # Each leads to the other.

        if key == "escape":
            self.view.tips = {}
            self._follow_the_line()
        if key in ("left", "home") and self.view.last:
            looking = Looking(self.view, self.view.last)
            looking.press(key)
            return looking
        return None

    def after(self, order: Order) -> Mode:
        return self

    def label(self) -> Text:
        sight = self.view.sight
        if sight.waits_for == "keyboard":
            name = sight.history.names[sight.mover or 0]
            asked = _("{name}, press Space when only you can see the screen. ", name=name)
            return Text(asked, "bold")
        colour = style_of(sight.mover)
        return Text(orders.label(sight, self.menu), f"bold {colour}".strip())

    def keys(self) -> Keys:
        is_in_a_step = self.menu and self.menu.words
        back = [("←", _("menu") if is_in_a_step else _("look back"))]
        words = [each for each in ("hint", "undo", "redo") if each in self.view.sight.can]
        return [
            *self._choosing_keys(_("play")),
            *back * bool(is_in_a_step or self.view.last),
            ("?", _("help")),
            (_("Type"), commands.listed([*words, "quit"][:3])),
            ("Tab", _("story")),
        ]


class Amending(Choosing):
    """The position before a move, with the moves that could have been made in its place."""

    def __init__(self, view: View, old: MoveRecord, back: Mode) -> None:
        history, self._old, self._back = view.history, old, back
        self._so_far: list[str] = []
        game, state = history.game, history.state_at(old.n - 1)
        is_known = history.header.side in (None, old.mover) and old.by != "chance"
        legal = game.legal_for(state, old.mover) if is_known else seen_legal(history, old.n - 1)
        is_offered = legal and (is_known or old.by == "chance")
        super().__init__(view, Menu(view.history, state, legal) if is_offered else None)

    @property
    def past(self) -> int:
        return self._old.n - 1

    @property
    def move(self) -> Move | None:
        """The later choices are made in a position that is not on show."""
        return None if self._so_far else super().move

    def go_on(self, order: Order, choices: Sequence[Move]) -> None:
        """Asks how the corrected turn ends."""
        self._so_far = order.text.splitlines()
        self.offer(Menu(self.view.history, None, choices))

    def _enter(self, typed: str) -> Order | Menu | None:
        meant = orders.choose(typed, self.menu) if self.menu else Order("move", typed)
        if isinstance(meant, Menu):
            return meant
        return self._order_for(meant.text) if meant.text else None

    def _order_for(self, move: str) -> Order:
        numbers = range(self._old.n, self._old.n + 1)
        return Order("correct", "\n".join([*self._so_far, move]), moves=numbers)

    def _leave(self, key: str) -> Mode | None:
        return self._back if key in ("escape", "left") else None

    def label(self) -> Text:
        history, old = self.view.history, self._old
        asked = _("In place of '{move}'", move=narration.in_words(history.game, old.move))
        if self._so_far:
            asked = _("'{move}', and then", move=narration.in_words(history.game, self._so_far[-1]))
        words = local_text(history.game, " ".join(self.menu.words)) if self.menu else ""
        return Text(f"{asked}> {words}".strip() + " ", "bold")

    def keys(self) -> Keys:
        return [*self._choosing_keys(_("amend move {n}", n=self._old.n)), ("Esc", _("cancel"))]
