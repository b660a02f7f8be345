"""What is wrong with a query: the kind of mistake in our words, and the detail in DuckDB's."""

import duckdb

from analytics.catalogue import _


def complaint(error: duckdb.Error) -> str:
    # DuckDB goes on to draw an arrow under the query, which a message of one line cannot show.
    detail = " ".join(str(error).split("\n\nLINE")[0].split())
    match error:
        case duckdb.ParserException():
            return _("the query is not valid SQL. {detail}", detail=detail)
        case duckdb.CatalogException():
            return _("the query names an unknown table or function. {detail}", detail=detail)
        case duckdb.BinderException():
            return _("the query does not fit the tables' columns. {detail}", detail=detail)
        case duckdb.ConversionException():
            return _("a value is not of the type that the query needs. {detail}", detail=detail)
    return detail
