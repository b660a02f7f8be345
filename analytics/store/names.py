"""Which spellings are one player, and which only look as if they might be."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from eventcore import BadInput
from eventcore.rules.notation import plain_words
from eventcore.text import did_you_mean

Spelling = tuple[str, bool, int]
"""A name, whether a log holds it, and in how many games."""


def aliases(spellings: Iterable[Spelling], same: Mapping[str, str]) -> dict[str, str]:
    """The usual name for each other one.

    In a results file, letter case and width make no difference. A log's names are exact.
    """
    spellings = sorted(spellings, key=lambda each: (-each[1], -each[2], each[0]))
    commonest = {_folded(name): name for name, _is_logged, _games in reversed(spellings)}
    usual = {
        name: name if is_logged else commonest[_folded(name)]
        for name, is_logged, _games in reversed(spellings)
    }

    def known(name: str) -> str | None:
        return usual.get(name) or commonest.get(_folded(name))

    renamed: dict[str, str] = {}
    for first, second in same.items():
        if not (old := known(first)):
            hint = did_you_mean(first, [*usual]) if len(usual) < 5_000 else "see `eventcore stats`"
            raise BadInput(f"--same: nobody is called '{first}'; {hint}")
        old, new = renamed.get(old, old), known(second) or second
        new = renamed.get(new, new)
        renamed = {name: new if now == old else now for name, now in renamed.items()} | {old: new}
    final = {name: renamed.get(each, each) for name, each in usual.items()}
    return {name: each for name, each in final.items() if name != each}


def lookalikes(games: Counter[str]) -> list[list[str]]:
    """The names that differ only by accents, spacing or punctuation, the commonest first."""
    groups = defaultdict(list)
    for name, _games in games.most_common():
        if letters := "".join(filter(str.isalnum, "".join(plain_words(name)))):
            # Bots such as `v1.10` and `v11.0` are told apart by their numbers.
            groups[letters, *re.findall(r"\d+", name)].append(name)
    return [group for group in groups.values() if len(group) > 1]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
