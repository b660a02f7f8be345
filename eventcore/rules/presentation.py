"""What people and other programs see of a game. Each part has a plain default."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic

import msgspec

from eventcore.language import Phrase
from eventcore.rules.rules import S
from eventcore.rules.values import Event, Move, Names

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

    def picture(self, state: S, names: Names) -> str | None:
        """The board as an SVG element, for a browser. `svg.target` marks what can be tapped."""
        return None

    def picture_panels(self, state: S, names: Names) -> Sequence[str]:
        """The picture in parts, which a browser puts side by side or, on a phone, in a column."""
        return [picture] if (picture := self.picture(state, names)) else []

    def view(self, state: S) -> dict[str, Any]:
        """The position as JSON for other programs, which rely on its fields staying."""
        fields: dict[str, Any] = msgspec.to_builtins(state, order="deterministic")
        del fields["result"]
        return fields

    def narrate(self, event: Event, names: Names) -> str:
        """An event as a plain sentence. By default, as Python writes it."""
        return repr(event)

    def describe(self, state: S, move: Move) -> str:
        """What a legal move would do, in a few words for the menu."""
        return ""

    def describe_group(self, state: S, words: Sequence[str]) -> str:
        """The same for all the legal moves that start with `words`, when the menu asks in steps."""
        return ""

    def attempt(self, move: Move) -> str:
        """The words that finish "You can't …" when the move is refused."""
        return str(move)

    def hint_reason(self, state: S, events: Sequence[Event], after: S) -> str:
        """What a line of play does for the mover, as in "saves the lotus". By default, `describe`.

        The line starts at `state` with the hinted move, and lasts to a draw or the turn's end.
        """
        return ""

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
