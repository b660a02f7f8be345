"""Prints a query's answer as CSV."""

import sys
from itertools import chain

from duckdb import DuckDBPyRelation

from analytics.store import export
from cli.terminal.output import write_utf8
from eventcore.safe_text import printable


def say_csv(answer: DuckDBPyRelation) -> None:
    is_terminal = sys.stdout.isatty()
    write_utf8()
    for (line,) in chain([(export.csv_heading(answer),)], export.csv_lines(answer).iter_rows()):
        sys.stdout.write((printable(line) if is_terminal else line) + "\n")
