"""Standings, rounds and pairings, arranged as the page shows them."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Final, TypeVar

from msgspec import Struct

from analytics.ratings.ladder import Rung
from analytics.report import words
from analytics.report.contents import Section
from analytics.report.games import MOST_GAMES, Game
from analytics.results.outcomes import Outcome
from analytics.results.scoring import game_points
from analytics.results.standings import Standing
from analytics.stats.differences import Difference
from analytics.stats.summary import League
from analytics.tournament.report import Pairing, Report, RoundReport

T = TypeVar("T")

MOST_IN_CROSS_TABLE: Final = 100
COLUMNS_IN_A_BLOCK: Final = 14
"""As many as fit across a sheet of paper, beside the names."""


class Place(Struct, frozen=True):
    """A line of the wall sheet. Without a table, `why` is `bye` or `absent`."""

    name: str
    table: int | None = None
    seat: int | None = None
    others: Sequence[str] = ()
    why: str = ""


class Table(Struct, frozen=True):
    """The games that the same players have in one round."""

    games: list[Pairing]

    def wins(self) -> dict[str, int]:
        won = Counter(game.players[seat - 1] for game in self.games for seat in game.winners)
        return {name: won[name] for name in self.games[0].players}

    def played(self) -> int:
        return sum(game.kind is not None for game in self.games)

    def is_level(self) -> bool:
        return len({*self.wins().values()}) == 1


def columns(section: Section) -> tuple[list[str], list[str]]:
    """The fields of the standings that have something to say: the record, and the tie-breaks."""
    rows = section.standings
    record = ["points", "games", "wins", "draws", "losses", "nobody", "forfeits", "byes"]
    record[3:] = [field for field in record[3:] if any(getattr(row, field) for row in rows)]
    breaks_a_tie = len({row.rank for row in rows}) > len({row.points for row in rows})
    is_event = bool(section.event and not section.event.duel)
    tiebreaks = [each.replace("-", "_") for each in section.scoring.tiebreaks]
    return record, tiebreaks if is_event or breaks_a_tie else []


def earned(section: Section, game: Game, name: str) -> float:
    """A game's part of a player's points in the standings."""
    outcome = Outcome(
        players=game.names,
        kind=game.result,
        winners=game.winners,
        places=game.places,
        is_forfeit=bool(game.quitters()),
        quitter=game.quitter,
        split=game.split,
    )
    return float(game_points(section.scoring, outcome)[game.names.index(name)])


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
                game = next((game for game in table.games if not game.kind), table.games[0])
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


def tables(round: RoundReport) -> list[Table]:
    found = defaultdict(list)
    for game in round.games:
        found[game.table, frozenset(game.players)].append(game)
    return [Table(games) for games in found.values()]


def latest_rounds(rounds: Sequence[RoundReport]) -> Sequence[RoundReport]:
    sizes = accumulate(len(tables(each)) for each in reversed(rounds))
    return rounds[-max(1, sum(size <= MOST_GAMES for size in sizes)) :]


def by_table(games: Iterable[Game]) -> dict[tuple[int | None, tuple[str, ...]], list[Game]]:
    found = defaultdict(list)
    for game in games:
        found[game.round, by_name(game.names)].append(game)
    return found


def pairs(games: Iterable[Game], name: str) -> dict[int, list[Game]]:
    """A duel's games, by how many halves of their pair `name` won."""
    halves = {"wins": 2, "losses": 0}
    paired = defaultdict(list)
    found: dict[int, list[Game]] = defaultdict(list)
    for game in games:
        paired[game.pair].append(game)
    for pair in paired.values():
        if len(pair) == 2:
            found[sum(halves.get(game.fate(name), 1) for game in pair)] += pair
    return found


def is_shared(games: Iterable[Game]) -> bool:
    return any(game.split > 1 for game in games)


def had_bye(event: Report, name: str, round: int) -> bool:
    return any(name in each.byes for each in event.pairings if each.number == round)


def has_met(meetings: Container[tuple[str, str]], row: Standing, block: Iterable[Standing]) -> bool:
    return any((row.name, rival.name) in meetings for rival in block)


def numbers(rows: Iterable[Standing | Rung]) -> dict[str, int]:
    return {row.name: n for n, row in enumerate(rows, 1)}


def titles(leagues: Sequence[League]) -> list[str]:
    """What to say of each league's games to tell them from the others'."""
    if len({league.variant.game for league in leagues}) > 1:
        return [words.title_of(league.variant.game) for league in leagues]
    return [words.set_up(league.variant) * (len(leagues) > 1) for league in leagues]


def is_clear(difference: Difference) -> bool:
    return (difference.low or 0) > 0 or (difference.high or 0) < 0


def events(games: Iterable[Game]) -> dict[str | None, dict[int | None, list[Game]]]:
    """Games by the event and the round that their files name, if they name any."""
    found: dict[str | None, dict[int | None, list[Game]]] = defaultdict(lambda: defaultdict(list))
    for game in sorted(games, key=lambda game: game.round or 0):
        if game.tournament or game.round:
            found[game.tournament][game.round].append(game)
    return found


def swiss_rounds(section: Section, games: Sequence[Game]) -> list[int]:
    """The rounds, if they make a better cross-table than a column for each rival would."""
    rounds = {game.round or 0 for game in games}
    seated = Counter((name, game.round) for game in games for name in game.names)
    if 0 in rounds or max(seated.values(), default=0) != 1:
        return []
    is_swiss = section.event and section.event.format == "swiss"
    return sorted(rounds) if is_swiss or 2 * len(rounds) < len(section.standings) else []


def blocks(columns: Sequence[T]) -> Iterator[Sequence[T]]:
    """Even parts of a table too wide for a page."""
    count = -(-len(columns) // COLUMNS_IN_A_BLOCK)
    for n in range(count):
        yield columns[n * len(columns) // count : (n + 1) * len(columns) // count]
