"""What players and the spinner can do."""

from typing import ClassVar, Final, Literal, Self, cast

from eventcore import Move

from .components import Action, Colour, Garden, Piece
from .state import Phase


class GardensMove(Move):
    phases: ClassVar[tuple[Phase, ...]]
    """The phases in which this move may be made."""


class Take(GardensMove):
    phases = ("draft",)
    piece: Piece


class Sow(GardensMove):
    phases = ("before-spin", "after-spin")


class Grow(GardensMove):
    """`piece` is the one in the garden, which grows to the next size."""

    phases = ("before-spin", "after-spin")
    piece: Literal["seed", "sapling"]


class Spin(GardensMove):
    phases = ("before-spin",)


class Arrow(GardensMove):
    """Chance makes this move, which says where the spinner stops."""

    phases = ("spinning",)
    action: Action
    colour: Colour | None = None

    @classmethod
    def on(cls, segment: str) -> Self:
        """The arrow on a segment that the box describes, such as "sun red" or "drop"."""
        action, _space, colour = segment.partition(" ")
        return cls(cast(Action, action), cast(Colour, colour) or None)

    def __str__(self) -> str:
        return f"arrow {self.action} {self.colour}" if self.colour else f"arrow {self.action}"


class Cloud(GardensMove):
    phases = ("cloud",)
    garden: Garden


class End(GardensMove):
    phases = ("after-spin",)


SOW: Final = Sow()
GROW_SEED: Final = Grow("seed")
GROW_SAPLING: Final = Grow("sapling")
SPIN: Final = Spin()
END: Final = End()
