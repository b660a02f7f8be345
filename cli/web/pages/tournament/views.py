"""What each of a tournament's pages shows."""

from collections.abc import Awaitable, Callable
from typing import Final

import msgspec
from starlette.responses import RedirectResponse, Response

from analytics.tournament.decide import can_pair
from analytics.tournament.events import RoundVoided
from analytics.tournament.formats import format_of
from analytics.tournament.formats.bracket import Stage
from analytics.tournament.formats.play_off import WithPlayOff
from analytics.tournament.notes import MayPairAgain
from analytics.tournament.requests import Refused
from analytics.tournament.state import evolve
from cli.web.hosting import Reading, log_of
from cli.web.links import WATCH
from cli.web.pages.points import boxes_for
from cli.web.pages.tournament.visit import Visit

View = Callable[[Visit], Awaitable[Response]]

ROUNDS_AHEAD: Final = 30
"""For how many of the coming rounds a player can be marked absent."""


async def round(visit: Visit) -> Response:
    report, asked = (await visit.hosting.catch_up()).report, visit.request.query_params.get("round")
    shown = next((each for each in report.pairings if str(each.number) == asked), None)
    return await visit.show(
        "round",
        shown=shown or next(reversed(report.pairings), None),
        next_stage=_next_stage(visit.hosting.now),
        can_pair=can_pair(visit.hosting.now.tournament),
        offers_pairing_again=any(isinstance(note, MayPairAgain) for note in report.notes),
    )


def _next_stage(now: Reading) -> Stage | None:
    """A play-off has no bracket until it is drawn, but its size says what its first round is."""
    report, terms = now.report, now.tournament.terms
    if report.bracket or not terms.playoff:
        return report.stage_of(report.round + 1)
    to_go = report.rounds - report.round - 1
    stages = (terms.playoff - 1).bit_length() if terms.seats == 2 else 1
    return Stage(report.round + 1, to_go, []) if 0 <= to_go < stages else None


async def standings(visit: Visit) -> Response:
    await visit.hosting.catch_up()
    return await visit.show("standings")


async def result(visit: Visit) -> Response:
    """One game alone. Without scripts, scores are typed here, where no other form can lose them."""
    if not visit.sent:
        await visit.hosting.catch_up()
    code = visit.sent.get("game") or visit.request.path_params.get("code", "")
    try:
        game = await visit.hosting.game(log_of(code))
    except Refused:
        return await round(visit) if visit.refusal else RedirectResponse(visit.link, 303)
    return await visit.show("result", game=game)


async def players(visit: Visit) -> Response:
    await visit.hosting.catch_up()
    return await visit.show("players")


async def player(visit: Visit) -> Response:
    hosting = visit.hosting
    now = await hosting.catch_up()
    tournament, report = now.tournament, now.report
    name = tournament.called_now(visit.request.query_params.get("name", ""))
    if name not in tournament.terms.entries:
        return (
            await players(visit)
            if visit.refusal
            else RedirectResponse(f"{visit.link}/players", 303)
        )
    role = hosting.give_out_links().get(name)
    first = report.round + (not report.can_pair_again)
    is_in_a_round = any(
        name in each.names and not (report.can_pair_again and each.first_round == report.round)
        for each in tournament.line_ups
    )
    return await visit.show(
        "player",
        name=name,
        url=role and hosting.tables.link(hosting.place, role),
        rounds=range(first, report.rounds + 1)[:ROUNDS_AHEAD],
        can_take_out=not is_in_a_round,
    )


async def event(visit: Visit) -> Response:
    hosting = visit.hosting
    format = format_of((now := await hosting.catch_up()).tournament)
    keys = (format.league if isinstance(format, WithPlayOff) else format).keys
    return await visit.show(
        "event",
        keys=keys & {"third_place"} if format.is_closed else keys,
        can_seat=bool(_round_to_seat(now)),
        url=hosting.tables.link(hosting.place, WATCH),
        folder=hosting.path,
        points=boxes_for(now.tournament.terms.worth),
        points_seen=msgspec.json.encode(now.tournament.terms.points).decode(),
    )


async def seating(visit: Visit) -> Response:
    now = await visit.hosting.catch_up()
    terms, number = now.tournament.terms, _round_to_seat(now)
    away = terms.away(number or 0)
    return await visit.show(
        "seating",
        number=number,
        names=sorted((name for name in terms.names if name not in away), key=str.casefold),
        kept=now.tournament.by_hand.get(number or 0, ()),
    )


def _round_to_seat(now: Reading) -> int | None:
    """The current round until somebody has started it, and the next once all results are in."""
    before = now.tournament
    if now.report.can_pair_again:
        before = evolve(before, RoundVoided())
    elif not (before.terms.people and can_pair(before)):
        return None
    return before.round + 1 if format_of(before).seats_by_hand else None
