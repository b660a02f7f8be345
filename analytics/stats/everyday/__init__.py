"""What a club asks every week: scores, form, streaks and head-to-head."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import Final, Literal

import msgspec
from msgspec import Struct

from analytics.ratings.ranking import folded
from analytics.store import Store

RECENT: Final = 10
USUAL_RIVALS: Final = 10
ALL_RIVALS: Final = 100_000

Fate = Literal["wins", "draws", "losses"]
_FATES: Final[dict[str, Fate]] = {"W": "wins", "D": "draws", "L": "losses"}


class OwnScores(Struct, frozen=True, gc=False):
    """One player's, in one title. `variant` is a place in the leagues."""

    variant: int
    game: str
    games: int
    mean: float
    best: float


class Scores(OwnScores, frozen=True):
    """Everybody's. Nobody is `best_by` if a guest made the best score."""

    best_by: list[str]
    winning_mean: float | None
    lowest_wins: bool


class Rival(Struct, frozen=True, gc=False):
    """How often a player finished `ahead` of this one, `level` and `behind`."""

    name: str
    games: int
    ahead: int
    level: int
    behind: int


class Streak(Struct, frozen=True, gc=False):
    of: Fate
    games: int


class Record(Struct, frozen=True):
    """A player's games of every title. `form` has a letter for each of the latest, oldest first."""

    name: str
    games: int
    wins: int
    last_played: date | None
    form: str
    streak: Streak
    longest_win_streak: int
    scores: list[OwnScores]
    rivals: list[Rival]
    not_in_form: int
    """How many of the games, being solo or cooperative, are in neither the form nor a streak."""


class Everyday(Struct, frozen=True):
    scores: list[Scores] = []
    players: list[Record] = []
    """Those with the most games first."""

    def rivalries(self) -> list[tuple[str, Rival]]:
        """Each pair once, from the side of whoever is ahead, the most met first."""
        pairs = [
            (player.name, rival)
            for player in self.players
            for rival in player.rivals
            if (rival.ahead, rival.name) > (rival.behind, player.name)
        ]
        return sorted(pairs, key=lambda pair: -pair[1].games)


def everyday(
    store: Store, labels: Sequence[str], named: Sequence[str], *, of_everybody: bool
) -> Everyday:
    """Of the games in `counted`. `labels` names the game of each variant that has no title.

    Unless it is `of_everybody`, records are of the players who are `named`, with all their rivals;
    or if none is, of the games with a person in them, since bots play theirs all at once.
    """
    has_person = "coalesce(list_contains(kinds, 'person'), true)"
    store.rows(
        "CREATE OR REPLACE TEMP VIEW personal AS FROM counted"
        f" WHERE NOT is_unplayed AND {'true' if named or of_everybody else has_person}"
    )
    rows, only = store.rows(_query("form")), []
    if named and not of_everybody:
        rows = [row for row in rows if folded(row["name"]) in map(folded, named)]
        only = [row["name"] for row in rows]
    asked = {"only": only, "most": ALL_RIVALS if only else USUAL_RIVALS}
    rivals = {row["player"]: row["rivals"] for row in store.rows(_query("rivals"), asked)}
    titles, own = [], defaultdict(list)
    for title, players in _scores(store, labels):
        titles.append(title)
        for name, scores in players.items():
            own[name].append(scores)
    records = [
        _record(
            row["name"],
            row["letters"],
            row["last_played"],
            sorted(own[row["name"]], key=lambda each: -each.games),
            msgspec.convert(rivals.get(row["name"], []), list[Rival]),
        )
        for row in rows
    ]
    return Everyday(sorted(titles, key=lambda each: -each.games), records)


def _record(
    name: str, letters: str, last: date | None, scores: list[OwnScores], rivals: list[Rival]
) -> Record:
    games, wins = len(letters), letters.upper().count("W")
    # Losing to the game breaks no run against people, unless the game is the only rival there is.
    letters = re.sub("[wdl]", "", letters) or letters.upper()
    streak = Streak(_FATES[letters[-1]], len(letters) - len(letters.rstrip(letters[-1])))
    longest = max(map(len, re.findall("W+", letters)), default=0)
    form, apart = letters[-RECENT:], games - len(letters)
    return Record(name, games, wins, last, form, streak, longest, scores, rivals, apart)


def _scores(store: Store, labels: Sequence[str]) -> Iterator[tuple[Scores, dict[str, OwnScores]]]:
    found = store.rows(_query("scores"))
    for (variant, title), rows in groupby(found, lambda row: (row["variant"], row["title"])):
        whole, *players = rows
        game, best = title or labels[variant], "lowest" if whole["lowest_wins"] else "highest"
        own = {
            row["name"]: OwnScores(variant, game, row["games"], row["mean"], row[best])
            for row in players
            if row["name"]
        }
        by = [name for name, scores in own.items() if scores.best == whole[best]]
        figures = whole["games"], whole["mean"], whole[best], by, whole["winning_mean"]
        yield Scores(variant, game, *figures, whole["lowest_wins"]), own


def _query(name: str) -> str:
    return Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8")
