"""Which spellings are one player, and which only look as if they might be."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping
from itertools import combinations
from typing import Final

from duckdb import DuckDBPyConnection

from analytics.catalogue import _
from eventcore import BadInput
from eventcore.rules.notation import plain_words
from eventcore.safe_text import did_you_mean

RARE: Final = 2
"""The most games of a name that is taken for a slip."""
TIMES_AS_COMMON: Final = 3
LONGEST: Final = 80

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
            hint = (
                did_you_mean(first, [*usual]) if len(usual) < 5_000 else _("see `eventcore stats`")
            )
            raise BadInput(_("--same: nobody is called '{name}'; {hint}", name=first, hint=hint))
        old, new = renamed.get(old, old), known(second) or second
        new = renamed.get(new, new)
        renamed = {name: new if now == old else now for name, now in renamed.items()} | {old: new}
    final = {name: renamed.get(each, each) for name, each in usual.items()}
    return {name: each for name, each in final.items() if name != each}


def refuse_rivals(db: DuckDBPyConnection, aliases: Mapping[str, str]) -> None:
    """Joining two who met would seat a player against themselves."""
    found = db.execute(
        "FROM (SELECT names, log FROM store.chosen"
        " UNION ALL SELECT names, file || ':' || line FROM store.plays"
        " UNION ALL SELECT list_transform(unplayed, lambda each: each.name), file || ':' || line"
        " FROM store.left_out) WHERE list_unique(known_as('', names)) < list_unique(names) LIMIT 1"
    ).fetchall()
    for names, where in found:
        for one, other in combinations(dict.fromkeys(names), 2):
            if aliases.get(one, one) == aliases.get(other, other):
                raise BadInput(
                    _(
                        "--same: '{one}' and '{other}' are two players: they met in {where}",
                        one=one,
                        other=other,
                        where=where,
                    )
                )


def lookalikes(games: Counter[str], logged: Container[str] = ()) -> list[list[str]]:
    """Names that may be one player's, the commonest first.

    They differ only by accents, spacing or punctuation. People's names in results files may also
    differ by the order of their words, or by a slip of one letter.
    """
    groups: list[list[str]] = []
    known: dict[Hashable, list[str]] = {}
    typed: dict[str, list[str]] = {}
    for name, _games in games.most_common():
        plain = " ".join(plain_words(name))
        if not (words := re.findall(r"[^\W_]+", plain)):
            continue
        # Bots such as `v1.10` and `v11.0` are told apart by their numbers.
        numbers = re.findall(r"\d+", name)
        keys: list[Hashable] = [("".join(words), *numbers)]
        if not numbers and name not in logged and len(name) <= LONGEST:
            typed[name] = words
            keys.append(" ".join(sorted(word for word in words if word not in ("and", "y"))))
        group = next((known[key] for key in keys if key in known), [])
        if not group:
            groups.append(group)
        group.append(name)
        known |= dict.fromkeys(keys, group)
    _move_slips([group for group in groups if group[0] in typed], games, typed)
    return [group for group in groups if len(group) > 1]


def _move_slips(
    groups: list[list[str]], games: Counter[str], words: Mapping[str, list[str]]
) -> None:
    """Empties each rare group into a common one that is a letter away from it."""
    counted = [(sum(games[name] for name in group), group) for group in groups]
    rare = {
        slip: (count, group)
        for count, group in counted
        if count <= RARE
        for slip in _slips(words[group[0]])
    }
    for count, group in counted if rare else ():
        if count > RARE:
            for slip in _slips(words[group[0]]):
                if slip in rare and count >= TIMES_AS_COMMON * rare[slip][0]:
                    group += rare[slip][1]
                    rare[slip][1].clear()


def _slips(words: list[str]) -> Iterator[str]:
    """Two names share one of these if a letter is changed, added, or swapped with the next.

    Initials and short names, as in `Team A` or `Mario`, differ by a letter on purpose.
    """
    text = " ".join(words)
    for word in re.finditer(r"\w{4,}", text) if len(text) > 5 else ():
        yield f"{text[: word.end()]}?{text[word.end() :]}"
        for at in range(*word.span()):
            yield f"{text[:at]}?{text[at + 1 :]}"
            yield f"{text[:at]}?{text[at:]}"
            yield f"{text[:at]}({''.join(sorted(text[at : at + 2]))}){text[at + 2 :]}"


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
