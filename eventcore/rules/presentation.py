"""What people and other programs see of a game. Each part has a plain default."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic

import msgspec

from eventcore.rules.values import Event, Move, Names, Result, S
from eventcore.translation import Phrase, _

if TYPE_CHECKING:
    from rich.text import Text


class Presentation(Generic[S]):
    title: ClassVar[str | Phrase] = ""
    """The game's name for people, and after a colon its aim."""

    option_titles: ClassVar[Mapping[str, str | Phrase]] = {}
    """What the start of a game calls each option. By default it shows the key."""

    formalities: ClassVar[frozenset[Move]] = frozenset()
    """Moves that `play` makes for a person who has no other choice, such as ending the turn."""

    turn_event: ClassVar[type[Event] | None] = None
    """The event that starts a turn. Without one, a turn lasts while the same seat moves."""

    ascii_glyphs: ClassVar[Mapping[str, str]] = {}
    """An ASCII character for each of the board's own symbols."""

    def draw(self, state: S, names: Names) -> "Text":
        """The board, at most 80 columns wide. By default, the fields of `view`."""
        from textwrap import fill

        from rich.text import Text

        fields = self.view(state).items()
        return Text("\n".join(fill(f"{name}: {value}", 80) for name, value in fields))

    def draw_within(
        self, state: S, names: Names, width: int, height: int, move: Move | None = None
    ) -> "Text":
        """The board for this many columns and rows, marked with what a legal `move` would do.

        By default it is `draw`, and the screen scrolls whatever does not fit.
        """
        return self.draw(state, names)

    def read_aloud(self, state: S, names: Names) -> Sequence[str]:
        """The board in words, for a screen reader, with a line for each part of it.

        In play, only the lines that have changed are said again. By default, it is drawn instead.
        """
        return ()

    def picture(self, state: S, names: Names) -> str | None:
        """The board as an SVG element, for a browser. `svg.target` marks what can be tapped."""
        return None

    def picture_panels(self, state: S, names: Names) -> Sequence[str]:
        """The picture in parts, which a browser puts side by side or, on a phone, in a column."""
        return [picture] if (picture := self.picture(state, names)) else []

    def panels_after(self, state: S, names: Names, events: Sequence[Event]) -> Sequence[str]:
        """`picture_panels` with what a position forgets, such as the number on a die.

        `events` are those of the last two turns.
        """
        return self.picture_panels(state, names)

    def view(self, state: S) -> dict[str, Any]:
        """The position as JSON for other programs, which rely on its fields staying."""
        fields: dict[str, Any] = msgspec.to_builtins(state, order="deterministic")
        del fields["result"]
        return fields

    def narrate(self, event: Event, names: Names) -> str:
        """An event as a plain sentence. By default, all but the `Result` are as Python writes them.

        An empty one leaves it out of the story, and the table does not pause for an untold move.
        """
        return _("The game is over.") if isinstance(event, Result) else repr(event)

    def sum_up(self, events: Sequence[Event], names: Names) -> str:
        """A turn's events in a few words, without its player's name. By default, its moves."""
        return ""

    def describe(self, state: S, move: Move) -> str:
        """What a legal move would do, in a few words for the menu."""
        return ""

    def describe_by_name(self, state: S, move: Move, names: Names) -> str:
        """The same, if it can be said better with the players' names."""
        return self.describe(state, move)

    def describe_group(self, state: S, words: Sequence[str]) -> str:
        """The same for all the legal moves that start with `words`, when the menu asks in steps."""
        return ""

    def attempt(self, move: Move) -> str:
        """A move or a draw in the players' words, as in "sow a seed". By default, as it is typed.

        Hints, questions and reviews name a move by it, so no two should read alike. It also
        finishes "You can't …" when the move is refused.
        """
        return str(move)

    def verdict(self, state: S, names: Names) -> str:
        """How a finished game came out, with the score. By default, it is told from the result."""
        return ""

    def hint_reason(self, state: S, events: Sequence[Event], after: S) -> str:
        """What a line of play does for the mover, as in "saves the lotus". By default, `describe`.

        The line starts at `state` with the hinted move, and lasts to a draw or the turn's end.
        """
        return ""

    def advantages(self, good: S, bad: S, seat: int) -> Iterable[str]:
        """Why `good` is better for `seat` than `bad`, as in "keeps 2 more drops", weightiest first.

        Each is where a line of play from one position ends, as in `hint_reason`.
        """
        return ()

    def option_matters_here(self, key: str) -> bool:
        """Whether to offer an option to this many players, with the options chosen before it."""
        return True

    def first_game_tips(
        self, state: S, events: Sequence[Event], seat: int
    ) -> Iterable[tuple[str, str | Phrase]]:
        """A key and a sentence or two for each rule that matters now, the most pressing first.

        `seat` is about to choose, and `state` and the latest `events` are as that seat saw them.
        A player is shown the tip of each key once.
        """
        return ()

    def local_words(self) -> Mapping[str, str]:
        """What players of the current language see, and may type, for words of move texts."""
        return {}

    def local_synonyms(self) -> Mapping[str, str]:
        """What else they may type, which is never shown, and the word of a move that it means."""
        return {}
