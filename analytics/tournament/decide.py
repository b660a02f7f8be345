"""Decides whether a request is granted, and which events follow. It reads and writes nothing."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from msgspec.structs import replace

from analytics.catalogue import _
from analytics.results.outcomes import Outcome
from analytics.tournament import edits, events, limits, requests
from analytics.tournament.endings import ending
from analytics.tournament.events import Declared, Event
from analytics.tournament.formats import format_of
from analytics.tournament.plan import Plan
from analytics.tournament.requests import Change, Record, Refused, Request
from analytics.tournament.slots import Place, Slot, round_folder
from analytics.tournament.state import Tournament, evolve
from analytics.tournament.terms import Entry
from eventcore import BadInput
from eventcore.log.remarks import MAX_NOTE
from eventcore.play.players import person_called
from eventcore.play.reported import Ended, GaveUp, Said, TakenBack
from eventcore.safe_text import storable


def decide(tournament: Tournament, request: Request) -> Sequence[Event | Declared]:
    """What follows from a request, which may be nothing. It raises `BadInput` to refuse it."""
    if isinstance(request, Record):
        return _recorded(tournament, request)
    if isinstance(request, requests.RecordAll):
        return [each for record in request.records for each in _recorded(tournament, record)]
    if request.seen not in (None, tournament.stamp):
        raise Refused(
            "stale",
            _.later(
                "round {round} has been paired since you last looked, so nothing was changed",
                round=tournament.round,
            ),
        )
    draft = _Draft(tournament)
    match request:
        case requests.TakeStock():
            _take_stock(draft)
        case requests.Pair():
            _pair(draft)
        case requests.PairAgain():
            _pair_again(draft, request)
        case _:
            _change(draft, request)
    return draft.events


class _Draft:
    """The events so far, and the state that they lead to."""

    def __init__(self, tournament: Tournament) -> None:
        self.now = tournament
        self.events: list[Event] = []

    def add(self, event: Event) -> None:
        limits.check_change(self.now, event)
        self.now = evolve(self.now, event)
        self.events.append(event)


# Who plays, and by which terms.


def _change(draft: _Draft, request: Change) -> None:
    before = draft.now
    match request:
        case requests.EditFile(plan):
            _edit(draft, plan)
            return
        case requests.Enter(name):
            draft.add(events.Entered(Entry(person_called(name))))
        case requests.TakeOut(name):
            draft.add(events.TakenOut(name))
        case requests.Rename(name, to):
            draft.add(events.Renamed(name, person_called(to).name))
        case requests.Withdraw(name):
            draft.add(events.Withdrew(name))
        case requests.ComeBack(name):
            draft.add(events.CameBack(name))
        case requests.SitOut(name, round, is_absent):
            if round <= before.round:
                raise Refused("paired", _.later("round {round} is paired already", round=round))
            draft.add(events.AbsenceSet(name, round, is_absent))
        case requests.Adjust(seen, wanted):
            now = before.terms.adjustable
            if any(getattr(now, key) != getattr(seen, key) for key in edits.changed(seen, wanted)):
                raise Refused("stale", _.later("somebody has changed that since you last looked"))
            draft.add(events.Adjusted(replace(now, **edits.changed(seen, wanted))))
        case _:
            assert_never(request)
    limits.check_terms(draft.now)


def _edit(draft: _Draft, plan: Plan) -> None:
    if not edits.is_edited(draft.now, plan):
        return
    try:
        for old, new in [*edits.new_names(draft.now, plan)]:
            if (name := draft.now.called_now(old)) != new:
                draft.add(events.Renamed(name, new))
        for event in edits.changes(draft.now, plan):
            draft.add(event)
        limits.check_terms(draft.now)
    except BadInput as error:
        raise BadInput(f"{plan.path}: {error}") from None
    draft.add(events.FileRead(plan.terms, plan.renamed))


# Pairing.


def can_pair(tournament: Tournament) -> bool:
    format = format_of(tournament)
    if tournament.is_stopped or not format.has_next_round:
        return False
    return not format.waits_for_results or all(map(tournament.outcome, format.slots()))


def _pair(draft: _Draft) -> None:
    if format_of(draft.now).waits_for_results:
        _take_stock(draft)
    if not can_pair(draft.now):
        return
    away = draft.now.terms.away(draft.now.round + 1)
    draft.add(events.RoundPaired(replace(format_of(draft.now).next_round(), away=away)))


def _take_stock(draft: _Draft) -> None:
    """Notes which logs were written, and which were lost.

    Games of bots are not noted, because they come out the same when they are played again. Their
    replays are, because a replay that was begun goes on counting.
    """
    now = draft.now
    minded = [slot for slot in format_of(now).slots() if slot.has_person or slot.place.replay]
    if new := [slot.log for slot in minded if slot.log in now.logs and slot.log not in now.begun]:
        draft.add(events.GamesBegun((*new,)))
    if lost := [slot.log for slot in missing(now, minded) if slot.has_person]:
        draft.add(events.GamesLost((*lost,)))


def missing(tournament: Tournament, slots: Iterable[Slot]) -> list[Slot]:
    """The games whose logs were written once and are now gone."""
    return [s for s in slots if s.log in tournament.begun and s.log not in tournament.logs]


def why_not_pair_again(tournament: Tournament) -> Refused | None:
    if not tournament.terms.people:
        return Refused(
            "bots-alone",
            _.later(
                "a round of bots cannot be paired again, because bots play as soon as they are "
                "paired"
            ),
        )
    number = tournament.round
    slots = [*format_of(tournament).slots([number] if number else [])]
    for slot in missing(tournament, slots):
        return Refused(
            "missing",
            _.later(
                "{log} is missing, and may have held a result. Put it back, or run the "
                "tournament once without pairing again, which begins that game anew",
                log=slot.log,
            ),
        )
    for slot in slots:
        if slot.has_person and (found := tournament.logs.get(slot.log)) and found.is_touched:
            return Refused(
                "begun",
                _.later(
                    "round {round} cannot be paired again, because {players} has begun at table "
                    "{table}. You can still make the change from the next round on",
                    round=number,
                    players=_(" v ").join(slot.names),
                    table=slot.place.table,
                ),
            )
    return None


def _pair_again(draft: _Draft, request: requests.PairAgain) -> None:
    refusal = why_not_pair_again(draft.now)
    if draft.now.round and not refusal:
        draft.add(events.RoundVoided())
    for change in request.changes:
        _change(draft, change)
    now, number = draft.now, draft.now.round + 1
    is_meant = request.round in (None, number)
    is_for_the_next = bool(request.by_hand) and is_meant and can_pair(now)
    if refusal and not (refusal.rule == "begun" and is_for_the_next):
        raise refusal
    if not is_meant:
        raise Refused("stale", _.later("round {round} is no longer complete", round=number))
    if by_hand := [tuple(map(now.called_now, table)) for table in request.by_hand]:
        limits.check_tables(now, by_hand)
        # Earlier tables by hand stay, unless one of their players is now seated elsewhere.
        taken = {name for table in by_hand for name in table}
        kept = [table for table in now.by_hand.get(number, ()) if taken.isdisjoint(table)]
        draft.add(events.SeatedByHand(number, (*kept, *by_hand)))
    _pair(draft)


# Results.


def slot_of(tournament: Tournament, place: Place) -> Slot | None:
    """Finds a game, or gives None if it never existed. It refuses a game that no longer counts."""
    number = place.round
    if place.attempt < tournament.attempts.get(number, 0):
        raise Refused(
            "void",
            _.later(
                "this table is void, because round {round} was paired again, in {folder}",
                round=number,
                folder=round_folder(number, tournament.attempts[number]),
            ),
        )
    if not tournament.has_table(place):
        return None
    slots = format_of(tournament).slots_at(number, place.table)
    slot = next((slot for slot in slots if slot.place == place), None)
    if place.replay and not slot:
        raise Refused(
            "void", _.later("this replay is void, because the game before it is no longer a tie")
        )
    return slot


def game_called(tournament: Tournament, log: str) -> Slot:
    """Finds a game by its log's name. It refuses one that is void or has not begun."""
    place = Place.of(log)
    slot = slot_of(tournament, place) if place else None
    if not slot or slot.log not in tournament.logs:
        raise Refused("no-such-game", _.later("{log} is not a game of this tournament", log=log))
    return slot


