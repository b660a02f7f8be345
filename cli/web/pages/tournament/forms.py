"""Reads the organiser's forms as requests, and words the question before and the notice after."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Final

import msgspec
from msgspec.structs import replace

from analytics.tournament import requests
from analytics.tournament.pairing.rounds import Table
from analytics.tournament.report import Report
from analytics.tournament.requests import Change, Pair, PairAgain
from analytics.tournament.terms import Adjustable
from cli.catalogue import _
from cli.web.hosting import Reading
from cli.web.pages.points import points_of
from cli.web.visits import whole_number
from eventcore import BadInput
from eventcore.rules.settings.reading import convert

FormRequest = Change | Pair | PairAgain

_ADJUSTABLE: Final = ("rounds", "repeats", "playoff", "third_place")


def request_of(form: Mapping[str, str], seats: int) -> FormRequest:
    """Reads a form. One that does not name the state that its sender saw counts as stale."""
    seen = form.get("seen", "")
    match form.get("do"):
        case "pair":
            return Pair(seen=seen)
        case "pair-again":
            return PairAgain(seen=seen)
        case "seat":
            return PairAgain(by_hand=_tables(form), round=whole_number(form, "round", 0), seen=seen)
        case "points":
            after = Adjustable(points=points_of(form, seats))
            return requests.Adjust(_points_seen(form), after, seen=seen)
    change = _change(form)
    return PairAgain((change,), seen=seen) if "again" in form else replace(change, seen=seen)


def _change(form: Mapping[str, str]) -> Change:
    name = form.get("name", "")
    match form.get("do"):
        case "enter":
            return requests.Enter(name)
        case "take-out":
            return requests.TakeOut(name)
        case "rename":
            return requests.Rename(name, form.get("to", ""))
        case "withdraw":
            return requests.Withdraw(name)
        case "come-back":
            return requests.ComeBack(name)
        case "sit-out" | "sit-in" as do:
            return requests.SitOut(name, whole_number(form, "round", 0), do == "sit-out")
        case "adjust":
            return requests.Adjust(_keys(form, "was-"), _keys(form, ""))
    raise BadInput(_("That cannot be done."))


def _keys(form: Mapping[str, str], prefix: str) -> Adjustable:
    """Reads the keys for which the form gives an earlier value.

    An empty box or a 0 sets nothing.
    """
    given = {
        key: whole_number(form, prefix + key, 0) for key in _ADJUSTABLE if f"was-{key}" in form
    }
    if given.get("playoff") == 0:
        given["third_place"] = 0
    values = {key: value for key, value in given.items() if value}
    return convert(values, Adjustable, _("the tournament"), strict=False)


def _points_seen(form: Mapping[str, str]) -> Adjustable:
    try:
        seen = msgspec.json.decode(form.get("was-points", ""))
        return msgspec.convert({"points": seen}, Adjustable)
    except msgspec.DecodeError:
        raise BadInput(_("That cannot be done.")) from None


def _tables(form: Mapping[str, str]) -> tuple[Table, ...]:
    tables = defaultdict[str, list[str]](list)
    for field, name in form.items():
        if found := re.fullmatch(r"seat-(\d+)-\d+", field):
            tables[found[1]].append(name)
    if not tables:
        raise BadInput(_("choose the players of at least one table"))
    return tuple((*table,) for table in tables.values())


def needs_pairing_again(request: FormRequest, now: Reading) -> bool:
    """Whether a change to the round that is paired can be made in no other way."""
    match request:
        case requests.SitOut(round=round):
            return now.report.can_pair_again and round == now.report.round
        case requests.TakeOut(name):
            line_ups = now.tournament.line_ups
            return now.report.can_pair_again and name in line_ups[-1].names
    return False


def question_about(request: FormRequest, report: Report) -> str:
    """The question that confirms a request. It is empty unless something would be lost."""
    match request:
        case PairAgain(changes) if report.can_pair_again:
            again = _(
                "Pair round {n} again? Its present tables will be void, and anybody may have to "
                "move.",
                n=report.round,
            )
            return " ".join([*(question_about(each, report) for each in changes), again]).strip()
        case requests.Withdraw(name):
            return _("Withdraw {name}? Their results stay, and they play no more.", name=name)
        case requests.TakeOut(name):
            return _("Take {name} out of the tournament altogether?", name=name)
    return ""


def what_was_done(request: FormRequest, report: Report) -> str:
    """The notice that follows a request. `report` is the tournament after it."""
    match request:
        case Pair() | PairAgain((), _):
            return _("Round {n} is paired.", n=report.round)
        case PairAgain(changes):
            return " ".join(what_was_done(each, report) for each in (*changes, Pair()))
        case requests.Enter(name):
            return _("{name} is entered. Tap the name for their link.", name=name)
        case requests.TakeOut(name):
            return _("{name} is taken out.", name=name)
        case requests.Rename(name, to):
            return _("{name} is now called {to}.", name=name, to=to)
        case requests.Withdraw(name):
            return _("{name} has withdrawn.", name=name)
        case requests.ComeBack(name):
            return _("{name} is back.", name=name)
        case requests.SitOut(name, round, True):
            return _("{name} sits out round {n}.", name=name, n=round)
        case requests.SitOut(name, round):
            return _("{name} plays in round {n}.", name=name, n=round)
        case requests.Adjust(before, after) if before.points != after.points:
            return _("The points are saved. They hold for earlier rounds too.")
    return _.plural(
        "Saved. The tournament has {n} round.",
        "Saved. The tournament has {n} rounds.",
        report.rounds,
    )
