"""Logs as tables in DuckDB."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Final, Self

import duckdb
from msgspec import Struct

from analytics.store import cache, loading
from analytics.store.rows import name_of
from analytics.store.sql import literal, query, schema_of
from eventcore import BadInput
from eventcore.play.registry import GAMES
from replays.files.address import Place, find_logs

SETTINGS: Final[dict[str, Any]] = {
    "autoinstall_known_extensions": False,
    "python_enable_replacements": False,
    "memory_limit": "400MB",
}

log = logging.getLogger(__name__)


class Problem(Struct, frozen=True):
    """A log that is `damaged`, `unreadable` by this installation, or in `conflict` with a copy."""

    log: str
    line: int | None
    kind: str
    reason: str

    def __str__(self) -> str:
        return f"{self.log}: {f'line {self.line}: ' if self.line else ''}{self.reason}"


class Store:
    """The games in some files and folders, as the tables of docs/analysis.md.

    Use it in a `with` block, or call `close`. `connection` is DuckDB's own, for data frames.
    """

    def __init__(
        self,
        *places: Place,
        jobs: int | None = None,
        progress: loading.Progress = lambda _done, _total: None,
    ) -> None:
        whole = [str(Path(place).absolute()) for place in places]
        files = {name_of(each): loading.File.at(each) for each in find_logs(whole)}
        with ExitStack() as stack:
            folder = stack.enter_context(cache.folder_for(whole))
            self._path = folder / "store.duckdb"
            settings = SETTINGS | {"temp_directory": str(folder / "spill")}
            self.connection = stack.enter_context(duckdb.connect(config=settings))
            self.connection.execute("SET enable_progress_bar = false")
            self._load(files, jobs, progress)
            self.connection.execute(query("views"))
            self._add_views_of_games()
            self._close = stack.pop_all().close

    def rows(
        self, sql: str, parameters: Sequence[Any] | Mapping[str, Any] = ()
    ) -> list[dict[str, Any]]:
        """The answer to a query. Values go in `parameters`, for `?` or `$name`."""
        try:
            answer = self.connection.execute(sql, parameters)
            columns = [column[0] for column in answer.description]
            return [dict(zip(columns, row, strict=True)) for row in answer.fetchall()]
        except duckdb.Error as error:
            raise self._explained(error) from None

    @property
    def problems(self) -> list[Problem]:
        """What was left out. The rest is loaded all the same."""
        return [Problem(**row) for row in self.rows("FROM problems ORDER BY log, line")]

    def close(self) -> None:
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _trace: object) -> None:
        try:
            if isinstance(error, duckdb.Error):
                raise self._explained(error) from None
        finally:
            self.close()

    def _explained(self, error: duckdb.Error) -> BaseException:
        if isinstance(error, duckdb.InterruptException):
            return KeyboardInterrupt()
        if "Corrupt database file" in str(error):
            self._path.unlink(missing_ok=True)
            return BadInput("the cache was damaged and has been deleted; run the command again")
        return BadInput(" ".join(str(error).split("\n\nLINE")[0].split()))

    def _load(
        self, files: Mapping[str, loading.File], jobs: int | None, progress: loading.Progress
    ) -> None:
        db = self.connection
        try:
            self._attach("READ_ONLY")
            known = loading.known_stamps(db)
            db.table("store.chosen")
            if known == {name: file.stamp for name, file in files.items()}:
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
        try:
            loading.update(db, files, known, jobs, progress)
        except duckdb.Error as error:
            raise self._explained(error) from None
        self._attach("READ_ONLY")

    def _attach(self, mode: str) -> None:
        self.connection.execute("DETACH DATABASE IF EXISTS store")
        self.connection.execute(f"ATTACH {literal(str(self._path))} AS store ({mode})")

    def _add_views_of_games(self) -> None:
        """Each game's views go in a schema of its own, which a query may leave unsaid."""
        db, schemas = self.connection, ["main"]
        for name in GAMES.names():
            try:
                if (views := GAMES[name].folder() / "sql" / "views.sql").is_file():
                    db.execute(f"CREATE SCHEMA {schema_of(name)}")
                    self._look_in([schema_of(name), "main"])
                    db.execute(views.read_text(encoding="utf-8"))
                    schemas.append(schema_of(name))
            except (BadInput, duckdb.Error) as error:
                log.warning("the views of %s are left out: %s", name, error)
        self._look_in(schemas)

    def _look_in(self, schemas: Sequence[str]) -> None:
        self.connection.execute(f"SET search_path = {literal(','.join(schemas))}")
