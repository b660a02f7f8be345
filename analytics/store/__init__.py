"""Logs and results files as tables in DuckDB."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final, Self

import duckdb
from msgspec import Struct

from analytics.catalogue import _
from analytics.results.readers import OwnReading
from analytics.results.scoring import Points, parse_points
from analytics.store import cache, loading, names, plug_ins
from analytics.store.backups import without_backups
from analytics.store.complaints import complaint
from analytics.store.results_files import Guidance
from analytics.store.rows import name_of
from analytics.store.scores import add_scores
from analytics.store.sql import answer, literal, query, schema_of, text_map
from analytics.store.tournaments import read_tournaments
from eventcore import BadInput
from replays.files.address import Place, find_logs

SETTINGS: Final[dict[str, Any]] = {
    "autoinstall_known_extensions": False,
    "python_enable_replacements": False,
    "write_buffer_row_group_count": 1,  # Holding more back from the disk only costs memory.
}
OWN_MEMORY: Final = "400MB"
"""What loading and our own questions may use before they spill to disk. A user's has no limit."""

log = logging.getLogger(__name__)


class Problem(Struct, frozen=True):
    """A log that is `damaged`, `unreadable` by this installation, or in `conflict` with a copy."""

    log: str
    line: int | None
    kind: str
    reason: str

    def __str__(self) -> str:
        if not self.line:
            return f"{self.log}: {self.reason}"
        return _("{log}: line {line}: {reason}", log=self.log, line=self.line, reason=self.reason)


