"""Gardens: sow and grow everything in your store before the last cloud brings winter."""

from typing import ClassVar

from eventcore import Game

from .ai.evaluation import Evaluation
from .ai.greedy import Greedy
from .catalogue import _
from .present.board import Board
from .present.move_words import MoveWords
from .present.narration import Narration
from .present.reasons import HintReasons
from .present.tips import Tips
from .present.view import View
from .rules.state import GardensTable


class Gardens(
    Board, Narration, MoveWords, Tips, HintReasons, View, Evaluation, Greedy, Game[GardensTable]
):
    name = "gardens"
    title = _.later("Gardens: plant all you have before winter comes")
    option_titles: ClassVar = {
        "coop": _.later("Play together, against winter"),
        "even_deal": _.later(
            "Deal evenly to three (the printed deal gives the first seat most wins)"
        ),
    }

    def option_matters_here(self, key: str) -> bool:
        return key != "even_deal" or self.has_spare_pieces


GAME = Gardens
