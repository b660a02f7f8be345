"""From the choices made before a game to its header, and from a header to its rules."""

import os
import time
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Final

import msgspec

from eventcore.errors import BadInput
from eventcore.log.codec import canonical, check_hashable, seal
from eventcore.log.records import FORMAT, ChanceMode, Header, Origin, Pairing, Player, UndoPolicy
from eventcore.play.registry import GAMES
from eventcore.rules.game import AnyGame
from eventcore.rules.settings import convert, read_components
from eventcore.text import storable
from eventcore.version import VERSION

MAX_TAGS: Final = 100
MAX_TAG: Final = 1_000


def now() -> int:
    """Milliseconds since 1970, UTC."""
    return time.time_ns() // 1_000_000


def load_game(
    name: str,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    components: Mapping[str, Any] | None = None,
) -> AnyGame:
    """The rules of an installed game: by default for its fewest players, with its own box."""
    game = GAMES[name]
    if components is None:
        components = read_components(game)
    if players is None:
        players = game.seat_counts[0]
    return _build(game, players, canonical(options or {}), canonical(components))


def game_of(header: Header) -> AnyGame:
    return load_game(header.game, len(header.players), header.options, header.components)


# Building a game's lookup tables costs more than reading one of its logs.
@lru_cache(maxsize=64)
def _build(game: type[AnyGame], players: int, options: bytes, components: bytes) -> AnyGame:
    if players not in game.seat_counts:
        raise BadInput(f"{game.name} is for {seat_range(game)} players, not {players}")
    return game(
        players,
        convert(msgspec.json.decode(options), game.options_type, "options", strict=False),
        convert(msgspec.json.decode(components), game.components_type, "components"),
    )


def seat_range(game: type[AnyGame]) -> str:
    fewest, most = game.seat_counts[0], game.seat_counts[-1]
    return str(most) if fewest == most else f"{fewest}–{most}"


def new_header(
    game: AnyGame,
    players: Sequence[Player],
    *,
    seed: str | None = None,
    chance: ChanceMode = "seeded",
    undo: UndoPolicy = "free",
    hints: bool = True,
    tags: Mapping[str, str] | None = None,
    id: str | None = None,
    origin: Origin | None = None,
    tournament: Pairing | None = None,
) -> Header:
    """The sealed first line of a new game. The seed and the id are random unless given."""
    if len(tags := tags or {}) > MAX_TAGS:
        raise BadInput(f"there are more tags than the limit of {MAX_TAGS}")
    header = Header(
        format=FORMAT,
        id=id or os.urandom(16).hex(),
        game=game.name,
        rules=game.rules_version,
        engine=VERSION,
        seed=os.urandom(8).hex() if seed is None else storable(seed, "the seed", MAX_TAG),
        chance=chance,
        undo=undo,
        hints=hints,
        players=tuple(players),
        options=_plain(game.options),
        components=_plain(game.components),
        setup=tuple(_plain(game.set_up())),
        tags={
            storable(k, "a tag", MAX_TAG): storable(v, "a tag", MAX_TAG) for k, v in tags.items()
        },
        origin=origin,
        tournament=tournament,
        time=now(),
    )
    return seal(header, "")


def _plain(value: object) -> Any:
    """`value` as it will be when read back from a log."""
    plain = msgspec.json.decode(canonical(value))
    try:
        check_hashable(plain)
    except ValueError as error:
        raise BadInput(f"a log cannot hold this set-up: {error}") from None
    return plain
