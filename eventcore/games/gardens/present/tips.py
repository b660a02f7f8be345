"""Tips for a first game. Each explains a rule at the moment when it first matters."""

from collections.abc import Iterator, Sequence
from typing import Final

from eventcore import Event
from eventcore.rules.presentation import Presentation
from eventcore.translation import Phrase

from ..catalogue import _
from ..rules import events as e
from ..rules.moves import GROW_SAPLING, GROW_SEED, SOW, SPIN
from ..rules.rules import GardensRules, has_water, in_the_sun
from ..rules.state import GardensTable

FEW_CLOUDS: Final = 3

TIPS: Final = {
    "spare": _.later(
        "Take one spare piece. You will have to plant it too, so the smallest is the least work."
    ),
    "aim": _.later(
        "The first to plant all their seeds, saplings and trees wins. "
        "Every turn, you spin once and do what the arrow shows."
    ),
    "together": _.later(
        "You share one store, and all win if you plant it all before winter. "
        "Every turn, you spin once and do what the arrow shows."
    ),
    "sow": _.later(
        "You are in the sun's garden, so you can sow. Each seed costs a drop, "
        "and you may sow before you spin and after."
    ),
    "grow-seed": _.later(
        "For a drop, your sapling can take the place of anyone's seed here. "
        "The seed goes to your store."
    ),
    "grow-sapling": _.later(
        "For a drop, your tree can take the place of a sapling here. "
        "It is the only way to plant a tree, and you keep the sapling."
    ),
    "cloud": _.later(
        "Put the cloud over a garden, and everyone there gets a drop. "
        "A garden holds two, and the last cloud brings winter."
    ),
    "dry": _.later(
        "You are in the sun's garden, but planting takes a drop. "
        "Drops come from passing the pond, the spinner and the rain."
    ),
    "winter": _.later(
        "Few clouds are left. Once the last is placed, winter comes and nobody wins."
    ),
    "empty-pond": _.later("An empty pond gives nothing. It fills with the drops that you spend."),
    "sun": _.later(
        "When the arrow shows the sun, you walk, and the sun moves one garden the other way. "
        "You can plant only where the sun is."
    ),
    "walk": _.later(
        "A colour takes you clockwise to the next space of that colour. "
        "To plant, you have to be in the sun's garden."
    ),
    "pond": _.later("Whoever reaches or passes the pond gets a drop. Planting costs drops."),
}


class Tips(Presentation[GardensTable], GardensRules):
    def first_game_tips(
        self, table: GardensTable, events: Sequence[Event], seat: int
    ) -> Iterator[tuple[str, Phrase]]:
        legal, kinds = self.legal(table), {type(event) for event in events}
        matters = {
            "spare": table.phase == "draft",
            "together" if self.cooperative else "aim": SPIN in legal,
            "sow": SOW in legal,
            "grow-seed": GROW_SEED in legal,
            "grow-sapling": GROW_SAPLING in legal,
            "cloud": table.phase == "cloud",
            "dry": SPIN in legal and in_the_sun(table) and not has_water(table),
            "winter": self.clouds_left(table) <= FEW_CLOUDS,
            "empty-pond": e.DropMissed in kinds,
            "walk": e.Walked in kinds,
            "sun": e.SunMoved in kinds,
            "pond": any(type(each) is e.DropGained and each.source == "passing" for each in events),
        }
        return ((key, TIPS[key]) for key, is_now in matters.items() if is_now)
