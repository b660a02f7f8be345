"""Standings, rounds and pairings, arranged as the page shows them."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Final, TypeVar

from msgspec import Struct

from analytics.catalogue import _
from analytics.ratings.ladder import Rung
from analytics.report import labels, numbers
from analytics.report.games import MOST_GAMES, ListedGame
from analytics.report.sections import Section
from analytics.results.outcomes import Outcome
from analytics.results.scoring import Points, game_points
from analytics.results.standings import Standing
from analytics.results.table import StandingsTable
from analytics.stats import season_table
from analytics.stats.differences import Difference
from analytics.stats.summary import Stats
from analytics.store.events import Event
from analytics.tournament.report import Pairing, Report, RoundReport

T = TypeVar("T")

MOST_IN_CROSS_TABLE: Final = 100
MOST_SUBJECTS: Final = 200
COLUMNS_IN_A_BLOCK: Final = 14
"""As many as fit across a sheet of paper, beside the names."""


class Place(Struct, frozen=True):
    """A line of the wall sheet. Without a table, `why` is `bye` or `absent`."""

    name: str
    table: int | None = None
    seat: int | None = None
    others: Sequence[str] = ()
    why: str = ""


class Sitting(Struct, frozen=True):
    """The games that the same players have in one round."""

    games: list[Pairing]

    def outcomes(self) -> list[Outcome]:
        return [game.outcome for game in self.games if game.outcome]

    def wins(self) -> dict[str, int]:
        won = Counter(each.players[seat - 1] for each in self.outcomes() for seat in each.winners)
        return {name: won[name] for name in self.games[0].players}


def about(section: Section) -> Iterator[str]:
    """What to say of a section while it is folded."""
    event, rows = section.event, section.standings
    if event and event.id and event.started:
        yield str(event.started.date())
    yield numbers.games(section.games)
    winners = [row.name for row in rows if row.rank == 1]
    if event and event.report and event.is_finished and len(winners) == 1:
        yield _.plural("{who} won", "{who} won", 1, who=winners[0])


def standings_table(section: Section, event: Event) -> StandingsTable:
    is_event = bool(event.report and not event.report.duel)
    return StandingsTable.of(section.standings, event.scoring, is_event=is_event)


def earned(event: Event, game: ListedGame, name: str) -> float:
    """A game's part of a player's points in the standings."""
    return float(game_points(event.scoring, game.outcome)[game.seat(name) - 1])


def has_play_off(tournament: Report) -> bool:
    return bool(tournament.bracket) and tournament.bracket[0].round > 1


def is_knockout(tournament: Report | None) -> bool:
    return bool(tournament and tournament.bracket and not has_play_off(tournament))


def wall_sheet(event: Report) -> list[Place]:
    """Where everybody sits in the current round, by name."""
    if event.is_finished or event.duel:
        return []
    places = []
    for each in event.pairings:
        if each.number == event.round:
            places += [Place(name, why="bye") for name in each.byes]
            places += [Place(name, why="absent") for name in each.absent]
            for table in tables(each):
                game = next((game for game in table.games if not game.outcome), table.games[0])
                for seat, name in enumerate(game.players, 1):
                    others = [other for other in game.players if other != name]
                    places.append(Place(name, game.table, seat, others))
    return sorted(places, key=lambda place: alphabetical(place.name))


def by_name(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(names, key=alphabetical))


def alphabetical(name: str) -> tuple[list[str], str]:
    """Álvaro is among the As, and Player 9 before Player 10."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return [word.zfill(9) if word.isdecimal() else word for word in plain.split()], name


def tables(round: RoundReport) -> list[Sitting]:
    found = defaultdict(list)
    for game in round.games:
        found[game.table, frozenset(game.players)].append(game)
    return [Sitting(games) for games in found.values()]