class Store:
    """The games in some files and folders, as the tables of docs/tables.md.

    Use it in a `with` block, or call `close`. `connection` is DuckDB's own, for data frames.
    Without `game_views` it opens sooner, since it need not load every installed game.
    """

    def __init__(
        self,
        *places: Place,
        jobs: int | None = None,
        progress: loading.Progress = lambda _done, _total: None,
        columns: Mapping[str, str] | None = None,
        reading: Place | None = None,
        same: Mapping[str, str] | None = None,
        points: str | Points | None = None,
        everything: bool = False,
        game_views: bool = True,
    ) -> None:
        self.points = parse_points(points) if isinstance(points, str) else points or Points()
        """What results files are scored by."""
        self.columns = dict(columns or {})
        """The roles and settings that sheets are read with."""
        whole = [str(Path(place).absolute()) for place in places]
        found, own = [*find_logs(whole)], OwnReading.load(Path(reading)) if reading else None
        guidance = Guidance(self.columns, own, is_alone=len(found) == 1)
        files = {name_of(each): loading.File.at(each, guidance) for each in found}
        files = loading.marking_copies(without_backups(files))

        def update(known: Mapping[str, str]) -> None:
            loading.update(self.connection, files, known, guidance, jobs, progress, everything)

        self._path: Path | None = None
        with ExitStack() as stack:
            try:
                self._open(stack, stack.enter_context(cache.folder_for(whole, everything)))
                self._load({name: file.stamp for name, file in files.items()}, update)
            except (OSError, duckdb.Error) as error:
                if isinstance(error, duckdb.InterruptException):
                    raise KeyboardInterrupt from None
                log.info("cache not available", extra={"reason": str(error)})
                stack.close()
                self._load_without_cache(stack, update)
            self.tournaments = read_tournaments(self.connection)
            """Those whose logs are here, by their folders."""
            self._make_views(same or {})
            self._games_with_views = plug_ins.add_views(self.connection) if game_views else []
            logged = self.rows("FROM store.plug_ins ORDER BY game")
            self.prefer_views_of(row["game"] for row in logged)
            self.connection.execute("RESET memory_limit")
            self._close = stack.pop_all().close

    def rows(
        self, sql: str, parameters: Sequence[Any] | Mapping[str, Any] = ()
    ) -> list[dict[str, Any]]:
        """The answer to a query. Values go in `parameters`, for `?` or `$name`."""
        try:
            return answer(self.connection, sql, parameters)
        except duckdb.Error as error:
            raise self._explained(error) from None

    @property
    def problems(self) -> list[Problem]:
        """What was left out. The rest is loaded all the same."""
        return [Problem(**row) for row in self.rows("FROM problems ORDER BY log, line")]

    @property
    def cache_folder(self) -> Path | None:
        """It is this store's alone while that is open. None if there is no cache."""
        return self._path.parent if self._path else None

    @property
    def names(self) -> list[str]:
        """Every player's usual name, in alphabetical order. Guests have none."""
        return sorted({self.aliases.get(name, name) for name, *_rest in self._spellings})

    @property
    def lookalikes(self) -> list[list[str]]:
        """Names that may be one player's, the commonest first."""
        games, logged, renames = Counter[str](), set(), []
        for name, is_logged, count in self._spellings:
            games[self.aliases.get(name, name)] += count
            if is_logged:
                logged.add(name)
        for folder, tournament in self.tournaments.items():
            for old, new in tournament.renamed.items():
                [row] = self.rows(
                    "SELECT count(*) AS games FROM store.chosen WHERE folder = ? AND ? IN names",
                    [folder, old],
                )
                renames.append(pair := [self.aliases.get(name, name) for name in (new, old)])
                games[pair[0]] += row["games"]
                games[pair[1]] -= row["games"]
        groups = names.lookalikes(+games, logged)
        # A name that one tournament changed may live on in other events.
        for new, old in renames:
            if games[old] > 0 and new != old and not any({new, old} <= {*each} for each in groups):
                groups.append([new, old])
        return groups

    def limit_memory(self) -> None:
        self.connection.execute(f"SET memory_limit = {literal(OWN_MEMORY)}")

    def prefer_views_of(self, games: Iterable[str | None]) -> None:
        """A query may leave a view's game unsaid. These are then looked in first."""
        first = [game for game in games if game in self._games_with_views]
        schemas = map(schema_of, dict.fromkeys([*first, *self._games_with_views]))
        self.connection.execute(f"SET search_path = {literal(','.join(['main', *schemas]))}")

    def close(self) -> None:
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _trace: object) -> None:
        try:
            if isinstance(error, duckdb.Error):
                raise self._explained(error) from None
            if isinstance(error, RuntimeError) and str(error) == "Query interrupted":
                raise KeyboardInterrupt from None  # It is how DuckDB reports Ctrl-C in a query.
        finally:
            self.close()

    def _explained(self, error: duckdb.Error) -> BaseException:
        if isinstance(error, duckdb.InterruptException):
            return KeyboardInterrupt()
        if self._path and "Corrupt database file" in str(error):
            self._path.unlink(missing_ok=True)
            return BadInput(_("the cache was damaged and has been deleted; run the command again"))
        return BadInput(complaint(error))

    def _open(self, stack: ExitStack, folder: Path) -> None:
        self._path = folder / "store.duckdb"
        settings = SETTINGS | {"temp_directory": str(folder / "spill")}
        self.connection = stack.enter_context(duckdb.connect(config=settings))
        # Times are stored in UTC, and are compared with now() in the session's zone.
        self.connection.execute("SET enable_progress_bar = false; SET GLOBAL TimeZone = 'UTC'")
        self.limit_memory()

    def _load(self, stamps: Mapping[str, str], update: Callable[[Mapping[str, str]], None]) -> None:
        db = self.connection
        assert self._path
        try:
            self._attach("READ_ONLY")
            known = loading.known_stamps(db)
            db.table("store.chosen")
            if known == stamps:
                return
            self._attach("READ_WRITE")
        except duckdb.Error as error:
            log.info("store made anew", extra={"reason": str(error)})
            db.execute("DETACH DATABASE IF EXISTS store")
            for stale in self._path.parent.glob(f"{self._path.name}*"):
                stale.unlink()
            self._attach("READ_WRITE")
            db.execute(query("cache"))
            known = {}
        update(known)
        self._attach("READ_ONLY")

    def _load_without_cache(
        self, stack: ExitStack, update: Callable[[Mapping[str, str]], None]
    ) -> None:
        self._open(stack, Path(stack.enter_context(TemporaryDirectory(prefix="eventcore-"))))
        self._path = None
        try:
            self.connection.execute("RESET memory_limit; ATTACH ':memory:' AS store")
            self.connection.execute(query("cache"))
            update({})
        except duckdb.Error as error:
            raise self._explained(error) from None

    def _attach(self, mode: str) -> None:
        self.connection.execute("DETACH DATABASE IF EXISTS store")
        self.connection.execute(f"ATTACH {literal(str(self._path))} AS store ({mode})")

    def _make_views(self, same: Mapping[str, str]) -> None:
        db = self.connection
        self._name_players(same)
        db.execute(query("own"))
        add_scores(db, self.tournaments, self.points)
        db.execute(query("views"))

    def _name_players(self, same: Mapping[str, str]) -> None:
        """Makes the macro `known_as`. A tournament's renaming holds in that tournament alone."""
        db = self.connection
        self._spellings = db.execute("FROM store.spellings").fetchall()
        for tournament in self.tournaments.values():
            self._spellings += [(name, True, 0) for name in tournament.renamed.values()]
        self.aliases = names.aliases(self._spellings, same)
        self.tournaments = {
            at: each.known_as(self.aliases) for at, each in self.tournaments.items()
        }
        renamed = {
            f"{folder}/{old}": self.aliases.get(new, new)
            for folder, tournament in self.tournaments.items()
            for old, new in tournament.renamed.items()
        }
        usual = (
            f"coalesce({text_map(renamed)}[folder || '/' || name],"
            f" {text_map(self.aliases)}[name], name)"
        )
        body = (
            f"list_transform(names, lambda name: {usual})" if renamed or self.aliases else "names"
        )
        db.execute(f"CREATE MACRO known_as(folder, names) AS {body}")
        if same:
            names.refuse_rivals(db, self.aliases)
