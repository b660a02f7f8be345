"""The page has one list of games. A figure links to a view, which shows only its games.

A link targets a view's heading. Each row has the ids of its views as classes, and a style rule
shows those of the target. So it needs no script, and a view has an address of its own.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Final

from analytics.report.games import Fate, ListedGame
from analytics.report.sections import Section
from eventcore.translation import all_of

MOST_PLAYERS: Final = 1_000


class Views:
    """Each method gives the id to link to, which is empty if no listed game is behind it."""

    def __init__(self, games: Sequence[ListedGame], names: Sequence[str]) -> None:
        self.games = games
        self.captions: dict[str, tuple[str, int]] = {}
        """The caption of each view, and how many games it has."""
        self.classes: dict[int, list[str]] = defaultdict(list)
        """The views that show each game, by the game's number."""
        self._ids: dict[tuple[str, tuple[int, ...]], str] = {}
        self._by_player: dict[str, list[ListedGame]] = defaultdict(list)
        self.players = {name: _id_of(name) for name in names[:MOST_PLAYERS]}
        for game in games:
            for name in dict.fromkeys(game.outcome.players):
                if name in self.players:
                    self._by_player[name].append(game)
                    self.classes[game.number].append(self.players[name])

    def ids(self) -> list[str]:
        return [*self.players.values(), *self.captions]

    def of_numbers(self, caption: str, numbers: Iterable[int]) -> str:
        numbers = tuple(numbers)
        if len(numbers) < 2:
            return f"game-{numbers[0]}" if numbers else ""
        if (caption, numbers) not in self._ids:
            view = self._ids[caption, numbers] = f"v{len(self._ids)}"
            self.captions[view] = caption, len(numbers)
            for number in numbers:
                self.classes[number].append(view)
        return self._ids[caption, numbers]

    def of(self, caption: str, games: Iterable[ListedGame]) -> str:
        return self.of_numbers(caption, (game.number for game in games))

    def within(self, section: Section) -> list[ListedGame]:
        return [*filter(section.has, self.games)]

    def played_by(
        self,
        name: str,
        section: Section | None = None,
        *,
        fate: Fate | None = None,
        rival: str | None = None,
        round: int | None = None,
    ) -> list[ListedGame]:
        return [
            game
            for game in self._by_player[name]
            if (not section or section.has(game))
            and round in (None, game.outcome.round)
            and (
                not fate
                or fate == game.fate(name)
                or (fate == "forfeits" and game.has_forfeited(name))
            )
            and (not rival or rival in game.rivals(name))
        ]

    def player(self, name: str, section: Section | None = None, caption: str = "") -> str:
        """A view of a player's games in a section.

        It is their own view if they played nowhere else.
        """
        games = self.played_by(name, section)
        if len(games) == len(self._by_player[name]):
            return self.players.get(name, "")
        return self.of(caption, games)

    def meeting(self, name: str, rival: str, section: Section | None = None) -> str:
        return self.of(all_of(sorted([name, rival])), self.played_by(name, section, rival=rival))


def _id_of(name: str) -> str:
    """It depends only on the name, so a link to a player survives making the page again."""
    return "p" + blake2b(name.encode(), digest_size=5).hexdigest()
