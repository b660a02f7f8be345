"""Finds games and bots by name among those installed, and nowhere else."""

import pkgutil
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Any, Generic, TypeVar

from eventcore.bots.protocol import Bot
from eventcore.errors import BadInput
from eventcore.rules.game import AnyGame, Game
from eventcore.text import did_you_mean

T = TypeVar("T")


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
        load = self._built_in().get(name) or self._plugged_in().get(name)
        if load is None:
            raise BadInput(
                f"no {self._kind} called '{name}' is installed; {did_you_mean(name, self.names())}"
            )
        broken = f"the {self._kind} '{name}' is installed but broken"
        try:
            found = load()
        except (Exception, SystemExit) as error:
            raise BadInput(f"{broken}: {type(error).__name__}: {error}") from error
        if not (isinstance(found, type) and issubclass(found, self._base)):
            raise BadInput(f"{broken}: it is not a subclass of eventcore.{self._base.__name__}")
        if missing := sorted(getattr(found, "__abstractmethods__", ())):
            raise BadInput(f"{broken}: it does not define {', '.join(missing)}")
        if getattr(found, "name", None) != name:
            raise BadInput(f"{broken}: its `name` differs from its entry point's")
        return found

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


@cache
def _modules(package: str) -> list[str]:
    return [module.name for module in pkgutil.iter_modules(import_module(package).__path__)]


GAMES: Registry[AnyGame] = Registry("game", Game, "eventcore.games")
BOTS: Registry[Bot] = Registry("bot", Bot, "eventcore.bots.builtin")
