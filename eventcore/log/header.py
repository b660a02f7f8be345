"""The first line of a new log."""

import os
import time
from collections.abc import Mapping, Sequence
from typing import Any, Final, get_args

import msgspec

from eventcore.errors import BadInput
from eventcore.log.codec import HEADER_DECODER, canonical, check_hashable, seal
from eventcore.log.records import (
    FORMAT,
    ChanceMode,
    Header,
    Origin,
    Player,
    TournamentPlace,
    UndoPolicy,
)
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Event
from eventcore.safe_text import storable
from eventcore.translation import _
from eventcore.version import VERSION

MAX_TAGS: Final = 100
MAX_TAG: Final = 1_000


def now() -> int:
    """Milliseconds since 1970, UTC."""
    return time.time_ns() // 1_000_000


def new_header(
    game: AnyGame,
    players: Sequence[Player],
    *,
    seed: str | int | None = None,
    chance: ChanceMode = "seeded",
    undo: UndoPolicy | None = None,
    hints: bool = True,
    tags: Mapping[str, str] | None = None,
    id: str | None = None,
    origin: Origin | None = None,
    tournament: TournamentPlace | None = None,
    installed: bool = True,
    setup: Sequence[Event] | None = None,
) -> Header:
    """The sealed first line of a new game. The seed and the id are random unless given."""
    if len(tags := tags or {}) > MAX_TAGS:
        raise BadInput(_("there are more tags than the limit of {limit}", limit=MAX_TAGS))
    if undo is None:
        undo = "safe" if game.has_secrets else "free"
    if isinstance(seed, int):
        seed = str(seed)
    for name, value, choices in (("chance", chance, ChanceMode), ("undo", undo, UndoPolicy)):
        if value not in (known := get_args(choices)):
            raise BadInput(
                _(
                    "{name}: unknown value {value!r}; choose from {known}",
                    name=name,
                    value=value,
                    known=", ".join(known),
                )
            )
    tag = _.later("a tag")
    header = Header(
        format=FORMAT,
        id=id or os.urandom(16).hex(),
        game=game.name,
        rules=game.rules_version,
        engine=VERSION,
        seed=os.urandom(8).hex() if seed is None else storable(seed, _.later("the seed"), MAX_TAG),
        chance=chance,
        undo=undo,
        hints=hints,
        players=tuple(players),
        options=plain(game.options),
        components=plain(game.components),
        setup=tuple(plain(game.set_up() if setup is None else setup)),
        tags={storable(k, tag, MAX_TAG): storable(v, tag, MAX_TAG) for k, v in tags.items()},
        origin=origin,
        tournament=tournament,
        installed=installed,
        time=now(),
    )
    return seal(header, "", HEADER_DECODER)[0]


def plain(value: object) -> Any:
    """`value` as it will be when read back from a log."""
    try:
        check_hashable(plain := msgspec.json.decode(canonical(value)))
    except (TypeError, ValueError) as error:
        raise BadInput(_("a log cannot hold this set-up: {error}", error=error)) from None
    return plain
