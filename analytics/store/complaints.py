"""What DuckDB says of a query. The usual mistakes are retold, and the rest left in its words."""

from typing import Final

import duckdb

from analytics.catalogue import _
from eventcore.wording import retold

_USUAL: Final = (
    _.later("{why} Did you mean {name}?"),
    _.later("{why} Candidate bindings: {names}"),
    _.later("Parser Error: syntax error at or near {word}"),
    _.later("Parser Error: syntax error at end of input"),
    _.later("Parser Error: unterminated quoted string at or near {text}"),
    _.later("Catalog Error: Table with name {name} does not exist!"),
    _.later("Catalog Error: Scalar Function with name {name} does not exist!"),
    _.later("Binder Error: Referenced column {name} not found in FROM clause!"),
    _.later(
        "Binder Error: column {name} must appear in the GROUP BY clause or must be part of an "
        "aggregate function. Either add it to the GROUP BY list, or use {remedy} if the exact "
        "value of {same} is not important."
    ),
    _.later("Parser Error: {text}"),
    _.later("Catalog Error: {text}"),
    _.later("Binder Error: {text}"),
    _.later("Conversion Error: {text}"),
)


def complaint(error: duckdb.Error) -> str:
    return retold(" ".join(str(error).split("\n\nLINE")[0].split()), _USUAL)
