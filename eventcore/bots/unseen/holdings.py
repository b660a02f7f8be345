"""Who holds the card of each guessed draw, and until when."""

from collections.abc import Sequence

from eventcore.bots.unseen.foresight import Claims, Foresight
from eventcore.bots.unseen.steps import Place, Step
from eventcore.rules.values import CHANCE


class Holdings:
    """It follows `steps` as they grow, and reads them only when it is asked."""

    def __init__(self, foresight: Foresight, steps: Sequence[Step]) -> None:
        self._foresight, self._steps, self._read = foresight, steps, 0
        self._claims = {*foresight.claims}
        self._until: dict[Place, float] = {}

    @property
    def claims(self) -> Claims:
        self._catch_up()
        return self._claims

    def is_held(self, draw: Step, n: int) -> bool:
        """Whether the card of a guessed draw has not been shown before seen move `n`."""
        self._catch_up()
        return self._until.get(draw.place, -1) >= n

    def hand_at(self, n: int) -> list[Step]:
        """The draws whose cards are held, at seen move `n`, by the seats that it has to do with."""
        seats = self._foresight.seats
        held = (step for step in self._steps if self.is_held(step, n))
        return [step for step in held if seats[step.place[0]] & seats[n]]

    def _catch_up(self) -> None:
        foresight = self._foresight
        for step in self._steps[self._read :]:
            if step.is_guess and step.by == CHANCE:
                self._until[step.place] = foresight.claim(step.place[0], step.move, self._claims)
        self._read = len(self._steps)
