"""What loading had to say. The cache holds each message in every language."""

from pathlib import Path

from analytics.catalogue import _
from analytics.store import Problem, Store
from eventcore.translation import language


def remarks(store: Store) -> list[tuple[str, str, bool]]:
    """Each one's file, its text, and whether it is a warning."""
    rows = store.rows(
        "SELECT file, texts[?] AS text, is_warning FROM store.remarks"
        " ORDER BY file, is_warning, rowid",
        [language.get()],
    )
    said = [(row["file"], row["text"], row["is_warning"]) for row in rows]
    for row in store.rows("FROM store.unrelated_files ORDER BY file, other"):
        text = _(
            "{file}: {other} has some of the same results ({count:,}) but differs too much to be a "
            "copy, so all are counted. If both are of one title, give them a column Game",
            file=row["file"],
            other=Path(row["other"]).name,
            count=row["games"],
        )
        said.append((row["file"], text, True))
    return said


def problems(store: Store) -> list[Problem]:
    """Those of the table `problems`, whose own reasons are always English."""
    rows = store.rows(
        "SELECT log, line, kind, reasons[$1] AS reason FROM store.problems UNION ALL"
        " SELECT own.log, NULL, 'conflict', replace($2, '{log}', other.log) FROM store.conflicts"
        " JOIN store.copies AS own USING (copy)"
        " JOIN store.copies AS other ON other.copy = conflicts.longest ORDER BY log, line",
        [language.get(), _("it has the id of {log}, but differs from it", log="{log}")],
    )
    return [Problem(**row) for row in rows]
