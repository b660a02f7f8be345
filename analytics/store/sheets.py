"""The cells of sheets as they are, for a query that names the table `sheet`."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from duckdb import DuckDBPyConnection

from analytics.results.readers import check_size
from analytics.results.readers.sheets import cells
from analytics.store.sql import literal
from eventcore.errors import BadInput


def add_cells(db: DuckDBPyConnection, files: Mapping[Path, str], wanted: str) -> None:
    """Makes the table `sheet` of these files, each of its kind, whatever their shape."""
    with TemporaryDirectory(prefix="eventcore-") as folder:
        for n, (path, kind) in enumerate(files.items()):
            try:
                check_size(path, kind)
                with cells.opened(path, kind, wanted) as (own, _tabs):
                    own.execute(f"COPY sheet TO {literal(str(Path(folder, f'{n:06}.parquet')))}")
            except BadInput as error:
                raise BadInput(f"{path}: {error}") from None
        parts = literal(str(Path(folder, "*.parquet")))
        db.execute(f"CREATE TABLE sheet AS FROM read_parquet({parts}, union_by_name = true)")
