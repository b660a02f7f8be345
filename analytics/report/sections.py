"""The page's sets of standings: the season's, each event's, each group's and each set-up's."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from analytics.catalogue import _
from analytics.report import labels
from analytics.report.games import ListedGame
from analytics.results.plays import Unplayed
from analytics.results.standings import Standing
from analytics.stats import season_table
from analytics.stats.season import Season
from analytics.stats.summary import MOST_MET, League, Meeting, Stats, meetings
from analytics.store.events import Event
from analytics.tournament.report import Report


class Section(Struct, frozen=True, dict=True):
    title: str
    of: Event | Season
    standings: Sequence[Standing]
    league: League | None = None
    number: int | None = None
    """Its place in the leagues, if it has all the games of one set-up and no others."""
    last_round: int | None = None
    """Of a group, after which comes the play-off."""

    @property
    def event(self) -> Event | None:
        return self.of if isinstance(self.of, Event) else None

    @property
    def season(self) -> Season | None:
        return self.of if isinstance(self.of, Season) else None

    @property
    def tournament(self) -> Report | None:
        return self.event.report if self.event else None

    @property
    def games(self) -> int:
        return sum(game.count for event in self._events for game in event.games)

    def has(self, game: ListedGame) -> bool:
        if game.is_set_aside or not self._has_round(game.outcome.round):
            return False
        return game.event in self._ids if self.number is None else game.variant == self.number

    def groups(self) -> list["Section"]:
        if not (tournament := self.tournament):
            return []
        last = tournament.bracket[0].round - 1 if tournament.bracket else tournament.round
        return [
            replace(
                self,
                title=_("Group {name}", name=group.name),
                standings=group.standings,
                league=None,
                last_round=last,
            )
            for group in tournament.groups
        ]

    @cached_property
    def meetings(self) -> dict[tuple[str, str], Meeting]:
        if self.league:
            return self.league.meetings()
        games = [
            game for each in self._events for game in each.games if self._has_round(game.round)
        ]
        found = meetings(games) if len(self.standings) <= MOST_MET else []
        return {(each.name, each.rival): each for each in found}

    @cached_property
    def unplayed(self) -> dict[str, list[Unplayed]]:
        """Each player's rounds without a game."""
        found: dict[str, list[Unplayed]] = {row.name: [] for row in self.standings}
        for each in self.event.unplayed if self.event else ():
            if each.name in found and self._has_round(each.round):
                found[each.name].append(each)
        return found

    @property
    def _events(self) -> Sequence[Event]:
        return self.of.events if isinstance(self.of, Season) else [self.of]

    @cached_property
    def _ids(self) -> set[str | None]:
        return {event.id for event in self._events}

    def _has_round(self, round: int | None) -> bool:
        return self.last_round is None or (round or 0) <= self.last_round


def sections(found: Stats) -> Iterator[Section]:
    """The season, then the events, and then the set-ups that are neither."""
    numbered = [*enumerate(found.set_ups, found.first_set_up)]
    unshown = {id(league.of): (league, number) for number, league in numbered}
    if season := found.season:
        league, number = unshown.pop(id(season), (found.leagues[0], None))
        yield Section(_("Season"), season, season.standings, league, number)
    has_columns = bool(season and season_table.shown(season))
    for event, label in zip(found.events, season_table.labels(found.events), strict=True):
        if event.report or has_columns:
            yield Section(label, event, event.standings, *unshown.pop(id(event), (None, None)))
    for league, number in unshown.values():
        title = labels.game_and_set_up(league.variant)
        yield Section(title, league.of, league.standings, league, number)
