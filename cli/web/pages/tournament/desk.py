"""Takes the organiser's forms. A page's script is answered in JSON, and a plain form by a page."""

from collections.abc import Mapping
from functools import partial
from urllib.parse import urlencode

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from starlette.datastructures import URL
from starlette.responses import RedirectResponse, Response

from analytics.tournament.report import Pairing
from analytics.tournament.requests import Adjust, Pair, PairAgain, Record, Refused
from cli.catalogue import _
from cli.web.hosting import code_of, log_of
from cli.web.lookalikes import warnings_for
from cli.web.pages.rendering import render
from cli.web.pages.tournament import forms, results, views
from cli.web.pages.tournament.visit import Visit
from cli.web.table import VOID, in_thread
from cli.web.visits import form_of
from eventcore import EventcoreError


class Answer(Struct, omit_defaults=True):
    """It has one of `said`, `question` and `refusal`. Only `said` means that something changed."""

    said: str = ""
    question: str = ""
    refusal: str = ""
    rule: str = ""
    go: str = ""
    """The page that shows what was done."""
    part: str = ""
    """The game's part of the page, as it now is."""


async def answer(visit: Visit, view: views.View) -> Response:
    form = await form_of(visit.request)
    is_result = form.get("do") in ("result", "take-back")
    try:
        if form.get("sure") == "no":
            answer = Answer()
        else:
            answer = await (_record if is_result else _grant)(visit, form)
    except EventcoreError as error:
        answer = _refused(error)
    if answer.said:
        token = visit.hosting.remember(answer.said)
        answer.go = str(URL(answer.go).include_query_params(said=token))
    if "application/json" in visit.request.headers.get("accept", ""):
        status = 400 if answer.refusal else 200
        return Response(msgspec.json.encode(answer), status, media_type="application/json")
    if answer.said:
        return RedirectResponse(answer.go, 303)
    visit.sent, visit.refusal = form, answer.refusal
    if answer.question:
        return await visit.show("question", question=answer.question)
    return await (views.result if is_result else view)(visit)


def _refused(error: EventcoreError) -> Answer:
    rule = error.rule if isinstance(error, Refused) else "failed"
    # The runner's words for a void table name a folder.
    return Answer(refusal=str(VOID) if rule == "void" else str(error), rule=rule)


async def _record(visit: Visit, form: Mapping[str, str]) -> Answer:
    """It reads one table's logs and no standings, so it is as quick in any size of event."""
    hosting, seen, is_sure = visit.hosting, form.get("seen", ""), form.get("sure") == "yes"
    game = await hosting.game(log_of(form.get("game", "")))
    terms = hosting.now.tournament.terms
    said = results.said_of(form, game.players, terms.cooperative)
    doubt = results.doubt_about(said, form, game.players, is_by_place=bool(terms.worth.places))
    if doubt and not is_sure and game.stamp == seen:
        # One yes answers both, so both are asked.
        replacing = game.outcome and results.question_about(said, form, game.table, game.outcome)
        return Answer(question=f"{doubt} {replacing or ''}".strip())
    try:
        # Until its sender is sure, a request has seen no result, and so can replace none.
        is_level = await hosting.record(Record(game.name, said, seen=seen if is_sure else ""))
    except Refused as refusal:
        game = await hosting.game(game.name)
        if refusal.rule == "stale" and game.outcome and game.stamp == seen:
            return Answer(question=results.question_about(said, form, game.table, game.outcome))
        return replace(_refused(refusal), part=_part(visit, game))
    game = await hosting.game(game.name)
    words = _("Table {n} has no result now.", n=game.table)
    if game.outcome:
        words = _("Saved. Table {n}: {result}.", n=game.table, result=results.told(game.outcome))
    if is_level:
        words += " " + _("They play again: the replay is at the end of the list.")
    if hosting.now.trouble:
        words += " " + _("The standings do not show it yet: the top of the page says why.")
    earlier = urlencode({"round": game.round} if game.round < hosting.now.report.round else {})
    go = str(URL(visit.link).replace(query=earlier, fragment=code_of(game.name)))
    return Answer(said=words, go=go, part=_part(visit, game))


def _part(visit: Visit, game: Pairing) -> str:
    return render(visit.request, "tournament/part.html", game=game, **visit.values())


async def _grant(visit: Visit, form: Mapping[str, str]) -> Answer:
    hosting = visit.hosting
    now = await hosting.catch_up()
    request = forms.request_of(form, now.tournament.terms.seats)
    if forms.needs_pairing_again(request, now):
        request = forms.request_of({**form, "again": "yes"}, now.tournament.terms.seats)
    # A stale request is refused at once: a question would be about what its sender never saw.
    must_ask = request.seen == now.tournament.stamp and form.get("sure") != "yes"
    if must_ask and (question := forms.question_about(request, now.report)):
        return Answer(question=question)
    if not await hosting.grant(request):
        raise Refused(
            "not-due",
            _("No round can be paired now: a result is missing, or this was the last round."),
        )
    now = await hosting.catch_up()
    said = forms.what_was_done(request, now.report)
    if name := {"enter": form.get("name"), "rename": form.get("to")}.get(form.get("do", "")):
        alike = await in_thread(partial(warnings_for, now.tournament, hosting.path, name))
        said = " ".join([said, *alike])
    match request:
        case Adjust():
            return Answer(said=said, go=f"{visit.link}/event")
        case Pair() | PairAgain((), _):
            return Answer(said=said, go=visit.link)
    return Answer(said=said, go=f"{visit.link}/players")
