"""Ed & Wolf: explore the garden and the house, and save the most plants before time runs out."""

from typing import ClassVar

from eventcore import Game

from .ai.evaluation import Evaluation
from .ai.greedy import Greedy
from .ai.pruning import Pruning
from .catalogue import _
from .present.advantages import Advantages
from .present.board import Board
from .present.descriptions import Descriptions
from .present.move_words import MoveWords
from .present.narration import Narration
from .present.reasons import HintReasons
from .present.tips import Tips
from .present.view import View
from .rules.state import EdAndWolfTable


class EdAndWolf(
    Board,
    Narration,
    Descriptions,
    MoveWords,
    Tips,
    HintReasons,
    Advantages,
    View,
    Evaluation,
    Pruning,
    Greedy,
    Game[EdAndWolfTable],
):
    name = "ed-and-wolf"
    title = _.later("Ed & Wolf: save the most plants before time runs out")
    option_titles: ClassVar = {"must_reach_room": _.later("To win, you must reach Ed's room")}


GAME = EdAndWolf
