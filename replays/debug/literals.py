"""Values as Python source. Names come from the game's classes; all else is written by `repr`."""

from collections import defaultdict
from pprint import pformat
from textwrap import indent
from typing import Final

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


def _one_a_line(items: list[str]) -> str:
    return "\n" + "".join(f"    {item},\n" for item in items)
