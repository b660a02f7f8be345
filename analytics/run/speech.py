"""A worker process, here or on a cluster, speaks the language of whoever gives it a task."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from eventcore.language import Language, language
from eventcore.wording import speaking

R = TypeVar("R")


def in_our_language(function: Callable[..., R]) -> Callable[..., R]:
    """It can be pickled, if `function` can."""
    return partial(_call, language.get(), function)


def _call(spoken: Language, function: Callable[..., R], *arguments: Any) -> R:
    with speaking(spoken):
        return function(*arguments)
