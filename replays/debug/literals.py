"""Values as Python source. Names come from the game's classes; all else is written by `repr`."""

from collections import defaultdict
from enum import Enum
from pprint import pformat
from textwrap import indent
from typing import Any, Final

import msgspec
from msgspec import Struct

WIDTH: Final = 99


class Source:
    """Writes constants, and gathers the imports that they need."""

    def __init__(self) -> None:
        self._imports: dict[str, set[str]] = defaultdict(set)

    def use(self, module: str, name: str) -> str:
        self._imports[module].add(name.partition(".")[0])
        return name

    def imports(self) -> str:
        lines = []
        for module, names in sorted(self._imports.items()):
            line = f"from {module} import {', '.join(sorted(names))}"
            if len(line) > WIDTH:
                line = f"from {module} import ({_one_a_line(sorted(names))})"
            lines.append(line)
        return "\n".join(lines)

    def constant(self, name: str, value: object) -> str:
        if isinstance(value, list) and any(isinstance(item, Struct) for item in value):
            return f"{name} = [{_one_a_line([*map(self._expression, value)])}]"
        lines = pformat(value, width=WIDTH - len(name) - 3, compact=True, sort_dicts=False)
        return f"{name} = " + indent(lines, " " * (len(name) + 3)).lstrip()

    def laid_out(self, value: object, margin: int = 0) -> str:
        """A struct or a tuple that is too long for a line gets a line for each of its parts."""
        flat = self._expression(value)
        if len(flat) <= WIDTH - margin - 20:
            return flat
        if isinstance(value, Struct):
            fields = msgspec.structs.asdict(value).items()
            parts = [f"{key}={self.laid_out(each, margin + 4)}" for key, each in fields]
        elif isinstance(value, tuple) and any(isinstance(each, Struct | tuple) for each in value):
            parts = [self.laid_out(each, margin + 4) for each in value]
        elif isinstance(value, tuple):
            return f"(\n{indent(_filled([*map(self._expression, value)], margin + 4), '    ')}\n)"
        else:
            return flat
        inside = indent("".join(f"{part},\n" for part in parts), "    ")
        return f"{flat.partition('(')[0]}(\n{inside})"

    def _expression(self, value: object) -> str:
        kind = type(value)
        if isinstance(value, dict):
            pairs = (": ".join(map(self._expression, pair)) for pair in value.items())
            return f"{{{', '.join(pairs)}}}"
        if isinstance(value, list | tuple | set | frozenset):
            items = ", ".join(map(self._expression, value))
            if isinstance(value, tuple):
                return f"({items}{',' * (len(value) == 1)})"
            return f"[{items}]" if kind is list else f"{kind.__name__}([{items}])"
        if kind.__module__ == "builtins":
            return repr(value)
        is_ours = kind.__module__ == "eventcore.rules.values"
        name = self.use("eventcore" if is_ours else kind.__module__, kind.__qualname__)
        if not isinstance(value, Struct):  # Such as an enum.
            return f"{name}({msgspec.to_builtins(value)!r})"
        fields = msgspec.structs.asdict(value).items()
        return f"{name}({', '.join(f'{key}={self._expression(each)}' for key, each in fields)})"


def can_be_written(value: object) -> bool:
    """Whether its source gives an equal value back."""
    if isinstance(value, Struct | Enum):
        parts = msgspec.structs.astuple(value) if isinstance(value, Struct) else ()
        return "<" not in type(value).__qualname__ and all(map(can_be_written, parts))
    if type(value) in (tuple, list, set, frozenset, dict):
        items: Any = value.items() if isinstance(value, dict) else value
        return all(map(can_be_written, items))
    return type(value) in (str, bytes, int, float, bool, type(None))


def _filled(items: list[str], margin: int) -> str:
    lines = [""]
    for item in items:
        if lines[-1] and margin + len(lines[-1]) + len(item) + 2 > WIDTH:
            lines.append("")
        lines[-1] += f" {item},"
    return "\n".join(line[1:] for line in lines)


def _one_a_line(items: list[str]) -> str:
    return "\n" + "".join(f"    {item},\n" for item in items)
