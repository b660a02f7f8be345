"""Finds games and bots by name among those installed, and nowhere else."""

import pkgutil
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from typing import Any, Final, Generic, TypeVar

from eventcore.bots.protocol import Bot
from eventcore.errors import BadInput
from eventcore.rules.at_once import AtOnce
from eventcore.rules.game import AnyGame, Game
from eventcore.rules.values import Settings
from eventcore.safe_text import did_you_mean
from eventcore.translation import _

T = TypeVar("T")

_KINDS = {"game": _.later("game"), "bot": _.later("bot")}
_DERIVED: Final = ("has_secrets", "has_parser", "shortlist")
"""The members of a game that the engine works out, and that no game defines."""
_ONLY_AT_ONCE: Final = ("waiting", "legal_for", "decide_for", "play_legal")


class Registry(Generic[T]):
    """The modules of one package of ours, then the entry points of `eventcore.KINDs`.

    Each is imported only when asked for, so a broken plug-in harms nothing but itself.
    """

    def __init__(self, kind: str, base: type[Any], package: str) -> None:
        self._package = package
        self._kind = kind
        self._base = base
        self._loaded: dict[str, type[T]] = {}

    def names(self) -> list[str]:
        return sorted(self._built_in().keys() | self._plugged_in().keys())

    def __contains__(self, name: str) -> bool:
        return name in self._loaded or name in self._built_in() or name in self._plugged_in()

    def __getitem__(self, name: str) -> type[T]:
        if name not in self._loaded:
            self._loaded[name] = self._load(name)
        return self._loaded[name]

    def _load(self, name: str) -> Any:
        load = self._built_in().get(name)
        # A game of ours simply keeps its name, so that its logs open whatever is installed.
        if load and self._base is Bot and name in self._plugged_in():
            raise self._broken(name, _("a built-in bot has that name, so it needs another"))
        load = load or self._plugged_in().get(name)
        if load is None:
            advice = did_you_mean(name, self.names())
            raise BadInput(
                _(
                    "no {kind} called '{name}' is installed; {advice}",
                    kind=_KINDS[self._kind],
                    name=name,
                    advice=advice,
                )
            )
        try:
            found = load()
        except (Exception, SystemExit) as error:
            raise self._broken(name, f"{type(error).__name__}: {error}") from error
        if mistake := next(_mistakes_in(found, self._base, name), None):
            raise self._broken(name, mistake)
        return found

    def _broken(self, name: str, why: str) -> BadInput:
        return BadInput(
            _(
                "the {kind} '{name}' is installed but broken: {why}",
                kind=_KINDS[self._kind],
                name=name,
                why=why,
            )
        )

    def _built_in(self) -> dict[str, Callable[[], Any]]:
        return {
            module.replace("_", "-"): partial(
                pkgutil.resolve_name, f"{self._package}.{module}:{self._kind.upper()}"
            )
            for module in _modules(self._package)
        }

    def _plugged_in(self) -> dict[str, Callable[[], Any]]:
        from importlib.metadata import entry_points  # It is slow to import.

        return {point.name: point.load for point in entry_points(group=f"eventcore.{self._kind}s")}


def _mistakes_in(found: Any, base: type[Any], name: str) -> Iterator[str]:
    """What is wrong with the thing that an entry point names."""
    if not _is_subclass(found, base):
        yield _("it is not a subclass of eventcore.{kind}", kind=base.__name__)
        return
    if missing := sorted(found.__abstractmethods__):
        yield _("it does not define {missing}", missing=", ".join(missing))
    if getattr(found, "name", None) != name:
        yield _("its `name` differs from its entry point's")
    for member in ("options_type", "components_type") if base is Game else ("settings_type",):
        if not _is_subclass(getattr(found, member), Settings):
            yield _("its `{member}` is not a subclass of eventcore.Settings", member=member)
    if base is Game:
        yield from _mistakes_in_game(found)


def _mistakes_in_game(game: type[AnyGame]) -> Iterator[str]:
    counts: object = game.seat_counts
    if not (isinstance(counts, range) and counts and min(counts[0], counts[-1]) >= 1):
        yield _("its `seat_counts` is not a range, such as range(2, 5)")
    reserved = _DERIVED if issubclass(game, AtOnce) else (*_DERIVED, *_ONLY_AT_ONCE)
    for member in reserved:
        if getattr(game, member) is not getattr(Game, member):
            yield _("the engine uses the name `{member}`, so its own needs another", member=member)


def _is_subclass(found: object, base: type[Any]) -> bool:
    return isinstance(found, type) and issubclass(found, base)


@cache
def _modules(package: str) -> list[str]:
    return [module.name for module in pkgutil.iter_modules(import_module(package).__path__)]


GAMES: Registry[AnyGame] = Registry("game", Game, "eventcore.games")
BOTS: Registry[Bot] = Registry("bot", Bot, "eventcore.bots.builtin")
