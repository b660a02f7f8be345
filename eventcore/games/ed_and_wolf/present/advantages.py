"""Why one line of play ends better than another, by what the bots themselves weigh."""

from collections.abc import Iterator
from typing import Final

from eventcore.rules.presentation import Presentation

from ..ai.evaluation import reaches_room
from ..ai.prospects import is_on_course, shortfalls, time_left
from ..catalogue import _
from ..rules.actions.plants import missing
from ..rules.rules import EdAndWolfRules
from ..rules.state import EdAndWolfTable
from ..rules.thing_names import Things, time_cards

LEAST_RISK: Final = 0.05


class Advantages(Presentation[EdAndWolfTable], EdAndWolfRules):
    def advantages(self, good: EdAndWolfTable, bad: EdAndWolfTable, seat: int) -> Iterator[str]:
        found = [*self._aims(good, bad, seat), *self._means(good, bad, seat)]
        yield from found or [_("pays off only in the turns that follow")]

    def _aims(self, good: EdAndWolfTable, bad: EdAndWolfTable, seat: int) -> Iterator[str]:
        box, mine, other = self.components, good.players[seat - 1], bad.players[seat - 1]
        is_safer = reaches_room(box, good, mine) - reaches_room(box, bad, other) > LEAST_RISK
        if is_safer and self.options.must_reach_room:
            yield _("makes you likelier to reach Ed's room in time")
        elif is_safer and bad.stack:
            yield _("lowers the risk that time runs out before Ed's room is found")
        if (more := len(mine.plants) - len(other.plants)) > 0:
            yield _.plural("saves {n} more plant", "saves {n} more plants", more)
        elif more < 0 and bad.unseen_plants:
            yield _("turns up no new plant for your rival")
        elif not more and shortfalls(box, good, mine)[:1] < shortfalls(box, bad, other)[:1]:
            yield _("leaves you nearer to saving a plant")
        if mine.time <= 4 and is_on_course(good, seat) and not is_on_course(bad, seat):
            yield _("keeps you on course for the free plant in Ed's room")

    def _means(self, good: EdAndWolfTable, bad: EdAndWolfTable, seat: int) -> Iterator[str]:
        mine, other = good.players[seat - 1], bad.players[seat - 1]
        usable, others = (tuple(filter(each.can_use, each.objects)) for each in (mine, other))
        if (objects := missing(usable, others)) and not missing(others, usable):
            yield _("leaves you {things} to use", things=Things(objects))
        if mine.turns_to_lose < other.turns_to_lose:
            yield _("keeps your next turn")
        # A line that stops sooner may still have its step, and so its crystal, to come.
        is_as_far = (good.seat, good.step, good.task) == (bad.seat, bad.step, bad.task)
        if is_as_far and (saved := time_left(good, mine) - time_left(bad, other)) > 0:
            yield _("saves you {cards}", cards=time_cards(saved))
        if (more := len(mine.crystals) - len(other.crystals)) > (0 if is_as_far else 1):
            yield _.plural("leaves you {n} more crystal", "leaves you {n} more crystals", more)
