"""Pairing the current round again. Its logs stay where they are, and no longer count."""

from collections.abc import Sequence
from pathlib import Path

from analytics.catalogue import _
from analytics.tournament.games import Found, logs_matching, on_disk
from analytics.tournament.pairing.schedule import Table
from analytics.tournament.saved import Changed, PairedAgain, SavedTournament
from analytics.tournament.terms import Terms
from eventcore import BadInput, History
from eventcore.language import one_of
from eventcore.rules.notation import spelt_alike
from eventcore.text import did_you_mean
from replays import read_log


def pair_again(saved: SavedTournament, change: Changed | None, by_hand: Sequence[str]) -> None:
    """Once a round is complete, `by_hand` is for the next. A refusal takes in no `change`."""
    terms, number = change.terms if change else saved.terms, saved.last_round_begun()
    if not terms.people:
        raise BadInput(
            _("--re-pair is for people: the games of bots are played as they are paired")
        )
    games = {path: read_log(path) for path in _logs_of(saved, number)}
    begun = [path for path, history in games.items() if _has_begun(history, saved, number)]
    is_complete = all(history.result for history in games.values())
    is_next = not number or bool(by_hand and begun and is_complete and number < (terms.rounds or 0))
    if begun and not is_next:
        raise BadInput(
            _(
                "round {number} cannot be paired again: {players} has begun ({path}). "
                "Without --re-pair, changes hold from the next round",
                number=number,
                players=_(" v ").join(games[begun[0]].names.values()),
                path=begun[0],
            )
        )
    number += is_next
    tables = _tables(terms, number, by_hand)
    if change:
        saved.add(change)
    # Earlier tables by hand stay, unless one of their players is now away or seated elsewhere.
    taken = {*terms.away(number), *(name for table in tables for name in table)}
    kept = [table for table in saved.by_hand.get(number, ()) if taken.isdisjoint(table)]
    saved.add(PairedAgain(number, (*kept, *tables), was_paired=not is_next))


def _logs_of(saved: SavedTournament, number: int) -> list[Path]:
    """Refuses if one is lost, because it may have held a result."""
    folder = saved.folder_of(number)
    for name in sorted(saved.begun.get(number, ())):
        if not on_disk(path := folder / name):
            raise BadInput(
                _("{path} is missing. Put it back, or run once without --re-pair", path=path)
            )
    return logs_matching(folder, "*")


def _has_begun(history: History, saved: SavedTournament, number: int) -> bool:
    """A game of bots does not count, nor the no-show of somebody who was known to be away."""
    found, away = Found.of(history), saved.terms_of(number).away(number)
    is_own_no_show = len(history.records) == 1 and any(
        saved.renamed.get(name, name) in away for name in found.names
    )
    has_person = any(player.kind == "person" for player in history.header.players)
    return found.has_begun and has_person and not is_own_no_show


def _tables(terms: Terms, number: int, by_hand: Sequence[str]) -> tuple[Table, ...]:
    if by_hand and terms.format != "swiss":
        raise BadInput(
            _("--table is for a Swiss: in a {format}, who meets whom is fixed", format=terms.format)
        )
    tables = tuple(_names(terms, text) for text in by_hand)
    fewest, away = terms.fewest_seats or terms.seats, terms.away(number)
    seated = [name for table in tables for name in table]
    for table in tables:
        if not fewest <= len(table) <= terms.seats:
            sizes = (
                _("{low} to {high}", low=fewest, high=terms.seats)
                if fewest < terms.seats
                else fewest
            )
            raise BadInput(
                _("--table {table}: a table seats {sizes}", table=",".join(table), sizes=sizes)
            )
    for name in seated:
        if name in away:
            raise BadInput(_("--table: {name} is away", name=name))
        if seated.count(name) > 1:
            raise BadInput(_("--table: {name} is seated twice", name=name))
    return tables


def _names(terms: Terms, text: str) -> Table:
    """A name may hold a comma, so the longest run of parts that is a name is taken."""
    parts, names = text.split(","), []
    while parts:
        for length in range(len(parts), 0, -1):
            typed = ",".join(parts[:length]).strip()
            if name := _entrant(terms, typed):
                break
        else:
            hint = did_you_mean(typed, terms.names)
            raise BadInput(
                _("--table: no entrant is called '{name}'; {hint}", name=typed, hint=hint)
            )
        names.append(name)
        del parts[:length]
    return tuple(names)


def _entrant(terms: Terms, typed: str) -> str | None:
    if typed in terms.names:
        return typed
    alike = spelt_alike(_without_commas(typed), map(_without_commas, terms.names))
    if len(found := [name for name in terms.names if _without_commas(name) in alike]) > 1:
        raise BadInput(_("--table: '{name}' could be {names}", name=typed, names=one_of(found)))
    return next(iter(found), None)


def _without_commas(name: str) -> str:
    return " ".join(name.replace(",", " ").split())
