"""Writes pictures as text, and remembers the parts that recur, since a server draws many."""

from collections.abc import Callable
from functools import lru_cache, wraps
from html import escape
from typing import Any, Final, ParamSpec
from xml.etree.ElementTree import Element, tostring

from eventcore.language import KEPT, remembered

P = ParamSpec("P")

_WRITTEN: Final[Any] = object()
"""The tag of an element whose text is markup. No string is this tag, so no user's text is."""
_IN_QUOTES: Final = (('"', "&quot;"), ("\r", "&#13;"), ("\n", "&#10;"), ("\t", "&#09;"))


def markup(node: Element) -> str:
    """As ElementTree's `tostring`, which takes several times as long."""
    if node.tag is _WRITTEN:
        return node.text or ""
    if not (opening := _opening(node.tag, *node.items())) or node.tail:
        return tostring(node, encoding="unicode")
    inside = _inside(node)
    return f"{opening}>{inside}</{node.tag}>" if inside else f"{opening} />"


def _inside(node: Element) -> str:
    children = "".join(map(markup, node))
    return escape(node.text, quote=False) + children if node.text else children


@lru_cache(maxsize=4 * KEPT)
def _opening(tag: object, *attributes: tuple[object, object]) -> str | None:
    """None for what is left to ElementTree, such as a comment or a name in a namespace."""
    if not _is_plain(tag):
        return None
    opening = f"<{tag}"
    for name, value in attributes:
        if not (_is_plain(name) and isinstance(value, str)):
            return None
        quoted = escape(value, quote=False)
        for letter, entity in _IN_QUOTES:
            quoted = quoted.replace(letter, entity)
        opening += f' {name}="{quoted}"'
    return opening


def _is_plain(name: object) -> bool:
    return isinstance(name, str) and not name.startswith("{")


def written(node: Element) -> Element:
    """The same element with all that is inside it written already, to be used many times."""
    copy, inside = Element(node.tag, node.attrib), Element(_WRITTEN)
    inside.text = _inside(node)
    copy.append(inside)
    return copy


def drawn_once(draw: Callable[P, Element]) -> Callable[P, Element]:
    """Remembers a part of a picture. Each caller gets a copy, and may set its attributes."""
    recall = remembered(lambda *arguments, **named: written(draw(*arguments, **named)))

    @wraps(draw)
    def copy(*arguments: Any, **named: Any) -> Element:
        kept = recall(*arguments, **named)
        node = Element(kept.tag, kept.attrib)
        node.append(kept[0])
        return node

    return copy
