"""Questions about games, each a .sql file that gives `game_id`, `subject` and `value`.

The file opens with comments: the question, then a sentence on what the answer shows. True or false
values make a rate, and numbers a mean.
"""

import logging
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any

from msgspec import Struct

from analytics.results import intervals
from analytics.store import Store, plug_ins, sql
from eventcore import BadInput
from eventcore.play.registry import GAMES

FOR_EVERY_GAME = Path(__file__).with_name("sql")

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


def answers(store: Store, game: str | None, label: str) -> Iterator[Answer]:
    """The questions for every game, then this game's own, about the games in `counted`."""
    store.prefer_views_of([game])
    for path, text in _questions(game):
        try:
            if answer := _answer(store, game, label, path, text):
                yield answer
        except BadInput as error:
            if path.is_relative_to(FOR_EVERY_GAME):
                raise
            log.warning("%s is left out: %s", path, error)


def _questions(name: str | None) -> Iterator[tuple[Path, str]]:
    for path in sorted(FOR_EVERY_GAME.glob("*.sql")):
        yield path, path.read_text(encoding="utf-8")
    try:
        game = GAMES[name or ""]
    except BadInput:  # Such as a title in a results file.
        return
    for path in sorted((game.folder() / "sql").glob("*.sql")):
        if path.name != "views.sql":
            yield path, plug_ins.sql_of(game, path)


def _answer(store: Store, game: str | None, label: str, path: Path, text: str) -> Answer | None:
    store.rows(f"CREATE OR REPLACE TEMP VIEW question AS {text}")
    rows = store.rows(sql.query("estimate"), {"game": game})
    if not rows:
        return None
    name = path.stem.lstrip("0123456789-")
    comments = takewhile(lambda line: line.startswith("--"), text.splitlines())
    question, *shows = [line.removeprefix("--").strip() for line in comments] or [name]
    return Answer(
        label, name, question, " ".join(shows), rows[0]["is_rate"], [*map(_estimate, rows)]
    )


def _estimate(row: dict[str, Any]) -> Estimate:
    mean, variance, clusters = row["mean"], row["variance"], row["clusters"]
    low, high = (
        intervals.for_rate(mean, variance, row["count"], clusters)
        if row["is_rate"]
        else intervals.for_mean(mean, variance, clusters) or (None, None)
    )
    return Estimate(row["variant"], row["subject"], mean, low, high, row["count"])