def _recorded(tournament: Tournament, request: Record) -> list[Declared]:
    found = tournament.logs[(slot := game_called(tournament, request.log)).log]
    there, table = tournament.outcome(slot), slot.place.table
    if request.seen not in (None, found.stamp):
        if _agrees(request.said, there):
            return []  # As after a second tap.
        if not there:
            raise Refused(
                "stale", _.later("the result of table {table} has been taken back", table=table)
            )
        raise Refused(
            "stale",
            _.later(
                "nothing was changed, because table {table} has a result that you had not seen:"
                " {result}",
                table=table,
                result=ending(there),
            ),
        )
    if isinstance(request.said, TakenBack) and not found.is_declared:
        played = _.later(
            "the game at table {table} was played to its end, so there is no entered result to "
            "take back. Enter the right result in its place",
            table=table,
        )
        unplayed = _.later("table {table} has no result to take back", table=table)
        raise Refused("nothing-declared", played if there else unplayed)
    reason = storable(request.reason, _.later("the reason"), MAX_NOTE)
    return [Declared(slot, request.said, reason, there)]


def _agrees(said: Said, outcome: Outcome | None) -> bool:
    if not outcome:
        return isinstance(said, TakenBack)
    seats = range(1, len(outcome.players) + 1)
    away = tuple(seat for seat in seats if outcome.has_forfeited(seat))
    match said:
        case Ended(result, absent):
            told = result.kind, result.winners, result.scores, (absent,) if absent else ()
            return told == (outcome.kind, outcome.winners, outcome.scores, away)
        case GaveUp(losers, cause):
            others = tuple(seat for seat in seats if seat not in losers)
            is_lost = outcome.kind == "nobody" or outcome.winners == others
            return is_lost and away == (() if cause == "resignation" else losers)
    return False
