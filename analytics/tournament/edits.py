"""What an edit of a tournament's file asks for: all that changed since the file was last read."""

from collections.abc import Iterator
from typing import Final

import msgspec
from msgspec.structs import asdict, replace

from analytics.catalogue import _
from analytics.tournament import events
from analytics.tournament.events import Event
from analytics.tournament.plan import Plan
from analytics.tournament.requests import Refused
from analytics.tournament.state import Tournament
from analytics.tournament.terms import Adjustable, Keys, Terms
from eventcore.log.fields import differences
from eventcore.play.setup import load_stored
from eventcore.safe_text import did_you_mean

FIXED: Final = (
    *(k for k in Keys.__struct_fields__ if k not in (*Adjustable.__struct_fields__, "withdrawn")),
    "seats",
    "components",
)


def is_edited(tournament: Tournament, plan: Plan) -> bool:
    before = tournament.file
    return plan.renamed != before.renamed or plan.terms not in (
        before.terms,
        as_today(before.terms),
    )


def new_names(tournament: Tournament, plan: Plan) -> Iterator[tuple[str, str]]:
    """The entries of `renamed` that are new. Each may refer to its player by an earlier name."""
    known = tournament.terms.entries
    for old, new in plan.renamed.items():
        if tournament.file.renamed.get(old) == new:
            continue
        if tournament.called_now(old) in known:
            yield old, new
        elif new not in known:
            hint = did_you_mean(old, [*known])
            raise Refused(
                "no-such-entrant",
                _.later("renamed: no entrant was called '{old}'; {hint}", old=old, hint=hint),
            )


def changes(tournament: Tournament, plan: Plan) -> Iterator[Event]:
    """The events for everything but renaming, which `tournament` already includes."""
    old, new = (each.renamed(tournament.renamed) for each in (tournament.file.terms, plan.terms))
    _check_fixed(as_today(old), new)
    _check_players(tournament, plan)
    return between(old, new, tournament.terms)


def between(old: Terms, new: Terms, now: Terms) -> Iterator[Event]:
    """The changes from `old` to `new`, except those that `now` already has, perhaps from a page."""
    entered = [name for name in new.names if name not in old.entries and name not in now.entries]
    gone = {name for name in old.names if name not in new.entries and name in now.entries}
    yield from (events.Entered(new.entries[name]) for name in entered)
    yield from (events.TakenOut(name) for name in old.names if name in gone)

    names = [name for name in (*now.names, *entered) if name not in gone]
    listed = [name for name in new.names if name in now.entries or name not in old.entries]
    order = [*dict.fromkeys([*listed, *names])]
    if order != names and new.names != old.names:
        yield events.Reordered((*order,))

    yield from (events.Withdrew(name) for name in new.withdrawn if name not in old.withdrawn)
    back = [name for name in old.withdrawn if name not in new.withdrawn and name in names]
    yield from map(events.CameBack, back)
    before, after = ({(n, r) for n, rounds in t.absent.items() for r in rounds} for t in (old, new))
    for name, round in sorted(before ^ after):
        if (is_absent := (name, round) in after) or name in names:
            yield events.AbsenceSet(name, round, is_absent)

    keys = replace(now.adjustable, **changed(old.adjustable, new.adjustable))
    if keys != now.adjustable:
        yield events.Adjusted(keys)


def changed(before: Adjustable, after: Adjustable) -> dict[str, object]:
    return {key: value for key, value in asdict(after).items() if value != getattr(before, key)}


def as_today(terms: Terms) -> Terms:
    """Fills in the defaults of any options and components that the game has gained since."""
    if not terms.installed:
        return terms
    game = load_stored(terms.game, terms.seats, terms.options, terms.components)
    options, components = msgspec.json.decode(msgspec.json.encode([game.options, game.components]))
    return replace(terms, options=options, components=components)


def _check_fixed(old: Terms, new: Terms) -> None:
    for key in FIXED:
        for each in differences(getattr(old, key), getattr(new, key), key):
            raise Refused(
                "fixed",
                _.later(
                    "{field} was {first} and is {second}, but it cannot change once the "
                    "tournament has begun. Change it back, or use another folder",
                    field=each.field,
                    first=each.first,
                    second=each.second,
                ),
            )


def _check_players(tournament: Tournament, plan: Plan) -> None:
    listed: dict[str, str] = {}
    for written, entry in plan.terms.entries.items():
        name = tournament.called_now(written)
        if listed.setdefault(name, written) != written:
            old = listed[name] if written == name else written
            raise Refused(
                "name-taken",
                _.later(
                    "entrants: '{name}' is an earlier name of {other}; use another name",
                    name=old,
                    other=name,
                ),
            )
        if not (known := tournament.terms.entries.get(name)):
            continue
        as_last_read = tournament.file.terms.entries.get(written, known)
        hashes = {entry.command, *plan.hashes.get(written, ())}
        is_same_command = bool(hashes & {known.command, as_last_read.command})
        if known.player != replace(entry.player, name=name) or not is_same_command:
            raise Refused(
                "fixed",
                _.later(
                    "entrants: {name} is no longer the same player, because their entry in "
                    "the file changed; use a new name or another folder",
                    name=name,
                ),
            )
