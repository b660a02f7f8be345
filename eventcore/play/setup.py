"""From a game's name and set-up, or from a header, to its rules."""

import inspect
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec

from eventcore.errors import BadInput
from eventcore.log.codec import canonical
from eventcore.log.records import Header
from eventcore.play.naming import game_called
from eventcore.play.not_installed import not_installed
from eventcore.play.registry import GAMES
from eventcore.rules.game import AnyGame
from eventcore.rules.settings.boxes import is_whole
from eventcore.rules.settings.reading import completed, convert, read_components
from eventcore.rules.teams import are_teams
from eventcore.translation import _

_COMPONENTS = _.later("components")


def load_game(
    name: str,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    components: Mapping[str, Any] | None = None,
) -> AnyGame:
    """The rules of an installed game: by default for its fewest players, with its own box.

    `components` may be partial, and then changes that box.
    """
    game = game_called(name)
    if components is None:
        components = read_components(game)
    if players is None:
        players = min(game.seat_counts)
    try:
        chosen, box = canonical(options or {}), canonical(components)
    except TypeError as error:
        raise BadInput(
            _("options and components must be plain values: {error}", error=error)
        ) from None
    if not _is_whole(game, box):
        box = canonical(completed(game, msgspec.json.decode(box), _COMPONENTS))
    return _build(game, players, chosen, box)


@lru_cache(maxsize=64)
def _is_whole(game: type[AnyGame], box: bytes) -> bool:
    return is_whole(msgspec.json.decode(box), game.components_type)


def game_of(header: Header) -> AnyGame:
    """A header's box is whole. What it lacks is never taken from today's."""
    if not header.installed:
        return not_installed(header.game, len(header.players))
    return load_stored(header.game, len(header.players), header.options, header.components)


def load_stored(
    name: str, players: int, options: Mapping[str, Any], components: Mapping[str, Any]
) -> AnyGame:
    return _build_stored(GAMES[name], players, canonical(options), canonical(components))


@lru_cache(maxsize=64)
def _build_stored(game: type[AnyGame], players: int, options: bytes, components: bytes) -> AnyGame:
    settings = msgspec.json.decode(options), msgspec.json.decode(components)
    if inspect.isfunction(inspect.getattr_static(game, "read_older_set_up")):
        raise BadInput(
            _("`read_older_set_up` runs before the game is built: mark it `@classmethod`")
        )
    try:
        game.read_older_set_up(*settings)
    except Exception as error:
        raise BadInput(
            _("`read_older_set_up` fails on this set-up: {error!r}", error=error)
        ) from error
    return _build(game, players, *map(canonical, settings))


# Building a game's lookup tables costs more than reading one of its logs.
@lru_cache(maxsize=64)
def _build(game: type[AnyGame], players: int, options: bytes, components: bytes) -> AnyGame:
    check_players(game, players)
    built = game(
        players,
        convert(msgspec.json.decode(options), game.options_type, _.later("options"), strict=False),
        convert(msgspec.json.decode(components), game.components_type, _COMPONENTS),
    )
    check_teams(built)
    return built


def check_players(game: type[AnyGame], players: int) -> None:
    if players not in game.seat_counts:
        raise BadInput(
            _(
                "{name} is for {seats} players, not {players}",
                name=game.name,
                seats=seat_range(game),
                players=players,
            )
        )


def check_teams(game: AnyGame) -> None:
    if game.teams in ((), []):
        return
    if game.cooperative:
        raise BadInput(_("{name} is `cooperative`, so it cannot also have `teams`", name=game.name))
    if not are_teams(game.teams, game.seats):
        raise BadInput(
            _(
                "`teams` of {name} must be two teams or more, such as ((1, 3), (2, 4)), with each "
                "seat from 1 to {players} in exactly one. It is {teams!r}",
                name=game.name,
                players=len(game.seats),
                teams=game.teams,
            )
        )


def seat_range(game: type[AnyGame]) -> str:
    fewest, most = min(game.seat_counts), max(game.seat_counts)
    return str(most) if fewest == most else f"{fewest}–{most}"
