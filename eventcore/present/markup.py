"""Writes pictures as text, and remembers the parts that recur, since a server draws many."""

from collections.abc import Callable, Iterable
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
    return together([node]).text or ""


def _write(nodes: Iterable[Element], pieces: list[str]) -> None:
    for node in nodes:
        tag, text = node.tag, node.text
        if tag is _WRITTEN:
            pieces.append(text or "")
        elif node.tail or not (opening := _opening(tag, *node.items())):
            pieces.append(tostring(node, encoding="unicode"))
        elif text or len(node):
            pieces += opening, ">", escape(text, quote=False) if text else ""
            _write(node, pieces)
            pieces.append(f"</{tag}>")
        else:
            pieces += opening, " />"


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
    copy = Element(node.tag, node.attrib)
    copy.text = node.text
    if len(node):
        copy.append(together(node))
    return copy


def together(nodes: Iterable[Element]) -> Element:
    """Several parts written already, as one child that stands for them and has no attributes."""
    pieces: list[str] = []
    _write(nodes, pieces)
    run = Element(_WRITTEN)
    run.text = "".join(pieces)
    return run


def drawn_together(draw: Callable[P, Iterable[Element]]) -> Callable[P, Element]:
    """Remembers several parts of a picture, `together`."""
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
