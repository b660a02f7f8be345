"""Opening the logs and results files that a command analyses, and saying what was found."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated, Final

import typer
from typer import Argument, Option

from analytics.report.labels import reason
from analytics.results.readers import SHEETS, kind_of, parse_columns
from analytics.results.readers.kinds import SUFFIXES
from analytics.run.folder import draft_in
from analytics.store import Store, messages
from cli.catalogue import _
from cli.commands import flags
from cli.commands.groups import FlagGroup
from cli.commands.logs import resolve_all
from cli.terminal.output import complain, progress, tell, warn
from eventcore import BadInput, shell
from eventcore.play.players import parse_pairs
from eventcore.translation import all_of

MOST_WARNINGS: Final = 20

PATHS = Argument(
    metavar="PATH...",
    help="Logs, folders of logs, and results files: CSV, workbooks, PGN, TRF, BG Stats or BGG.",
)
Paths = Annotated[list[str], PATHS]
Columns = Annotated[
    list[str] | None,
    Option(
        "--columns",
        metavar="ROLE=HEADING,...",
        help="Say which column of a sheet holds what, if the headings are not understood.",
    ),
]
Reading = Annotated[
    str | None,
    Option(
        "--reading",
        metavar="FILE.sql",
        help="Read a sheet of an unusual shape with the SELECT query in this file.",
    ),
]
Same = Annotated[
    list[str] | None,
    Option("--same", metavar="NAME=NAME", help="Count the first name as the second."),
]
Points = Annotated[
    str | None,
    Option(
        "--points",
        metavar="POINTS",
        help="The points to give in results files: 3,2,1,0 by place, or win=3,draw=1.",
    ),
]
Strict = Annotated[
    bool, Option("--strict", help="Fail if a log is damaged, or if two copies of a game disagree.")
]


class ReadingFlags(FlagGroup, frozen=True):
    """The flags that say how to read the logs and results files."""

    columns: Columns = None
    reading: Reading = None
    same: Same = None
    strict: Strict = False
    jobs: flags.Jobs = None


@contextmanager
def open_store(
    paths: list[str],
    how: ReadingFlags,
    points: str | None = None,
    *,
    everything: bool = False,
    game_views: bool = True,
) -> Iterator[Store]:
    """Reads the files, and warns of whatever could not be used."""
    with _showing_rows(), ExitStack() as stack:
        update = None

        def show(done: int, total: int) -> None:
            nonlocal update
            update = update or stack.enter_context(progress(_("Reading files"), total))
            update(completed=done)

        store = Store(
            *resolve_all(paths),
            jobs=how.jobs,
            progress=show,
            columns=parse_columns(how.columns or []),
            reading=how.reading,
            same=parse_pairs(how.same or [], "--same"),
            points=points,
            everything=everything,
            game_views=game_views,
        )
    with store:
        if points and store.rows("FROM games WHERE format = 'log' LIMIT 1"):
            tell(_("--points scores only the results files. The logs keep their own scoring."))
        _say_how_files_were_read(store)
        _warn_of_files_not_read(paths)
        _warn_of_unfinished_runs(paths)
        for flag, given in ("--reading", how.reading), ("--columns", how.columns):
            if given and not sheets_among(paths):
                warn(_("{flag} is only for sheets and workbooks, and none was given", flag=flag))
        _warn_of_lookalikes(store)
        for tournament in store.tournaments.values():
            for doubt in tournament.doubts:
                warn(str(doubt))
        _warn_of_problems(store, how.strict)
        if not store.rows("FROM store.files LIMIT 1"):
            places = ", ".join(paths)
            warn(
                _(
                    "there are no logs (*.jsonl or *.jsonl.gz) in {places}; to read a results "
                    "file, give its own path",
                    places=places,
                )
            )
        yield store


def sheets_among(paths: list[str]) -> dict[Path, str]:
    """The paths that are sheets or workbooks, each with its kind."""
    kinds = {path: kind_of(path, may_be_any_text=True) for path in map(Path, paths)}
    return {path: kind for path, kind in kinds.items() if kind and kind in SHEETS}


@contextmanager
def _showing_rows() -> Iterator[None]:
    """If a sheet is refused, this prints its first rows, which the error carries as notes."""
    try:
        yield
    except BadInput as error:
        for note in getattr(error, "__notes__", ()):
            tell(note)
        raise


def _warn_of_unfinished_runs(paths: list[str]) -> None:
    for folder in paths:
        with suppress(OSError):
            if draft_in(Path(folder)).stat().st_size:
                warn(
                    _(
                        "the run in {folder} has not finished, so its latest games are missing; "
                        "if it was stopped, give the same command again",
                        folder=folder,
                    )
                )


def _warn_of_files_not_read(paths: list[str]) -> None:
    """Only a folder's logs are read, since its sheets may be an export of those same logs."""
    named = {Path(path).resolve() for path in paths}
    found = []
    for path in paths:
        for parent, folders, files in os.walk(path):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            found += [
                Path(parent, name)
                for name in sorted(files)
                if name.lower().endswith(tuple(SUFFIXES)) and not name.startswith((".", "~$"))
            ]
    if others := [str(path) for path in found if path.resolve() not in named]:
        warn(
            _(
                "only the logs in a folder are read; to count its results files too, name them: "
                "{files}",
                files=shell.join(others[:5]) + " ..." * (len(others) > 5),
            )
        )


