"""Lets a command take a group of flags as one typed value. Typer alone has no way to do so."""

from collections.abc import Callable, Iterator, Mapping
from inspect import Parameter, Signature, signature
from typing import Any

from msgspec import Struct


class FlagGroup(Struct, frozen=True):
    """Each field is declared like a command's parameter, and may itself be a group."""


def for_typer(*steps: Callable[..., None]) -> Callable[..., None]:
    """One function that takes every flag of the steps and of their groups, and runs each step.

    It has the docstring of the last step.
    """

    def run(**flags: Any) -> None:
        for step in steps:
            _call(step, flags)

    # Several steps may ask for the context. `Signature` refuses any other clash of names.
    parameters = [*dict.fromkeys(each for step in steps for each in _flags_of(step))]
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    run.__doc__ = steps[-1].__doc__
    return run


def _flags_of(function: Callable[..., object]) -> Iterator[Parameter]:
    for each in signature(function).parameters.values():
        if _is_group(each):
            yield from _flags_of(each.annotation)
        else:
            yield each.replace(kind=Parameter.KEYWORD_ONLY)


def _call(function: Callable[..., object], flags: Mapping[str, object]) -> object:
    arguments = {
        name: _call(each.annotation, flags) if _is_group(each) else flags[name]
        for name, each in signature(function).parameters.items()
    }
    return function(**arguments)


def _is_group(parameter: Parameter) -> bool:
    return isinstance(parameter.annotation, type) and issubclass(parameter.annotation, FlagGroup)
