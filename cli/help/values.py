"""What an option takes. It is read from our own annotations, which no release of Typer changes."""

from datetime import datetime
from inspect import signature
from typing import Any, Self, get_args

from msgspec import Struct

from cli.help.catalogue import _


class Value(Struct, frozen=True):
    kind: object
    choices: tuple[str, ...]
    least: float | None
    most: float | None

    @classmethod
    def of(cls, command: Any, parameter: Any) -> Self:
        annotation = signature(command.callback).parameters[parameter.name].annotation
        kind, declaration = get_args(annotation)
        if type(None) in get_args(kind):
            kind = get_args(kind)[0]
        choices = tuple(each for each in get_args(kind) if isinstance(each, str))
        return cls(kind, choices, declaration.min, declaration.max)

    @property
    def limits(self) -> str:
        """Empty unless it is a number with a lower limit, which every limited number has."""
        if self.least is None:
            return ""
        if self.most is None:
            return _("at least {least}", least=self.least)
        return _("from {least} to {most}", least=self.least, most=self.most)

    @property
    def description(self) -> str:
        """What to type, as in "a whole number, at least 1". Empty if any text will do."""
        if self.choices:
            return _("one of {choices}", choices=", ".join(self.choices))
        kinds: dict[object, str] = {
            int: _("a whole number"),
            float: _("a number"),
            datetime: _("a date, written like 2026-12-31"),
        }
        return ", ".join(filter(None, [kinds.get(self.kind), self.limits]))