def latest_rounds(rounds: Sequence[RoundReport]) -> Sequence[RoundReport]:
    sizes = accumulate(len(tables(each)) for each in reversed(rounds))
    return rounds[-max(1, sum(size <= MOST_GAMES for size in sizes)) :]


def by_table(
    games: Iterable[ListedGame],
) -> dict[tuple[int | None, tuple[str, ...]], list[ListedGame]]:
    found = defaultdict(list)
    for game in games:
        found[game.outcome.round, by_name(game.outcome.players)].append(game)
    return found


def pairs(games: Iterable[ListedGame], name: str) -> dict[int, list[ListedGame]]:
    """A duel's games, by how many halves of their pair `name` won."""
    halves = {"wins": 2, "losses": 0}
    paired = defaultdict(list)
    found: dict[int, list[ListedGame]] = defaultdict(list)
    for game in games:
        paired[game.pair].append(game)
    for pair in paired.values():
        if len(pair) == 2:
            found[sum(halves.get(game.fate(name), 1) for game in pair)] += pair
    return found


def is_shared(games: Iterable[ListedGame]) -> bool:
    return any(game.outcome.split > 1 for game in games)


def has_met(meetings: Container[tuple[str, str]], row: Standing, block: Iterable[Standing]) -> bool:
    return any((row.name, rival.name) in meetings for rival in block)


def row_numbers(rows: Iterable[Standing | Rung]) -> dict[str, int]:
    return {row.name: n for n, row in enumerate(rows, 1)}


def titles(found: Stats) -> list[str]:
    """What to say of each league's games to tell them from the others'."""
    if len({league.variant.game for league in found.set_ups}) > 1:
        return [labels.title_of(league.variant.game) for league in found.leagues]
    return [labels.set_up(league.variant) * (len(found.set_ups) > 1) for league in found.leagues]


def event_labels(found: Stats) -> dict[str | None, str]:
    """What to say of each event's games, if there are several events."""
    names = season_table.labels(found.events) if found.events[1:] else []
    return {event.id: label for event, label in zip(found.events, names, strict=False)}


def is_clear(difference: Difference) -> bool:
    return (difference.low or 0) > 0 or (difference.high or 0) < 0


def events(games: Iterable[ListedGame]) -> dict[str | None, dict[int | None, list[ListedGame]]]:
    """Games by the event and the round that their files name, if they name any."""
    found: dict[str | None, dict[int | None, list[ListedGame]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for game in sorted(games, key=lambda game: game.outcome.round or 0):
        if game.tournament or game.outcome.round:
            found[game.tournament][game.outcome.round].append(game)
    return found


def rounds_across(section: Section, games: Sequence[ListedGame]) -> list[int]:
    """The rounds, if they make a better cross-table than a column for each rival would."""
    rounds = {game.outcome.round or 0 for game in games}
    rounds |= {each.round or 0 for own in section.unplayed.values() for each in own}
    tournament = section.tournament
    replayed = {stage.round for stage in tournament.bracket} if tournament else ()
    seated = Counter(
        (name, game.outcome.round)
        for game in games
        if game.outcome.round not in replayed
        for name in game.outcome.players
    )
    if not section.event or 0 in rounds or max(seated.values(), default=0) != 1:
        return []
    is_long = 2 * len(rounds) >= len(section.standings)
    return sorted(rounds) if (tournament and tournament.scoring.is_swiss) or not is_long else []


def is_plain(event: Event, games: Iterable[ListedGame]) -> bool:
    """Whether a game's points go without saying: 1, ½ or 0, between two players."""
    return event.scoring.points == Points() and all(
        len(game.outcome.players) == 2 and game.outcome.split == 1 for game in games
    )


def blocks(columns: Sequence[T]) -> Iterator[Sequence[T]]:
    """Even parts of a table too wide for a page."""
    count = -(-len(columns) // COLUMNS_IN_A_BLOCK)
    for n in range(count):
        yield columns[n * len(columns) // count : (n + 1) * len(columns) // count]
