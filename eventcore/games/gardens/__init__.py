"""Gardens: sow and grow everything in your store before the last cloud brings winter."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from eventcore import Event, Game, Move, Names
from eventcore.language import Phrase

from .ai import evaluation, strategy
from .catalogue import _
from .present import narration, view
from .present.vocabulary import move_words, synonyms
from .rules.events import TurnBegan
from .rules.moves import END
from .rules.rules import GardensRules
from .rules.state import Table

if TYPE_CHECKING:
    from rich.text import Text


class Gardens(GardensRules, Game[Table]):
    name = "gardens"
    title = _.later("Gardens: plant all you have before winter comes")
    option_titles: ClassVar = {
        "coop": _.later("Play together, against winter"),
        "even_deal": _.later(
            "Deal evenly to three (the printed deal gives the first seat most wins)"
        ),
    }
    formalities = frozenset([END])
    turn_event = TurnBegan
    ascii_glyphs: ClassVar[Mapping[str, str]] = dict(zip("•ψ♣☀☁≈▶", "oyT*C~>", strict=True))

    def draw(self, state: Table, names: Names) -> "Text":
        from .present.drawing import draw  # Simulations never draw, and rich is slow to import.

        return draw(self, state, names)

    def picture(self, state: Table, names: Names) -> str:
        from .present.picture import picture

        return picture(self, state, names)

    def picture_panels(self, state: Table, names: Names) -> Sequence[str]:
        from .present.picture import panels

        return panels(self, state, names)

    def view(self, state: Table) -> dict[str, Any]:
        return view.view(self, state)

    def observe(self, state: Table, seat: int) -> Sequence[float]:
        return view.observe(self, state, seat)

    def narrate(self, event: Event, names: Names) -> str:
        return narration.narrate(event, names)

    def describe(self, state: Table, move: Move) -> str:
        return narration.describe(self, state, move)

    def attempt(self, move: Move) -> str:
        return narration.attempt(move)

    def hint_reason(self, state: Table, events: Sequence[Event], after: Table) -> str:
        from .present.reasons import reason

        return reason(state, events, after)

    def option_matters_here(self, key: str) -> bool:
        return key != "even_deal" or self.has_spare_pieces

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
        return evaluation.evaluate(self, state)

    def appeal(self, state: Table, move: Move) -> float:
        return strategy.appeal(self, state, move)


GAME = Gardens
