"""Which of the kept events make the season, by which rules, and its report."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Final, Self

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from cli import saved
from cli.catalogue import _
from cli.web import events
from cli.web.hosting import Reading
from cli.web.lookalikes import pairs_across
from cli.web.pages import points
from cli.web.pages.publishing import season_page
from cli.web.pages.rendering import page
from cli.web.table import in_thread
from cli.web.visits import arrive, form_of, whole_number
from eventcore import BadInput

FILE: Final = "season.json"

Pair = tuple[str, str]


class Choices(Struct, frozen=True):
    """What the host last chose. A new event counts, and a new pair of names is asked about."""

    left_out: frozenset[str] = frozenset()
    """The salts of the events that do not count."""
    best: int | None = None
    by_place: tuple[float, ...] = ()
    joined: frozenset[Pair] = frozenset()
    apart: frozenset[Pair] = frozenset()

    def with_form(self, form: Mapping[str, str]) -> Self:
        """It changes only what the form showed, since an event may have been started meanwhile."""
        shown = {key.removeprefix("event-"): on for key, on in form.items() if "event-" in key}
        pairs = {
            (name, form.get(f"other-{n}", "")): f"join-{n}" in form
            for key, name in form.items()
            if (n := key.removeprefix("one-")) != key
        }
        return type(self)(
            self.left_out - {*shown} | {salt for salt, on in shown.items() if on != "yes"},
            whole_number(form, "best", 0) or None,
            points.by_place(form.get("by-place", "")),
            self.joined - {*pairs} | {pair for pair, is_one in pairs.items() if is_one},
            self.apart - {*pairs} | {pair for pair, is_one in pairs.items() if not is_one},
        )

    def counted(self, kept: Mapping[Path, Reading]) -> dict[Path, Reading]:
        return {at: now for at, now in kept.items() if now.tournament.salt not in self.left_out}

    def same(self, kept: Sequence[Reading]) -> dict[str, str]:
        """The names to join, as for `--same`. A player goes by the name that has the most games."""
        games = Counter(name for now in kept for game in now.games for name in game.players)
        entered = {name for now in kept for name in now.tournament.terms.people}
        groups: dict[str, set[str]] = {}
        for pair in self.joined:
            group = {name for each in pair for name in groups.get(each, {each})}
            groups |= dict.fromkeys(group, group)
        usual = {
            name: max(sorted(group & entered or group), key=games.__getitem__)
            for name, group in groups.items()
        }
        return {name: each for name, each in usual.items() if name != each and games[name]}


async def season(request: Request) -> Response:
    arrive(request, "home")
    chosen = saved.recall(FILE, Choices)
    if request.method != "POST":
        return await _show(request, chosen)
    form = await form_of(request)
    try:
        saved.keep(FILE, chosen.with_form(form))
    except BadInput as error:
        ticks = {key: value for key, value in form.items() if key not in ("best", "by-place")}
        return await _show(request, chosen.with_form(ticks), str(error), form)
    return RedirectResponse(f"{request.url.path}/report", 303)


async def report(request: Request) -> Response:
    """The season's report.

    It could name the wrong leader, so the host is first asked about each pair of similar names.
    """
    arrive(request, "home")
    chosen = saved.recall(FILE, Choices)
    kept, _damaged = await in_thread(events.read_all)
    if not (counted := chosen.counted(kept)):
        return await _show(request, chosen, _("tick at least one event"))
    if {*await _pairs_in(kept)} - chosen.joined - chosen.apart:
        return await _show(request, chosen)
    same = chosen.same([*counted.values()])
    try:
        return await season_page(request, [*counted][::-1], chosen.best, chosen.by_place, same)
    except BadInput as error:
        return await _show(request, chosen, str(error).removeprefix("--same: "))


async def _pairs_in(kept: Mapping[Path, Reading]) -> list[Pair]:
    return await in_thread(lambda: pairs_across([now.tournament for now in kept.values()]))


async def _show(
    request: Request, chosen: Choices, error: str = "", sent: Mapping[str, str] | None = None
) -> Response:
    kept, damaged = await in_thread(events.read_all)
    return page(
        request,
        "season.html",
        400 if error else 200,
        events=kept,
        damaged=damaged,
        pairs=sorted({*await _pairs_in(kept)} | chosen.joined),
        chosen=chosen,
        typed=sent or {"best": chosen.best or "", "by-place": points.as_text(chosen.by_place)},
        error=error,
    )


ROUTES: list[BaseRoute] = [
    Route("/home/{key}/season", season, methods=["GET", "POST"]),
    Route("/home/{key}/season/report", report),
]
