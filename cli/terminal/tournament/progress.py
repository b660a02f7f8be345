"""How a tournament of bots is going, while it runs."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Final

from analytics.tournament.duel import Duel
from analytics.tournament.formats import format_of
from analytics.tournament.runner import Progress
from analytics.tournament.slots import Slot
from analytics.tournament.state import Tournament
from cli.catalogue import _
from cli.terminal.output import progress, tell
from eventcore.translation import figure, list_of_numbers

LINE_EVERY: Final = 10
"""Seconds between lines where there is no terminal for a bar, as in a build's log."""


@contextmanager
def showing_progress() -> Iterator[Progress]:
    played, began = 0, time.monotonic()
    last_line = began
    with progress(_("Playing"), has_clock=False) as update:

        def show(tournament: Tournament, slot: Slot) -> None:
            nonlocal played, last_line
            played += 1
            now, games, round = time.monotonic(), len(tournament.logs), slot.place.round
            rounds = format_of(tournament).length
            total = max(games, _games_expected(tournament, round, rounds))
            left = timedelta(seconds=int((total - games) * (now - began) / played))
            stage = _words(tournament, round, rounds)
            words = _("{stage}, about {time} left", stage=stage, time=left)
            update(completed=games, total=total, description=words)
            if now > last_line + LINE_EVERY and not sys.stderr.isatty():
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


def _words(tournament: Tournament, round: int, rounds: int) -> str:
    if not any((duel := tournament.duel).pairs):
        return _("Round {round:,} of {rounds:,}", round=round, rounds=rounds)
    score = sum(n * count for n, count in enumerate(duel.pairs)) / (4 * sum(duel.pairs))
    said = _("Score {share}", share=figure(score, ".1%"))
    if not duel.bounds:
        return said
    bounds = list_of_numbers(duel.bounds)
    return f"{said}, LLR {figure(duel.llr, 'z.2f')} ({bounds})"


def _games_expected(tournament: Tournament, round: int, rounds: int) -> int:
    """How many games there will be in all, if every round is like this one."""
    rounds = min(rounds, _pairs_to_decide(tournament.duel) or rounds)
    tables = tournament.rounds[min(round, tournament.round)].tables
    return rounds * len(tables) * tournament.terms.games_in_a_round


def _pairs_to_decide(duel: Duel) -> int | None:
    """How many pairs the test will take, if the likelihood ratio goes on at the same rate."""
    if not (duel.bounds and duel.llr):
        return None
    return round(sum(duel.pairs) * duel.bounds[duel.llr > 0] / duel.llr)
