"""The games behind a report's figures."""

from datetime import datetime
from pathlib import Path
from typing import Final, Literal

import msgspec
from msgspec import Struct

from analytics.stats.questions import Answer, name_of, questions_of
from analytics.store import Store
from eventcore.rules.values import ResultKind

MOST_GAMES: Final = 10_000

Fate = Literal["wins", "draws", "losses", "nobody", "forfeits"]
"""How a game went for one player, named as in a `Standing`."""


class Game(Struct, frozen=True):
    """`variant` is a place in the leagues. `age` is 1 for its latest game."""

    number: int
    variant: int
    age: int
    names: tuple[str, ...]
    result: ResultKind
    winners: tuple[int, ...]
    scores: tuple[float | None, ...]
    places: tuple[int, ...]
    teams: tuple[int, ...]
    cooperative: bool
    cause: str | None
    quitter: int | None
    started: datetime | None
    event: str | None
    """The folder of its tournament."""
    tournament: str | None
    round: int | None
    pair: str | None
    split: int
    log: str | None
    """None if there are no moves to replay."""

    def fate(self, name: str) -> Fate:
        if self.names.index(name) + 1 in self.winners:
            return "wins"
        if self.result == "win":
            return "losses"
        return "draws" if self.result == "draw" else "nobody"

    def place(self, name: str) -> int | None:
        """None if the result does not say."""
        seat = self.names.index(name) + 1
        return self.places[seat - 1] if self.places else 1 if seat in self.winners else None

    def rivals(self, name: str) -> list[str]:
        sides = self.teams or self.names
        own = sides[self.names.index(name)]
        return [each for each, side in zip(self.names, sides, strict=True) if each and side != own]

    def quitters(self) -> list[str]:
        if self.cause not in ("forfeit", "no-show"):
            return []
        if self.quitter:
            return [self.names[self.quitter - 1]]
        return [name for seat, name in enumerate(self.names, 1) if seat not in self.winners]


def listed_games(store: Store) -> list[Game]:
    """Of those in `counted`. It leaves them in the temporary table `listed`."""
    text = Path(__file__).with_name("games.sql").read_text(encoding="utf-8")
    store.rows(text, {"most": MOST_GAMES})
    return msgspec.convert(store.rows("FROM listed ORDER BY number"), list[Game])


def evidence(store: Store, answer: Answer) -> dict[tuple[str, int], list[int]]:
    """By subject and set-up, the listed games that a mean is of, or that a rate says yes to."""
    store.prefer_views_of([answer.game])
    texts = {name_of(path): text for path, text in questions_of(answer.game)}
    store.rows(f"CREATE OR REPLACE TEMP VIEW question AS {texts[answer.name]}")
    rows = store.rows(
        "SELECT subject::VARCHAR AS subject, variant, list(DISTINCT number) AS numbers"
        " FROM question JOIN listed USING (game_id)"
        f" WHERE {'value' if answer.is_rate else 'value IS NOT NULL'} GROUP BY ALL"
    )
    return {(row["subject"], row["variant"]): sorted(row["numbers"]) for row in rows}
