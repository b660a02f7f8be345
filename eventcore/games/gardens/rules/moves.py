"""What players and the spinner can do."""

from typing import Final, Literal

from eventcore import Move

from .components import Action, Colour, Garden, Piece


class Take(Move, frozen=True, tag="take"):
    piece: Piece


class Sow(Move, frozen=True, tag="sow"):
    pass


class Grow(Move, frozen=True, tag="grow"):
    """Names the piece that grows."""

    piece: Literal["seed", "sapling"]


class Spin(Move, frozen=True, tag="spin"):
    pass


class Arrow(Move, frozen=True, tag="arrow"):
    """Chance's move: where the spinner stops."""

    action: Action
    colour: Colour | None = None

    def __str__(self) -> str:
        return f"arrow {self.action} {self.colour}" if self.colour else f"arrow {self.action}"


class Cloud(Move, frozen=True, tag="cloud"):
    garden: Garden


class End(Move, frozen=True, tag="end"):
    pass


SOW: Final = Sow()
GROW_SEED: Final = Grow("seed")
GROW_SAPLING: Final = Grow("sapling")
SPIN: Final = Spin()
END: Final = End()
