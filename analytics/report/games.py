"""The games behind a report's figures."""

from datetime import datetime
from pathlib import Path
from typing import Final, Literal

import msgspec
from msgspec import Struct

from analytics.results.outcomes import Outcome
from analytics.stats.questions import Answer, name_of, questions_of
from analytics.store import Store

MOST_GAMES: Final = 10_000

Fate = Literal["wins", "draws", "losses", "nobody", "forfeits"]
"""How a game went for one player, named as in a `Standing`."""


class ListedGame(Struct, frozen=True):
    """A game that the report lists.

    `variant` is the index of its league, and `age` is 1 for that league's latest game.
    """

    number: int
    variant: int
    age: int
    outcome: Outcome
    started: datetime | None
    event: str | None
    """The id of the event."""
    tournament: str | None
    pair: str | None
    is_set_aside: bool
    log: str | None
    """None if there are no moves to replay."""

    def seat(self, name: str) -> int:
        return self.outcome.players.index(name) + 1

    def fate(self, name: str) -> Fate:
        if self.seat(name) in self.outcome.winners:
            return "wins"
        if self.outcome.kind == "win":
            return "losses"
        return "draws" if self.outcome.kind == "draw" else "nobody"

    def place(self, name: str) -> int | None:
        """None if the result does not say."""
        seat, places = self.seat(name), self.outcome.places
        return places[seat - 1] if places else 1 if seat in self.outcome.winners else None

    def rivals(self, name: str) -> list[str]:
        names = self.outcome.players
        sides = self.outcome.teams or names
        own = sides[names.index(name)]
        return [each for each, side in zip(names, sides, strict=True) if each and side != own]

    def has_forfeited(self, name: str) -> bool:
        return self.outcome.has_forfeited(self.seat(name))


def listed_games(store: Store) -> list[ListedGame]:
    """Chooses the games to list from `counted`, and leaves them in the temporary table `listed`."""
    text = Path(__file__).with_name("games.sql").read_text(encoding="utf-8")
    store.rows(text, {"most": MOST_GAMES})
    return msgspec.convert(store.rows("FROM listed ORDER BY number"), list[ListedGame])


def evidence(store: Store, answer: Answer) -> dict[tuple[str, int], list[int]]:
    """The listed games that each mean includes, or that each rate counts, by subject and set-up."""
    store.prefer_views_of([answer.game])
    texts = {name_of(path): text for path, text in questions_of(answer.game)}
    store.rows(f"CREATE OR REPLACE TEMP VIEW question AS {texts[answer.name]}")
    rows = store.rows(
        "SELECT subject::VARCHAR AS subject, variant, list(DISTINCT number) AS numbers"
        " FROM question JOIN listed USING (game_id)"
        f" WHERE {'value' if answer.is_rate else 'value IS NOT NULL'} GROUP BY ALL"
    )
    return {(row["subject"], row["variant"]): sorted(row["numbers"]) for row in rows}
