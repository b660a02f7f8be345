"""A reading of the user's own: one SELECT over `sheet`, with a row for each player of each game."""

from collections.abc import Mapping
from typing import Final

import duckdb

from analytics.catalogue import _
from analytics.results.readers.sheets.cells.table import Tab, letters
from analytics.results.readers.sheets.shapes.body import Body
from analytics.results.readers.sheets.shapes.roles import Layout
from eventcore.errors import BadInput

ENDINGS: Final = ("score", "place", "won")
ROLES: Final = (
    *("match", "player", *ENDINGS, "team", "seat", "cooperative"),
    *("game", "date", "round", "event"),
)
_SHARED: Final = ("game", "date", "round", "event")


def answer_of(db: duckdb.DuckDBPyConnection, query: str, columns: Mapping[str, str]) -> Body:
    """`db` holds only the cells, and from here on can reach nothing else."""
    db.execute(
        "SET threads = 1; SET autoload_known_extensions = false;"
        " SET enable_external_access = false; SET lock_configuration = true"
    )
    try:
        statements = db.extract_statements(query)
        # DuckDB makes several statements of a PIVOT, but only the last holds its text.
        if (
            not statements
            or statements[-1].type != duckdb.StatementType.SELECT
            or any(each.query.strip() for each in statements[:-1])
        ):
            raise BadInput(_("it must be one SELECT, over the table sheet"))
        db.execute(f"CREATE TABLE answer AS {query}")
        answer = db.table("answer")
        headings = [heading.lower() for heading in answer.columns]
        _check(db, headings)
        kept = [
            (heading, str(kind))
            for heading, kind in zip(headings, answer.types, strict=True)
            if heading != "line"
        ]
        _as_cells(db, kept, "line" in headings)
    except duckdb.InterruptException:
        raise
    except duckdb.PermissionException:
        raise BadInput(_("it can read only the table sheet, and no file")) from None
    except duckdb.Error as error:
        raise BadInput(" ".join(str(error).split("\n\nLINE")[0].split())) from None
    headings = [heading for heading, _kind in kept]
    roles = {role: at for at, role in enumerate(headings) if role in ROLES}
    return Body(Tab(db, "cells", "", len(kept)), Layout("player rows", 0, headings, roles), columns)


def _check(db: duckdb.DuckDBPyConnection, headings: list[str]) -> None:
    if not {"match", "player"} <= {*headings} or not {*ENDINGS} & {*headings}:
        raise BadInput(
            _(
                "it must give the columns match and player, and one of score, place and won; it "
                "gives {headings}",
                headings=", ".join(headings),
            )
        )
    [(rows, unmatched)] = db.execute(
        'SELECT count(player), count(player) FILTER ("match" IS NULL) FROM answer'
    ).fetchall()
    if not rows:
        raise BadInput(_("it gives no players"))
    if unmatched:
        raise BadInput(_("it gives a player whose match is NULL"))


def _as_cells(
    db: duckdb.DuckDBPyConnection, columns: list[tuple[str, str]], has_lines: bool
) -> None:
    """Stores the answer as text, like a sheet's cells, without the seats that nobody took."""
    cells = []
    for at, (heading, kind) in enumerate(columns):
        name = '"' + heading.replace('"', '""') + '"'
        text = f"nullif(trim({name}::VARCHAR), '')"
        if heading == "score" and kind.startswith(("DOUBLE", "FLOAT", "DECIMAL")):
            # With more than three decimals, 1.234 is not asked about as a thousand and more.
            text = f"printf('%.9f', {name}::DOUBLE)"
        elif heading in _SHARED:
            text = f'coalesce({text}, min({text}) OVER (PARTITION BY "match"))'
        cells.append(f"{text} AS {letters(at)}")
    taken = "player IS NOT NULL" + " OR score IS NOT NULL" * ("score" in dict(columns))
    line = "greatest(line::INTEGER, 1)" if has_lines else "rowid + 1"
    is_counted = "INT" in dict(columns)["match"]
    order = line if has_lines else '"match"' if is_counted else "rowid"
    db.execute(
        f"CREATE TABLE cells AS SELECT {line} AS line, {', '.join(cells)} FROM answer"
        f" WHERE {taken} ORDER BY {order}, rowid"
    )