def _say_how_files_were_read(store: Store) -> None:
    for file, text, is_warning in messages.remarks(store):
        (warn if is_warning else tell)(text.replace(file, Path(file).name, 1))
    for row in store.rows(
        "SELECT file, reason, count(*) AS n, min(sheet) AS sheet,"
        " list(line ORDER BY line) FILTER (is_first)[:5] AS lines FROM (SELECT *,"
        " rank() OVER (PARTITION BY file, reason ORDER BY sheet) = 1 AS is_first FROM left_out)"
        " GROUP BY ALL ORDER BY ALL"
    ):
        lines = row["lines"] + [_("others")] * (row["n"] > len(row["lines"]))
        where = _.plural("line {lines}", "lines {lines}", len(lines), lines=all_of(lines))
        if row["sheet"]:
            where = _("sheet '{sheet}', {lines}", sheet=row["sheet"], lines=where)
        tell(
            _.plural(
                "{file}: {reason} are left out; there is {n:,}, on {where}",
                "{file}: {reason} are left out; there are {n:,}, on {where}",
                row["n"],
                file=Path(row["file"]).name,
                reason=reason(row["reason"]),
                where=where,
            )
        )


def _warn_of_lookalikes(store: Store) -> None:
    groups = store.lookalikes
    for usual, *others in groups[:MOST_WARNINGS]:
        flags = shell.join(word for name in others for word in ("--same", f"{name}={usual}"))
        names = all_of(f"'{name}'" for name in (usual, *others))
        warn(
            _(
                "{names} are counted as different players. If they are one, add {flags}",
                names=names,
                flags=flags,
            )
        )
    if more := groups[MOST_WARNINGS:]:
        warn(
            _.plural(
                "{n} more name looks like another", "{n:,} more names look like others", len(more)
            )
        )


def _warn_of_problems(store: Store, strict: bool) -> None:
    problems = messages.problems(store)
    for problem in problems[:MOST_WARNINGS]:
        warn(str(problem))
    if problems:
        said = _.plural(
            "{n:,} log could not be used", "{n:,} logs could not be used", len(problems)
        )
        if problems[MOST_WARNINGS:]:
            said = _(
                "{n:,} logs could not be used; the table `problems` lists them all", n=len(problems)
            )
        (complain if strict else warn)(said)
        if strict:
            raise typer.Exit(1)
