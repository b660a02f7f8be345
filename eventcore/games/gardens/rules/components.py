"""What is in the box, and what makes a user's own box playable."""

from typing import Annotated, Any, Final, Literal, get_args

from msgspec import Meta, StructMeta, field

from eventcore import Settings
from eventcore.games.gardens.catalogue import _

Garden = Literal["nw", "ne", "se", "sw"]
Piece = Literal["seed", "sapling", "tree"]
Action = Literal["footprints", "sun", "drop", "cloud"]
Colour = Literal[
    "red", "yellow", "green", "blue", "purple", "orange", "pink", "brown",
    "black", "white", "gray", "cyan", "teal", "magenta", "violet",
]  # fmt: skip

GARDENS: Final[tuple[Garden, ...]] = get_args(Garden)
"""The gardens in clockwise order, which is how the characters walk."""
PIECES: Final[tuple[Piece, ...]] = get_args(Piece)
COLOURS: Final[tuple[Colour, ...]] = get_args(Colour)

COPIES_OF_A_PIECE: Final = 4
CLOUDS_PER_GARDEN: Final = 2
SHARED_DROPS: Final = 4

Stripes = Annotated[tuple[Colour, ...], Meta(min_length=1, max_length=12)]


class _OmitsUnlessSubclassed(StructMeta):
    """A variant's log must name its own options, or a change of their defaults would alter it."""

    def __new__(cls, *parts: Any, omit_defaults: bool = False, **config: Any) -> Any:
        return super().__new__(cls, *parts, omit_defaults=omit_defaults, **config)


class Options(Settings, omit_defaults=True, metaclass=_OmitsUnlessSubclassed):
    # Every log names `coop`, which a factory keeps from being omitted. Only a game that uses
    # `even_deal` names that, so that a release without it can open all the others.
    coop: bool = field(default_factory=bool)
    even_deal: bool = False


class Track(Settings):
    nw: Stripes
    ne: Stripes
    se: Stripes
    sw: Stripes

    def through(self, garden: Garden) -> Stripes:
        stripes: Stripes = getattr(self, garden)
        return stripes


class Pond(Settings):
    garden: Garden
    space: int


class Components(Settings):
    clouds: int
    drops: Annotated[int, Meta(le=1_000)]
    spinner: Annotated[tuple[str, ...], Meta(max_length=100)]
    pond: Pond
    track: Track

    def __post_init__(self) -> None:
        room = CLOUDS_PER_GARDEN * len(GARDENS)
        if not 1 <= self.clouds <= room:
            raise ValueError(
                _(
                    "clouds: there must be 1 to {room}, not {clouds}, because each of the "
                    "four gardens holds {most}",
                    room=room,
                    clouds=self.clouds,
                    most=CLOUDS_PER_GARDEN,
                )
            )
        if self.drops < SHARED_DROPS:
            raise ValueError(
                _(
                    "drops: the deal needs at least {fewest}, not {drops}",
                    fewest=SHARED_DROPS,
                    drops=self.drops,
                )
            )
        spaces = len(self.track.through(self.pond.garden))
        if not 1 <= self.pond.space <= spaces:
            raise ValueError(
                _(
                    "pond.space: {garden} has spaces 1 to {spaces}, not {space}",
                    garden=self.pond.garden,
                    spaces=spaces,
                    space=self.pond.space,
                )
            )
        for segment in self.spinner:
            self._check_segment(segment)
        if "cloud" not in self.spinner:
            raise ValueError(_("spinner: without a 'cloud' segment, a game might never end"))

    def _check_segment(self, segment: str) -> None:
        match segment.split(" "):
            case ["footprints" | "sun", colour]:
                if all(colour != stripe for _garden, stripe in self.spaces()):
                    raise ValueError(
                        _(
                            "spinner: '{segment}': no space of the track is {colour}",
                            segment=segment,
                            colour=colour,
                        )
                    )
            case ["drop" | "cloud"]:
                pass
            case _:
                raise ValueError(
                    _(
                        "spinner: '{segment}' is none of 'footprints COLOUR', 'sun "
                        "COLOUR', 'drop' and 'cloud'",
                        segment=segment,
                    )
                )

    def spaces(self) -> list[tuple[Garden, Colour]]:
        """The whole track, clockwise. A space's number is its place in this list."""
        return [(garden, colour) for garden in GARDENS for colour in self.track.through(garden)]

    def pond_space(self) -> int:
        gardens = [garden for garden, _colour in self.spaces()]
        return gardens.index(self.pond.garden) + self.pond.space - 1
