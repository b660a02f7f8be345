"""Questions about games, each a .sql file that gives `game_id`, `subject` and `value`.

The file opens with comments: the question, then a sentence on what the answer shows. True or false
values make a rate, and numbers a mean.
"""

import logging
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from analytics.catalogue import _
from analytics.results import intervals
from analytics.stats.differences import Difference, Sample, of_means, of_rates
from analytics.store import Store, plug_ins
from eventcore import BadInput
from eventcore.play.registry import GAMES

FOR_EVERY_GAME = Path(__file__).with_name("sql")
ESTIMATE = Path(__file__).with_name("estimate.sql")

log = logging.getLogger(__name__)


class Estimate(Struct, frozen=True):
    """`variant` is a place in the list of variants, and `n` how many values there were."""

    variant: int
    subject: str
    value: float
    low: float | None
    high: float | None
    n: int


class Answer(Struct, frozen=True):
    game: str
    name: str
    question: str
    shows: str
    is_rate: bool
    estimates: list[Estimate]

    def subjects(self) -> list[str]:
        """A long list reads best from the highest down."""
        values = {each.subject: each.value for each in reversed(self.estimates)}
        return sorted(values, key=lambda name: (-values[name] * (len(values) > 6), name))


def answers(
    store: Store, game: str | None, label: str
) -> Iterator[tuple[Answer, list[Difference]]]:
    """The questions for every game, then this game's own, about the games in `counted`."""
    store.prefer_views_of([game])
    seeds = _seeds(store, game)
    for path, text in questions_of(game):
        try:
            store.rows(f"CREATE OR REPLACE TEMP VIEW question AS {text}")
            if rows := store.rows(ESTIMATE.read_text(encoding="utf-8"), {"game": game}):
                answer = _answer(label, path, text, rows)
                yield answer, [*_differences(answer, rows, seeds)]
        except BadInput as error:
            if path.is_relative_to(FOR_EVERY_GAME):
                raise
            log.warning(_("{path} is left out: {error}", path=path, error=error))


def questions_of(name: str | None) -> Iterator[tuple[Path, str]]:
    for path in sorted(FOR_EVERY_GAME.glob("*.sql")):
        yield path, path.read_text(encoding="utf-8")
    try:
        game = GAMES[name or ""]
    except BadInput:  # Such as a title in a results file.
        return
    for path in sorted((game.folder() / "sql").glob("*.sql")):
        if path.name != "views.sql":
            yield path, plug_ins.sql_of(game, path)


def name_of(path: Path) -> str:
    return path.stem.lstrip("0123456789-")


def _seeds(store: Store, game: str | None) -> dict[int, int]:
    """For each variant, a number that is the same for those played on just the same seeds."""
    rows = store.rows(
        "SELECT variant, bit_xor(DISTINCT cluster) AS seeds FROM counted"
        " WHERE set_up.game IS NOT DISTINCT FROM ? GROUP BY variant",
        [game],
    )
    return {row["variant"]: row["seeds"] for row in rows}


def _answer(label: str, path: Path, text: str, rows: list[dict[str, Any]]) -> Answer:
    name = name_of(path)
    comments = takewhile(lambda line: line.startswith("--"), text.splitlines())
    question, *shows = [line.removeprefix("--").strip() for line in comments] or [name]
    return Answer(
        label, name, question, " ".join(shows), rows[0]["is_rate"], [*map(_estimate, rows)]
    )


def _estimate(row: dict[str, Any]) -> Estimate:
    sample = msgspec.convert(row["sample"], Sample)
    mean, variance, n, clusters = sample.mean, sample.variance, int(sample.n), sample.clusters
    low, high = (
        intervals.for_rate(mean, variance, n, clusters)
        if row["is_rate"]
        else intervals.for_mean(mean, variance, clusters) or (None, None)
    )
    return Estimate(row["variant"], row["subject"], mean, low, high, n)


def _differences(
    answer: Answer, rows: list[dict[str, Any]], seeds: dict[int, int]
) -> Iterator[Difference]:
    samples = {(row["subject"], row["variant"]): row["sample"] for row in rows}
    for row in rows:
        subject, variant, against = row["subject"], row["variant"], row["against"]
        if variant == against:
            continue
        a, b = (msgspec.convert(samples[subject, n], Sample) for n in (variant, against))
        is_paired = seeds[variant] == seeds[against]
        cross = row["cross"] if is_paired else None
        low, high = (of_rates if answer.is_rate else of_means)(a, b, cross) or (None, None)
        yield Difference(
            answer.game,
            answer.name,
            subject,
            variant,
            against,
            a.mean - b.mean,
            low,
            high,
            is_paired,
        )
