"""Tells English from Spanish, by the words that the catalogues have on one side only."""

import re
from functools import cache
from string import Formatter

from scripts.update_catalogues import folders, read


def forms(text):
    return [text] if isinstance(text, str) else [*text]


def placeholders(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name}


def words(text):
    """Without what is quoted, or is part of a flag, a path or a key."""
    text = re.sub(r"`[^`]*`|\{[^{}]*\}|(?<!\w)'[^']*'(?!\w)|\"[^\"]*\"", " ", text)
    tokens = (token.strip(".,:;!?¿¡()[]") for token in text.lower().split())
    return {token for token in tokens if token.isalpha() and len(token) > 1}


@cache
def vocabulary():
    english, spanish = set(), set()
    for folder in folders():
        for message in read(folder, "es"):
            if message.id:
                english |= words(" ".join(forms(message.id)))
                spanish |= words(" ".join(forms(message.string or "")))
    return english - spanish


def english_in(text):
    return words(text) & vocabulary()
