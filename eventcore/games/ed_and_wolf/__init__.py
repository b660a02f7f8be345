"""Ed & Wolf: explore the garden and the house, and save the most plants before time runs out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from eventcore import Event, Game, Move, Names
from eventcore.language import Phrase

from .ai import prospects, pruning, strategy
from .catalogue import _
from .present import descriptions, narration, view
from .present.vocabulary import move_words, synonyms
from .rules.events import TurnBegan
from .rules.moves import END
from .rules.rules import EdAndWolfRules
from .rules.state import Table

if TYPE_CHECKING:
    from rich.text import Text


class EdAndWolf(EdAndWolfRules, Game[Table]):
    name = "ed-and-wolf"
    title = _.later("Ed & Wolf: save the most plants before time runs out")
    option_titles: ClassVar = {"must_reach_room": _.later("To win, you must reach Ed's room")}
    formalities = frozenset([END])
    turn_event = TurnBegan
    ascii_glyphs: ClassVar[Mapping[str, str]] = dict(
        zip("▶╌╎╭╮╰╯╔╗╚╝", r">.:/\\/####", strict=True)
    )

    def draw(self, state: Table, names: Names) -> "Text":
        from .present.drawing import draw  # Simulations never draw, and rich is slow to import.

        return draw(self.components, state, self.legal(state), names)

    def picture(self, state: Table, names: Names) -> str:
        from .present.picture import picture

        return picture(self.components, state, self.legal(state), names)

    def picture_panels(self, state: Table, names: Names) -> Sequence[str]:
        from .present.picture import panels

        return panels(self.components, state, self.legal(state), names)

    def view(self, state: Table) -> dict[str, Any]:
        return view.view(self.components, state)

    def observe(self, state: Table, seat: int) -> Sequence[float]:
        return view.observe(self.components, state, seat)

    def narrate(self, event: Event, names: Names) -> str:
        return narration.narrate(event, names)

    def describe(self, state: Table, move: Move) -> str:
        return descriptions.describe(self.components, state, move)

    def describe_group(self, state: Table, words: Sequence[str]) -> str:
        return descriptions.describe_group(self.components, state, words)

    def attempt(self, move: Move) -> str:
        return descriptions.attempt(move)

    def hint_reason(self, state: Table, events: Sequence[Event], after: Table) -> str:
        from .present.reasons import reason

        return reason(self, state, events, after, prospects.is_on_course(after, state.seat))

    def first_game_tips(
        self, state: Table, events: Sequence[Event], seat: int
    ) -> Iterable[tuple[str, Phrase]]:
        from .present.tips import tips

        return tips(self, state, events)

    def local_words(self) -> Mapping[str, str]:
        return move_words()

    def local_synonyms(self) -> Mapping[str, str]:
        return synonyms()

    def evaluate(self, state: Table) -> Sequence[float]:
        return _evaluation()(self, state)

    def worth_searching(self, state: Table, legal: Sequence[Move]) -> Sequence[Move]:
        return pruning.likely_moves(self.components, state, legal)

    def appeal(self, state: Table, move: Move) -> float:
        return strategy.appeal(self, state, move)


@cache
def _evaluation() -> Callable[[EdAndWolfRules, Table], Sequence[float]]:
    from .ai.evaluation import evaluate  # It needs NumPy, for which `show` should not wait.

    return evaluate


GAME = EdAndWolf
