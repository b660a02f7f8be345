"""How a tournament of bots is going, while it runs."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Final

from analytics.tournament.plan import Plan
from analytics.tournament.report import Duel, Report
from analytics.tournament.terms import Terms
from cli.catalogue import _
from cli.terminal.figures import listed
from cli.terminal.output import progress, tell
from eventcore.language import figure

LINE_EVERY: Final = 10
"""Seconds between lines where there is no terminal for a bar, as in a build's log."""


@contextmanager
def showing_progress(plan: Plan) -> Iterator[Callable[[Report], None]]:
    games, began = 0, time.monotonic()
    last_line, has_people = began, bool(plan.terms.people)
    with progress(_("Playing"), has_clock=False) as update:

        def show(report: Report) -> None:
            nonlocal games, last_line
            games += 1
            now, total = (
                time.monotonic(),
                max(games, _games_expected(plan.terms, has_people, report)),
            )
            # Games that an earlier run played take no time.
            left = timedelta(
                seconds=round((total - games) * (now - began) / (report.played_now or total))
            )
            words = _("{stage}, about {time} left", stage=_words(report), time=left)
            update(completed=games, total=total, description=words)
            if report.played_now and now > last_line + LINE_EVERY and not sys.stderr.isatty():
                last_line = now
                tell(
                    _(
                        "{stage}; {games:,} of about {total:,} games",
                        stage=words,
                        games=games,
                        total=total,
                    )
                )

        yield show


def _words(report: Report) -> str:
    if not (duel := report.duel) or not any(duel.pairs):
        return _("Round {round:,} of {rounds:,}", round=report.round, rounds=report.rounds)
    score = sum(n * count for n, count in enumerate(duel.pairs)) / (4 * sum(duel.pairs))
    said = _("Score {share}", share=figure(score, ".1%"))
    if not duel.bounds:
        return said
    bounds = listed(figure(each, ".2f") for each in duel.bounds)
    return f"{said}, LLR {figure(duel.llr, 'z.2f')} ({bounds})"


def _games_expected(terms: Terms, has_people: bool, report: Report) -> int:
    if report.duel:
        return 2 * min(report.rounds, _pairs_to_decide(report.duel) or report.rounds)
    if terms.format == "knockout":
        return 2 * (len(terms.entrants) - 1)
    tables = 1 if terms.format == "gauntlet" else len(terms.entrants) // terms.seats
    return report.rounds * tables * (1 if has_people else terms.seats)


def _pairs_to_decide(duel: Duel) -> int | None:
    """If the likelihood ratio goes on as it has so far."""
    if not (duel.bounds and duel.llr):
        return None
    return round(sum(duel.pairs) * duel.bounds[duel.llr > 0] / duel.llr)
