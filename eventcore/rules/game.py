"""A whole game: all that the engine knows about any of them."""

import inspect
from pathlib import Path
from typing import Any

from eventcore.rules.presentation import Presentation
from eventcore.rules.rules import Rules
from eventcore.rules.strategy import Strategy
from eventcore.rules.values import S


class Game(Presentation[S], Strategy[S], Rules[S]):
    """Subclass this. `Rules` says what you must define, and the other two what you may.

    Files beside the subclass's module complete it, all optional: `components.toml`, `rules.md`
    and its translations such as `rules.es.md`, and the SQL in `sql/`.
    """

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        cls.title = cls.title or getattr(cls, "name", "")

    @classmethod
    def folder(cls) -> Path:
        """Where the game keeps its files. A subclass, such as a variant, inherits its parent's."""
        games = [each for each in cls.__mro__ if issubclass(each, Game)]
        root = [each for each in games if not each.__module__.startswith(f"{__package__}.")][-1]
        return Path(inspect.getfile(root)).parent


AnyGame = Game[Any]
