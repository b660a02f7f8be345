"""How far each player got in a knockout."""

from analytics.catalogue import _
from analytics.report.layout import Table, tables
from analytics.tournament.report import Report


class Bracket:
    def __init__(self, event: Report) -> None:
        self._event = event
        self._reached = {
            name: each.number
            for each in event.pairings
            for name in (*each.byes, *(name for game in each.games for name in game.players))
        }
        out = {*event.withdrawn}
        for each in event.pairings[-1:]:
            for table in tables(each):
                if through := self.through(each.number, table):
                    out |= table.wins().keys() - {through}
        self.still_in = [
            row.name
            for row in event.standings
            if self._reached.get(row.name) == event.round and row.name not in out
        ]

    def through(self, round: int, table: Table) -> str | None:
        """Who went on from a table, if that is settled."""
        event, wins = self._event, table.wins()
        if round < event.round:
            return next((name for name in wins if self._reached[name] > round), None)
        if event.is_finished:
            return next(row.name for row in event.standings if row.name in wins)
        if table.played() < len(table.games) or table.is_level():
            return None
        return max(wins, key=wins.__getitem__)

    def finalists(self) -> list[str]:
        event = self._event
        return [row.name for row in event.standings if self._reached.get(row.name) == event.rounds]

    def reached(self, name: str) -> str:
        event = self._event
        if name in self.still_in:
            return _("Winner") if event.is_finished else _("Still in")
        if name not in self._reached:
            return "–"
        last = {0: _("Final"), 1: _("Semi-final"), 2: _("Quarter-final")}
        round = self._reached[name]
        return last.get(event.rounds - round) or _("Round {n}", n=round)


def bracket_of(event: Report | None) -> Bracket | None:
    return Bracket(event) if event and event.format == "knockout" and not event.duel else None
