"""A turn in a few words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from eventcore import Event

from ..catalogue import _
from ..rules import events as e
from ..rules.thing_names import A_PIECE, COLOUR_NAMES, GARDEN_NAMES


def summary(events: Sequence[Event]) -> str:
    """Planting comes first, since a narrow window cuts the line short."""
    ordered = sorted(events, key=lambda event: not isinstance(event, e.Sowed | e.Grew))
    return ", ".join(_deeds(ordered))


def _deeds(events: Sequence[Event]) -> Iterator[str]:
    for event, same in groupby(events):
        n = len([*same])
        match event:
            case e.PieceTaken():
                yield _("took {piece}", piece=A_PIECE[event.piece])
            case e.Sowed():
                yield _.plural("sowed a seed", "sowed {n} seeds", n)
            case e.Grew(into="tree"):
                yield _.plural("grew a tree", "grew {n} trees", n)
            case e.Grew():
                yield _.plural("grew a sapling", "grew {n} saplings", n)
            case e.ArrowStopped(action="drop"):
                yield _("spun a drop")
            case e.ArrowStopped(colour=colour) if colour:
                yield _("walked to {colour}", colour=COLOUR_NAMES[colour])
            case e.DropGained(source="passing"):
                yield _("got a drop")
            case e.SunMoved():
                yield _("sun to the {garden}", garden=GARDEN_NAMES[event.garden])
            case e.ArrowStopped() if not any(type(each) is e.CloudPlaced for each in events):
                yield _("spun a cloud")
            case e.CloudPlaced(left=0):
                yield _("winter came")
            case e.CloudPlaced():
                yield _("rain in the {garden}", garden=GARDEN_NAMES[event.garden])
