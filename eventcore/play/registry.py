"""Finds games and bots by name among those installed, and nowhere else."""

import pkgutil
from collections.abc import Callable, Collection
from functools import cache, partial
from importlib import import_module
from typing import Any, Generic, TypeVar

from eventcore.bots.protocol import Bot
from eventcore.errors import BadInput
from eventcore.language import _
from eventcore.rules.game import AnyGame, Game
from eventcore.text import did_you_mean

T = TypeVar("T")

_KINDS = {"game": _.later("game"), "bot": _.later("bot")}
_MAY_BE_REPLACED = ("easy", "normal", "hard")
"""Plug-ins had these names before we did, and keep them."""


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
        if load is None or name in _MAY_BE_REPLACED:
            load = self._plugged_in().get(name, load)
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
        if not (isinstance(found, type) and issubclass(found, self._base)):
            raise self._broken(
                name, _("it is not a subclass of eventcore.{kind}", kind=self._base.__name__)
            )
        if missing := sorted(getattr(found, "__abstractmethods__", ())):
            raise self._broken(name, _("it does not define {missing}", missing=", ".join(missing)))
        if getattr(found, "name", None) != name:
            raise self._broken(name, _("its `name` differs from its entry point's"))
        if issubclass(found, Game) and not _has_seat_counts(found):
            raise self._broken(name, _("its `seat_counts` is not a range, such as range(2, 5)"))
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
        from importlib.metadata import entry_points  # Slow to import, and built-ins don't need it.

        return {point.name: point.load for point in entry_points(group=f"eventcore.{self._kind}s")}


def _has_seat_counts(game: type[AnyGame]) -> bool:
    """Any collection will do, because stored logs may be of a game that has a set."""
    return isinstance(game.seat_counts, Collection) and bool(game.seat_counts)


@cache
def _modules(package: str) -> list[str]:
    return [module.name for module in pkgutil.iter_modules(import_module(package).__path__)]


GAMES: Registry[AnyGame] = Registry("game", Game, "eventcore.games")
BOTS: Registry[Bot] = Registry("bot", Bot, "eventcore.bots.builtin")
