"""Writes pictures as text. The parts that recur are written once, since a server draws many."""

import re
from collections.abc import Callable, Iterable
from functools import wraps
from html import escape
from typing import Any, Final, ParamSpec
from xml.etree.ElementTree import Element, tostring

from eventcore.translation import remembered

P = ParamSpec("P")

_WRITTEN: Final[Any] = object()
"""The tag of an element whose text is markup already. It is no string, so no game can forge it."""
_IN_QUOTES: Final = str.maketrans(
    {
        "&": "&amp;",
        "<": "&lt;",
        ">": "&gt;",
        '"': "&quot;",
        "\r": "&#13;",
        "\n": "&#10;",
        "\t": "&#09;",
    }
)
_SPECIAL: Final = re.compile(f"[{''.join(map(chr, _IN_QUOTES))}]")


def markup(node: Element) -> str:
    """Like ElementTree's `tostring`, but it copies the parts that are written already."""
    tag, text = node.tag, node.text or ""
    if tag is _WRITTEN:
        return text
    if node.tail or not isinstance(tag, str) or "{" in "".join([tag, *node.attrib]):
        return tostring(node, encoding="unicode")  # Mixed content, a comment or a namespace.
    opening = tag
    for name, value in node.items():  # Translating is slow, and few values need it.
        opening += f' {name}="{value.translate(_IN_QUOTES) if _SPECIAL.search(value) else value}"'
    if not text and not len(node):
        return f"<{opening} />"
    return f"<{opening}>{escape(text, quote=False)}{''.join(map(markup, node))}</{tag}>"


def written(node: Element) -> Element:
    """A copy of the element with its children written, for a part that is used many times."""
    copy = Element(node.tag, node.attrib)
    copy.text = node.text
    if len(node):
        copy.append(together(node))
    return copy


def together(nodes: Iterable[Element]) -> Element:
    """Writes several parts, and returns one child that stands for them. It takes no attributes."""
    run = Element(_WRITTEN)
    run.text = "".join(map(markup, nodes))
    return run


def drawn_together(draw: Callable[P, Iterable[Element]]) -> Callable[P, Element]:
    """Remembers the parts that a function draws, as one child made by `together`."""
    return remembered(lambda *arguments, **named: together(draw(*arguments, **named)))


def drawn_once(draw: Callable[P, Element]) -> Callable[P, Element]:
    """Remembers a part of a picture. Each caller gets a copy, and may set its attributes."""
    recall = remembered(lambda *arguments, **named: written(draw(*arguments, **named)))

    @wraps(draw)
    def copy(*arguments: Any, **named: Any) -> Element:
        kept = recall(*arguments, **named)
        node = Element(kept.tag, kept.attrib)
        node.text, node[:] = kept.text, kept[:]
        return node

    return copy
