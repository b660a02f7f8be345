"""Most of a picture stays from one move to the next, so a viewer is sent only what is new."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count
from typing import Final

JOINT: Final = "<g "
"""Where a panel is cut into parts, here and in `connection.js`."""

Changes = list[str | int] | None
"""A panel's parts, each as its text or as its number in the panel before. None if it is alike."""


class Panel:
    """It is cut only once, however many see it."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _parts(self) -> list[str]:
        return self.text.split(JOINT)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return dict(zip(self._parts, count()))

    def changes_from(self, before: "Panel") -> list[str | int]:
        return [*map(before._numbers.get, self._parts, self._parts)]


class Screen:
    """The panels that one viewer was last sent."""

    def __init__(self) -> None:
        self._panels: list[Panel] = []

    def show(self, panels: Sequence[Panel]) -> list[Changes]:
        del self._panels[len(panels) :]
        self._panels += [Panel("") for _new in panels[len(self._panels) :]]
        return [self._replace(n, panel) for n, panel in enumerate(panels)]

    def _replace(self, n: int, panel: Panel) -> Changes:
        if panel.text == (before := self._panels[n]).text:
            return None
        self._panels[n] = panel
        return panel.changes_from(before)
