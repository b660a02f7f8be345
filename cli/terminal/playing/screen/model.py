"""The state of the screen. A key changes it, or becomes an order for the table."""

from typing import Final

from rich.console import RenderableType
from rich.text import Text

from cli.catalogue import _
from cli.terminal.board import news_line
from cli.terminal.playing import commands, orders
from cli.terminal.playing.pages import PAGES, page
from cli.terminal.playing.screen.asking import Confirming
from cli.terminal.playing.screen.choosing import Amending, Playing
from cli.terminal.playing.screen.looking import Looking
from cli.terminal.playing.screen.reading import Reading, keys_page
from cli.terminal.playing.screen.view import Index, Mode, View
from cli.terminal.playing.tables.table import Order, Outcome, Sight
from cli.terminal.playing.tips import Tips
from eventcore import EventcoreError
from eventcore.log.records import DeclaredResult, Played, Remark
from eventcore.safe_text import printable

SCROLL: Final = {"pageup": -4, "pagedown": 4}


class Screen:
    def __init__(
        self, sight: Sight, tips: Tips | None, *, is_replay: bool = False, at: int = 0
    ) -> None:
        self.tips = tips
        self.order: Order | None = None
        """The one that the table is carrying out."""
        self._asked_in = sight
        self._begin(View(sight, is_replay=is_replay), at)
        self._asked_from = self.mode

    def _begin(self, view: View, at: int) -> None:
        self.view = view
        self.mode: Mode = Looking(view, at) if view.is_replay else Playing(view)
        self._find_tips()

    # What the player does.

    def press(self, key: str) -> Order | None:
        """`key` is a character, or a name such as `left`, `enter` or `c-u`."""
        view = self.view
        if key == "c-c":
            return Order("quit")
        if key in SCROLL and not isinstance(self.mode, Reading):
            view.scroll += SCROLL[key]
            return None
        if self.order and key == "enter":
            return None
        view.notices = []
        try:
            result = self.mode.press(key)
        except EventcoreError as error:
            view.say(str(error), "bold red")
            return None
        if isinstance(result, Order):
            return self._give(result)
        self._enter(result)
        return None

    def paste(self, text: str) -> None:
        """Pasted text is only ever typed: it plays nothing, and is never taken for keys."""
        if self.mode.line:
            for character in printable(" ".join(text.split())):
                self.mode.line.insert(character)
            self.mode.press("end")

    def tick(self) -> None:
        if isinstance(self.mode, Looking) and self.mode.is_playing:
            self._enter(self.mode.tick())

    @property
    def pace(self) -> float | None:
        """The seconds until the next `tick`, while the past plays by itself."""
        return self.mode.pace if isinstance(self.mode, Looking) and self.mode.is_playing else None

    def _enter(self, mode: Mode | None) -> None:
        if isinstance(mode, Playing):
            self.view.watch = None
            mode.follow()
        self.mode = mode or self.mode

    def _give(self, order: Order) -> Order | None:
        view, menu = self.view, self.mode.menu
        if order.word == "quit":
            return order
        if order.word == "help":
            self._enter(Reading(view, self.mode, lambda _width: self._help()))
        elif order.word in PAGES:
            history = view.history
            self._enter(
                Reading(view, self.mode, lambda width: page(order.word, history, menu, width))
            )
        elif order.word == "tips" and self.tips:
            view.say(self.tips.switch())
            self._find_tips()
        elif order.word not in ("back", "tips") and not self.order:
            self.order, self._asked_in, self._asked_from = order, view.sight, self.mode
            return order
        return None

    def _help(self) -> RenderableType:
        words = [Text(_("Words that you can type"), "bold"), commands.help_table()]
        return Text("\n").join([keys_page(), *words * (not self.view.is_replay)])

    # What the table does.

    def see(self, sight: Sight) -> None:
        view, old = self.view, self.view.sight
        if sight.history.header.side != old.history.header.side:
            self._begin(View(sight, is_replay=view.is_replay), len(sight.history.moves))
            return
        view.sight = sight
        if sight.history is not old.history:
            view.index = Index(sight.history)
        if sight.history.position != old.history.position:
            view.watch = None
        for news in sight.news:
            if not isinstance(news, Played | DeclaredResult):
                view.say(
                    news if isinstance(news, str) else news_line(sight.history, news).plain.strip()
                )
            if not isinstance(news, Played | Remark):
                self._go_home()  # The move that was being looked at may be gone.
        if isinstance(self.mode, Playing):
            self.mode.follow()
        self._find_tips()

    def finish(self, outcome: Outcome) -> None:
        """The table has carried out the order. Its new sight has been seen already."""
        order, self.order = self.order, None
        if not (order and self._may_hear_the_answer):
            return
        if outcome.choices and isinstance(self.mode, Amending):
            self.mode.go_on(order, outcome.choices)
            self.view.say(_("That turn needs another ending, for the later turns to be kept."))
            return
        for line in outcome.said:
            self.view.say(line)
        if outcome.advised and isinstance(self.mode, Playing):
            self.mode.point_at(outcome.advised)
        if outcome.question:
            self._enter(Confirming(self.view, self.mode, outcome, order))
        elif self.mode is not self._asked_from and order.word in ("move", "hint", "note"):
            return  # The player has turned to something else, and the past is as it was.
        elif after := self.mode.after(order):
            self._enter(after)
        else:
            self._go_home()

    def fail(self, why: str) -> None:
        """The table has refused the order."""
        self.order = None
        if self._may_hear_the_answer:
            self.view.say(why, "bold red")

    @property
    def _may_hear_the_answer(self) -> bool:
        """It was worded for whoever asked, who may have put the keyboard down since."""
        asker = self._asked_in.history.header.side
        return not asker or self.view.history.header.side in (None, asker)

    def _go_home(self) -> None:
        if self.view.is_replay:
            past = self.mode.past
            self.mode = Looking(self.view, self.view.last if past is None else past)
        elif not isinstance(self.mode, Playing):
            self.mode = Playing(self.view)

    def _find_tips(self) -> None:
        self.view.tips = self.tips.due(self.view.sight) if self.tips else {}

    def mark_shown(self, tip: str) -> None:
        if self.tips:
            self.tips.mark_shown([tip])

    def standing_notices(self) -> list[Text]:
        """What stays in view until it is dealt with."""
        sight = self.view.sight
        lines = [Text(printable(line), "yellow") for line in sight.standing]
        if (
            isinstance(self.mode, Playing)
            and not sight.legal
            and (advice := orders.what_next(sight))
        ):
            lines.append(Text(advice, "dim"))
        return lines
