"""Tells the organiser why a Swiss round has a rematch, or a bye for somebody not due one.

The journal keeps these notes in English, and `told` puts one into the reader's language.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Final

from analytics.catalogue import _
from analytics.tournament.pairing.rounds import Round, Table
from eventcore.language import Phrase, all_of
from eventcore.wording import retold

if TYPE_CHECKING:
    from analytics.tournament.pairing.field import Field, Group

_SEVERAL_AGAIN: Final = _.later("{pair} meet again (as do {others}), because {why}.")
_AGAIN: Final = _.later("{pair} meet again, because {why}.")
_ANOTHER_BYE: Final = _.later("{name} has another bye, because {why}.")
_FIRST_BYE: Final = _.later("{name} has a bye after a missed game or a free point, because {why}.")

_REASONS: Final = {
    "by hand": _.later("they were seated by hand"),
    "few left": _.later("{name} has too few new opponents left to fill a table"),
    "no table": _.later("too few players are left for a table"),
    "rematch": _.later("giving it to somebody more due one would force a rematch"),
    "met all": _.later("{name} has already met every other player"),
    "no way": _.later("there is no way to give every player a new opponent"),
    "none found": _.later("no way was found to give every player only new opponents"),
    "all had one": _.later("every other player has had one too"),
    "all rested": _.later("every other player has had a bye or a free point, or missed a game"),
}
_OF_THE_REST: Final = {
    "met all": _.later("{name} has already met every other player not seated by hand"),
    "no way": _.later("there is no way to give every player not seated by hand a new opponent"),
    "none found": _.later(
        "no way was found to give every player not seated by hand only new opponents"
    ),
    "all had one": _.later("every other player not seated by hand has had one too"),
    "all rested": _.later(
        "every other player not seated by hand has had a bye or a free point, or missed a game"
    ),
}
"""For a round in which some tables were seated by hand."""


def by_hand(tables: Sequence[Table], earlier: Sequence[Round]) -> Iterator[str]:
    for table in tables:
        here = {*table}
        shared = (here.intersection(old) for each in earlier for old in each.tables)
        met = {frozenset(two) for names in shared for two in combinations(names, 2)}
        if again := [two for two in combinations(table, 2) if frozenset(two) in met]:
            yield _meet_again(again, _REASONS["by hand"].text)


def rematches(field: "Field", groups: Sequence["Group"], *, some_by_hand: bool) -> Iterator[str]:
    is_exact = all(len(group) <= 2 for group in groups)
    for group in groups:
        again = [two for two in combinations(group, 2) if field.met[two]]
        if not again:
            continue
        strangers = {n: int((field.met[n] == 0).sum()) - 1 for two in again for n in two}
        player = min(strangers, key=strangers.__getitem__)
        if not strangers[player]:
            why = "met all"
        elif strangers[player] < len(group) - 1:
            why = "few left"
        else:
            why = "no way" if is_exact else "none found"
        names = [(field.names[a], field.names[b]) for a, b in again]
        yield _meet_again(names, _reason(why, some_by_hand).text.format(name=field.names[player]))


def byes(field: "Field", resting: Sequence[int], *, some_by_hand: bool) -> Iterator[str]:
    playing = sorted({*range(len(field))} - {*resting})
    for player in resting:
        if not field.favours[player]:
            continue
        if not playing:
            why = "no table"
        elif field.favours[playing].min() < field.favours[player]:
            why = "rematch"
        else:
            why = "all had one" if field.byes[playing].all() else "all rested"
        note = _ANOTHER_BYE if field.byes[player] else _FIRST_BYE
        yield note.text.format(name=field.names[player], why=_reason(why, some_by_hand).text)


def told(note: str) -> str:
    reasons = [*_REASONS.values(), *_OF_THE_REST.values()]
    if not (found := re.fullmatch(r"(.*?) meet again(?: \(as do (.*)\))?, because (.*)\.", note)):
        return retold(note, [_ANOTHER_BYE, _FIRST_BYE, *reasons])
    others = "; ".join(map(_pair_told, found[2].split("; "))) if found[2] else ""
    text = (_SEVERAL_AGAIN if others else _AGAIN).text
    return _(text, pair=_pair_told(found[1]), others=others, why=retold(found[3], reasons))


def _pair_told(pair: str) -> str:
    """If a name has an `and` of its own, there is no telling where it ends."""
    return all_of(names) if len(names := pair.split(" and ")) == 2 else pair


def _reason(why: str, some_by_hand: bool) -> Phrase:
    return (_REASONS | _OF_THE_REST if some_by_hand else _REASONS)[why]


def _meet_again(pairs: Sequence[tuple[str, str]], why: str) -> str:
    first, *more = (f"{a} and {b}" for a, b in pairs)
    note = _SEVERAL_AGAIN if more else _AGAIN
    return note.text.format(pair=first, others="; ".join(more), why=why)
