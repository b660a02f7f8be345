"""Names that may be one player's, within an event and across the kept ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from analytics.tournament.folder import Folder
from analytics.tournament.state import Tournament
from cli.catalogue import _
from cli.web import events


def pairs_across(tournaments: Sequence[Tournament]) -> list[tuple[str, str]]:
    """Pairs of similar names from different events. Two names in one event are two people."""
    entered = Counter(name for each in tournaments for name in each.terms.people)
    # A name that one event corrected may live on in others.
    renamed = [(old, new) for each in tournaments for old, new in each.renamed.items()]
    pairs = {(min(pair), max(pair)) for pair in [*_pairs(entered), *renamed]}
    return sorted(
        (one, other)
        for one, other in pairs
        if entered[one] and entered[other]
        if not any({one, other} <= each.terms.people for each in tournaments)
    )


def warnings_for(tournament: Tournament, folder: Path, only: str | None = None) -> list[str]:
    """Warns of look-alikes for each name that is new in this event, or just for the name `only`."""
    own, others = tournament.terms.people, dict[str, str]()
    for path in reversed(events.kept()):
        if path != folder and (other := Folder.at(path)):
            terms = other.journal().terms
            others |= dict.fromkeys(terms.people, terms.name or path.name)
    warnings = []
    # A slip of one letter is looked for only between a rare name and a common one.
    for usual, name in _pairs(Counter(dict.fromkeys(own, 1) | dict.fromkeys(others, 100))):
        if name not in own or only not in (None, name, usual):
            continue
        if usual in own:
            warnings.append(
                _("{name} looks like {other}, who is entered too.", name=name, other=usual)
            )
        elif name not in others:
            warnings.append(
                _(
                    "{name} looks like {other} of {event}. If they are one player, use the same "
                    "name, so that the season adds them up.",
                    name=name,
                    other=usual,
                    event=others[usual],
                )
            )
    return warnings


def _pairs(counts: Counter[str]) -> Iterator[tuple[str, str]]:
    """The commoner name comes first."""
    from analytics.store.names import lookalikes  # A server of games need not wait for DuckDB.

    for group in lookalikes(Counter(dict(sorted(counts.items())))):
        yield from combinations(group, 2)
