"""What is in the box, and what makes a user's own box playable."""

import re
from functools import cached_property, lru_cache
from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

from eventcore import Settings
from eventcore.games.ed_and_wolf.catalogue import _
from eventcore.safe_text import did_you_mean

Colour = Literal["black", "blue", "green", "yellow"]
Object = Literal[
    "bertha", "chalks", "clock", "glasses", "keys",
    "lantern", "magnifier", "matches", "treasures", "trimmer",
]  # fmt: skip
Item = Literal[Colour, Object]
Card = Literal[
    "bertha", "brambles", "brilliant", "change-colour", "darkness", "ditch", "double",
    "experiment-black", "experiment-blue", "experiment-green", "experiment-yellow",
    "hurry", "locked-door", "lost-time", "mess",
    "thief-2", "thief-3", "thief-4", "thief-5", "thief-6",
]  # fmt: skip
Edge = Literal["open", "hedge", "brambles", "door", "wall"]
Edges = tuple[Edge, Edge, Edge, Edge]
Kind = Literal["garden", "house"]
Direction = Literal["north", "east", "south", "west"]
Rotation = Literal[0, 90, 180, 270]

COLOURS: Final[tuple[Colour, ...]] = get_args(Colour)
OBJECTS: Final[tuple[Object, ...]] = get_args(Object)
ITEMS: Final[tuple[Item, ...]] = COLOURS + OBJECTS
CARDS: Final[tuple[Card, ...]] = get_args(Card)
DIRECTIONS: Final[tuple[Direction, ...]] = get_args(Direction)
ROTATIONS: Final[tuple[Rotation, ...]] = get_args(Rotation)

WELL: Final = "well"
EDS_ROOM: Final = "eds-room"

MAX_TILES: Final = 20
MAX_PLANTS: Final = 60
MAX_CARDS: Final = 200
MAX_NAME: Final = 24


class Options(Settings):
    must_reach_room: bool = False


class Face(Settings):
    """A tile as it is printed."""

    kind: Kind
    bench: Colour
    edges: Edges


class Components(Settings, dict=True):
    crystals_per_colour: Annotated[int, Meta(le=99)]
    tiles: Annotated[dict[str, Face], Meta(max_length=MAX_TILES)]
    time_cards: dict[str, Annotated[int, Meta(ge=0)]]
    plants: Annotated[
        dict[str, Annotated[tuple[Item, ...], Meta(min_length=1, max_length=6)]],
        Meta(min_length=1, max_length=MAX_PLANTS),
    ]

    def __post_init__(self) -> None:
        if self.crystals_per_colour < 2:
            raise ValueError(_("crystals_per_colour: the deal needs at least 2, a blue one each"))
        self._check_tiles()
        self._check_cards()
        self._check_plants()

    def _check_tiles(self) -> None:
        for name, kind in ((WELL, "garden"), (EDS_ROOM, "house")):
            if name not in self.tiles:
                raise ValueError(
                    _("tiles: the key '{name}' is missing, and the rules need it", name=name)
                )
            if self.tiles[name].kind != kind:
                raise ValueError(_("tiles.{name}.kind: it must be {kind}", name=name, kind=kind))
        for name, face in self.tiles.items():
            _check_name("tiles", name)
            if "open" not in face.edges:
                raise ValueError(
                    _("tiles.{name}.edges: with no open edge it might not be placeable", name=name)
                )

    def _check_cards(self) -> None:
        for name in self.time_cards:
            if name not in CARDS:
                raise ValueError(
                    _(
                        "time_cards: unknown card '{name}'; {advice}",
                        name=name,
                        advice=did_you_mean(name, [*CARDS]),
                    )
                )
        if not 1 <= (cards := sum(self.time_cards.values())) <= MAX_CARDS:
            raise ValueError(
                _(
                    "time_cards: a deck must have 1 to {limit} cards, not {cards}",
                    limit=MAX_CARDS,
                    cards=cards,
                )
            )

    def _check_plants(self) -> None:
        for name, cost in self.plants.items():
            _check_name("plants", name)
            for item in cost:
                most = self.crystals_per_colour if item in COLOURS else 1
                if cost.count(item) > most:
                    raise ValueError(
                        _(
                            "plants.{name}: it costs {n} {item}, and the box has {most}",
                            name=name,
                            n=cost.count(item),
                            item=item,
                            most=most,
                        )
                    )

    @cached_property
    def gardens(self) -> frozenset[str]:
        return frozenset(name for name, face in self.tiles.items() if face.kind == "garden")

    @cached_property
    def cost_bits(self) -> dict[str, int]:
        return {plant: bits(cost) for plant, cost in self.plants.items()}

    def deck(self) -> tuple[Card, ...]:
        return tuple(card for card in CARDS for _copy in range(self.time_cards.get(card, 0)))


@lru_cache(maxsize=1 << 12)
def bits(items: tuple[Item, ...]) -> int:
    """Items as a number, with one bit for the first blue, another for the second, and so on.

    `bits(cost) & ~bits(owned)` then has a bit for each item that the owner lacks.
    """
    return sum(
        1 << (copy * len(ITEMS) + ITEMS.index(item))
        for item in {*items}
        for copy in range(items.count(item))
    )


def _check_name(table: str, name: str) -> None:
    if len(name) > MAX_NAME or not re.fullmatch(r"[^\W_][\w'-]*", name):
        raise ValueError(
            _(
                "{table}.{name}: a name is typed in moves, so it must be one word of at "
                "most {limit} letters, digits and hyphens",
                table=table,
                name=name,
                limit=MAX_NAME,
            )
        )
