import json as json_text
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Final

from duckdb import DuckDBPyRelation
from typer import Argument, Option

from analytics.report.labels import asked
from analytics.results.readers import parse_columns
from analytics.store import Store, export
from analytics.tables import add_tables
from cli.catalogue import _
from cli.commands import flags
from cli.commands.analysis import sources
from cli.terminal.output import say, say_json, say_table, say_wrapped, tell, write_utf8
from cli.terminal.spreadsheet import say_csv
from eventcore import BadInput
from eventcore.safe_text import storable

MOST_ROWS: Final = 1_000
MAX_QUERY: Final = 1_000_000


def sql(
    *,
    query: Annotated[
        str | None, Argument(metavar="QUERY", help="DuckDB SQL, or a .sql file that holds it.")
    ] = None,
    paths: Annotated[list[str] | None, sources.PATHS] = None,
    json: flags.Json = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    schema: Annotated[bool, Option("--schema", help="List the tables and their columns.")] = False,
    points: sources.Points = None,
    everything: flags.All = False,
    how: sources.ReadingFlags,
) -> None:
    """Run a query over logs and results files.

    \b
    Examples:
      eventcore sql --schema
      eventcore sql "SELECT name, avg(points) FROM seats GROUP BY name" results/
    """
    if json and as_csv:
        raise BadInput(_("choose one of --json and --csv"))
    if schema:
        with Store() as store:
            add_tables(store)
            _say_schema(store, json)
        return
    if not query or not paths:
        raise BadInput(_("give a query and then some logs, or --schema to list the tables"))
    if re.fullmatch(r"[^\n]{1,250}\.sql", query, re.IGNORECASE):
        query = Path(query).read_bytes().decode("utf-8-sig", "surrogateescape")
    query = storable(query, _("the query"), MAX_QUERY)
    with _opened(query, paths, how, points, everything) as store:
        _say_what_is_withheld(store)
        add_tables(store, named_in=query)
        answer: DuckDBPyRelation | None = store.connection.sql(query)
        if json:
            _say_json(answer)
        elif answer is not None and answer.columns[:1] == ["explain_key"] and not as_csv:
            for _kind, plan in answer.fetchall():
                for line in plan.splitlines():
                    say(line)
        elif answer is not None:
            (say_csv if as_csv else _say_table)(answer)


@contextmanager
def _opened(
    query: str, paths: list[str], how: sources.ReadingFlags, points: str | None, everything: bool
) -> Iterator[Store]:
    """A query of `sheet` alone needs only the cells, so it works on a sheet that is refused."""
    tables = _tables_in(query)
    loaded = sources.open_store(paths, how, points, everything=everything)
    with Store() if tables == {"sheet"} else loaded as store:
        if "sheet" in tables:
            from analytics.store.sheets import add_cells

            if not (sheets := sources.sheets_among(paths)):
                raise BadInput(_("the table sheet needs a CSV file or a workbook; name one"))
            wanted = parse_columns(how.columns or []).get("sheet", "")
            add_cells(store.connection, sheets, wanted)
        yield store


def _say_what_is_withheld(store: Store) -> None:
    [row] = store.rows("SELECT count(*) AS games FROM store.chosen WHERE is_withheld")
    if row["games"]:
        tell(
            _.plural(
                "{n:,} game still has secrets, so its moves, notes and the details of its crashes "
                "are left out. --all includes them.",
                "{n:,} games still have secrets, so their moves, notes and the details of their "
                "crashes are left out. --all includes them.",
                row["games"],
            )
        )


def _tables_in(query: str) -> set[str]:
    """The tables that the query names. It is empty unless `sheet` is one of them."""
    if not re.search(r'(?i)\b(?:from|join|pivot|unpivot|describe|summarize)\s+"?sheet\b', query):
        return set()
    with Store() as store:
        names = {name.rpartition(".")[2] for name in export.tables(store)}
    read = re.findall(r'(?:\bfrom|\bjoin|,)\s*"?(\w+)', query.lower())
    return {"sheet", *names.intersection(read)}


def _say_schema(store: Store, json: bool) -> None:
    tables = export.tables(store)
    if json:
        say_json([{"name": name, **table} for name, table in tables.items()])
        return
    for name, table in tables.items():
        game = name.rpartition(".")[0].replace("_", "-")
        say(f"{name}: {asked(game, table['comment'] or '')}", "bold")
        columns = zip(table["columns"], table["types"], strict=True)
        say_wrapped(", ".join(f"{column} {kind}" for column, kind in columns))
        say()


def _say_json(answer: DuckDBPyRelation | None) -> None:
    write_utf8()
    opening = "["
    for row in () if answer is None else export.as_json(answer):
        sys.stdout.write(opening + json_text.dumps(row, separators=(",", ":")))
        opening = ",\n"
    print("[]" if opening == "[" else "]")


def _say_table(answer: DuckDBPyRelation) -> None:
    rows = export.as_text(answer).limit(MOST_ROWS + 1).fetchall()
    words = [n for n, kind in enumerate(answer.types) if not export.is_number(str(kind))]
    cells = [["NULL" if cell is None else cell for cell in row] for row in rows[:MOST_ROWS]]
    say_table(answer.columns, cells, left=words)
    if rows[MOST_ROWS:]:
        tell(
            _(
                "These are the first {count:,} rows. --csv and --json print them all.",
                count=MOST_ROWS,
            )
        )
