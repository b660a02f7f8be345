"""Pairing the current round again. Its logs stay where they are, and no longer count."""

from collections.abc import Sequence

from analytics.tournament.games import Found
from analytics.tournament.saved import Changed, PairedAgain, SavedTournament
from analytics.tournament.pairing.schedule import Table
from analytics.tournament.status import VOID
from analytics.tournament.terms import Terms
from eventcore import BadInput
from eventcore.rules.notation import plain_words
from eventcore.text import did_you_mean
from replays import LogFile


def pair_again(saved: SavedTournament, change: Changed | None, by_hand: Sequence[str]) -> None:
    """If it is refused, `change` is not taken in either."""
    terms, number = change.terms if change else saved.terms, saved.last_round_begun()
    if not terms.people:
        raise BadInput("--re-pair is for people: the games of bots are played as they are paired")
    tables = _tables(terms, number or 1, by_hand)
    files = [LogFile(path) for path in sorted(saved.folder_of(number).glob("*.jsonl"))]
    away = saved.terms_of(number or 1).away(number)
    for file in files:
        found = Found.of(file.match.history)
        is_own_no_show = any(saved.renamed.get(name, name) in away for name in found.names)
        is_of_bots = all(each.kind != "person" for each in file.match.history.header.players)
        if found.has_begun and not is_own_no_show and not is_of_bots:
            raise BadInput(
                f"round {number} cannot be paired again: {' v '.join(found.names)} has begun "
                f"({file.path}). Without --re-pair, changes hold from the next round"
            )
    if change:
        saved.add(change)
    if number or tables:
        saved.add(PairedAgain(number or 1, tables))
    for file in files:
        with file.exclusive() as match:
            match.note(VOID)
            file.save()


def _tables(terms: Terms, number: int, by_hand: Sequence[str]) -> tuple[Table, ...]:
    if by_hand and terms.format != "swiss":
        raise BadInput(f"--table is for a Swiss: in a {terms.format}, who meets whom is fixed")
    tables = tuple(_names(terms, text) for text in by_hand)
    fewest, away = terms.fewest_seats or terms.seats, terms.away(number)
    seated = [name for table in tables for name in table]
    for table in tables:
        if not fewest <= len(table) <= terms.seats:
            sizes = f"{fewest} to {terms.seats}" if fewest < terms.seats else fewest
            raise BadInput(f"--table {','.join(table)}: a table seats {sizes}")
    for name in seated:
        if name in away or seated.count(name) > 1:
            raise BadInput(f"--table: {name} {'is away' if name in away else 'is seated twice'}")
    return tables


def _names(terms: Terms, text: str) -> Table:
    """A name may hold a comma, so the longest run of parts that is a name is taken."""
    known = {plain_words(name.replace(",", " ")): name for name in terms.names}
    parts, names = text.split(","), []
    while parts:
        for length in range(len(parts), 0, -1):
            typed = ",".join(parts[:length]).strip()
            name = (
                typed if typed in terms.names else known.get(plain_words(typed.replace(",", " ")))
            )
            if name:
                break
        else:
            hint = did_you_mean(typed, terms.names)
            raise BadInput(f"--table: no entrant is called '{typed}'; {hint}")
        names.append(name)
        del parts[:length]
    return tuple(names)
