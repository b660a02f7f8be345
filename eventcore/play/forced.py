"""Whether everybody can tell that a seat has only one move.

The rules are asked for the seat's moves in a spectator's position, in which each secret part is
replaced by a value that raises at any use. If they still answer, no secret had a say.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Any, NoReturn

from msgspec import Struct
from msgspec.structs import asdict, replace

from eventcore.bots.unseen.survey import survey_of
from eventcore.log.history import History
from eventcore.log.sides import seen_events
from eventcore.rules.game import AnyGame
from eventcore.rules.values import SPECTATOR, Move

Place = tuple[Hashable, ...]
"""The fields that lead to a part of a position. The items of a collection share one place."""

Hideout = tuple[Place, bool]
"""A place that can hold a secret, and whether a spectator then has None there."""


class _Hidden:
    def _refuse(self, *_arguments: object) -> NoReturn:
        raise RuntimeError("this is a secret")

    __getattribute__ = __eq__ = __hash__ = __bool__ = __repr__ = _refuse


def is_openly_forced(history: History, seat: int, move: Move) -> bool:
    game = history.game
    if not game.has_secrets:
        return True
    public = _opening(game)
    for record in history.moves:
        state = history.state_at(record.n - 1)
        public = game.fold(public, seen_events(game, state, record.events, SPECTATOR))
    hideouts = {*_usual_hideouts(game), *_hideouts(history.state, public)}
    try:
        return [*game.legal_for(_veiled(public, hideouts), seat)] == [move]
    except Exception:
        return False


def _opening(game: AnyGame) -> Any:
    table = game.empty_table()
    return game.fold(table, seen_events(game, table, game.set_up(), SPECTATOR))


@lru_cache(maxsize=8)
def _usual_hideouts(game: AnyGame) -> frozenset[Hideout]:
    """Those of some random games. A secret may happen to equal what stands in for it, as 0 can."""
    found = set[Hideout]()
    for played in survey_of(game).games:
        state, public = game.start(), _opening(game)
        for each in played:
            public = game.fold(public, seen_events(game, state, each.events, SPECTATOR))
            found.update(_hideouts(state := each.after, public))
    return frozenset(found)


def _hideouts(whole: Any, public: Any, place: Place = ()) -> Iterator[Hideout]:
    if whole == public:
        return
    ours, theirs = _parts(whole), _parts(public)
    if not ours or type(whole) is not type(public) or ours.keys() != theirs.keys():
        yield place, public is None
        return
    for key, part in ours.items():
        yield from _hideouts(part, theirs[key], _within(place, whole, key))


def _veiled(value: Any, hideouts: set[Hideout], place: Place = ()) -> Any:
    if (place, False) in hideouts or (value is None and (place, True) in hideouts):
        return _Hidden()
    parts = {
        key: _veiled(part, hideouts, _within(place, value, key))
        for key, part in _parts(value).items()
    }
    if not parts:
        return value
    if isinstance(value, Struct):
        return replace(value, **parts)
    if isinstance(value, dict):
        return parts
    return getattr(value, "_make", type(value))(parts.values())


def _parts(value: Any) -> dict[Any, Any]:
    if isinstance(value, Struct):
        return asdict(value)
    if isinstance(value, tuple | list):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else {}


def _within(place: Place, value: Any, key: Hashable) -> Place:
    return (*place, key if isinstance(value, Struct) or hasattr(value, "_fields") else ...)
