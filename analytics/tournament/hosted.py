"""A tournament that is followed and run from its folder alone, as a server does."""

from collections.abc import Sequence
from pathlib import Path

from analytics.catalogue import _
from analytics.run.workers import workers
from analytics.tournament.changes import as_today
from analytics.tournament.games import Found, on_disk
from analytics.tournament.plan import Plan
from analytics.tournament.report import Report
from analytics.tournament.running import run
from analytics.tournament.saved import SavedTournament
from analytics.tournament.status import note_what_is_amiss, status
from eventcore import BadInput
from eventcore.play.players import Entrant, missing_command, parse_entrant
from replays import read_log


class HostedTournament:
    """`players` give the external bots their commands, which no folder stores."""

    def __init__(self, folder: Path, players: Sequence[str] = ()) -> None:
        self.folder = folder.resolve()
        self.commands = {each.player.name: each.command for each in map(parse_entrant, players)}
        self._found: dict[Path, tuple[tuple[int, int], Found]] = {}
        entrants = self._plan().entrants
        for name, command in self.commands.items():
            if not (command and name in entrants and entrants[name].command):
                raise BadInput(
                    _(
                        "-p {name}: in a tournament, -p only gives an external bot its command",
                        name=name,
                    )
                )

    def read(self) -> tuple[SavedTournament, Report]:
        """Where it stands now. Only the logs that have changed are read again."""
        saved = self._saved()
        return saved, note_what_is_amiss(status(saved, self._find), saved)

    def go_on(self) -> None:
        """Pairs as many rounds as it can, and plays the bots' games."""
        with workers(1) as inline:
            run(self._plan(), self.folder, inline)

    def _saved(self) -> SavedTournament:
        if not (saved := SavedTournament.read(self.folder)):
            raise BadInput(
                _(
                    "{folder} holds no tournament; begin one with `eventcore tournament FILE DIR`",
                    folder=self.folder,
                )
            )
        return saved

    def _plan(self) -> Plan:
        terms, entrants = as_today(self._saved().terms), {}
        for name, entry in zip(terms.names, terms.entrants, strict=True):
            if entry.command and not self.commands.get(name):
                raise missing_command(name)
            entrants[name] = Entrant(entry.player, entry.command and self.commands[name])
        return Plan(terms, entrants, {}, {name: set() for name in entrants})

    def _find(self, path: Path) -> Found | None:
        if not (log := on_disk(path)):
            return None
        stat = log.stat()
        version = stat.st_size, stat.st_mtime_ns
        if log not in self._found or self._found[log][0] != version:
            self._found[log] = version, Found.of(read_log(log))
        return self._found[log][1]
