"""A sheet is read in three steps: its `cells`, a reading by one of the `shapes`, and `checks`."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Final

from duckdb import DuckDBPyConnection

from analytics.catalogue import _
from analytics.results.plays import LeftOut, Plays, Remark
from analytics.results.readers.columns import OwnReading
from analytics.results.readers.sheets import cells, checks
from analytics.results.readers.sheets.cells.table import Tab
from analytics.results.readers.sheets.dates import Dates
from analytics.results.readers.sheets.endings import Endings, end_games
from analytics.results.readers.sheets.games import first_game, games_of
from analytics.results.readers.sheets.own_reading import answer_of
from analytics.results.readers.sheets.reading import Reading
from analytics.results.readers.sheets.refusals import explaining, showing, why_no_shape
from analytics.results.readers.sheets.shapes import Shape, find_shape, read_shape
from analytics.results.readers.sheets.shapes.layout import wanted
from analytics.results.readers.sheets.shapes.player_rows import PlayerRows
from analytics.results.readers.sheets.twice import count_once
from analytics.results.readers.spelling import quoted
from eventcore.errors import BadInput
from eventcore.translation import Phrase

_BY_SCORES: Final = {
    "": _.later("the highest score wins (or --columns wins=lowest)"),
    "highest": _.later("the highest score wins"),
    "lowest": _.later("the lowest score wins"),
}

Found = Plays | LeftOut | Remark


def read(
    path: Path, kind: str, columns: Mapping[str, str], own: OwnReading | None
) -> Iterator[Found]:
    with cells.opened(path, kind, columns.get("sheet", "")) as (db, tabs):
        if own:
            yield from _by_own_reading(db, own, columns)
            return
        shapes = _shapes(tabs, columns)
        if kind == "workbook":
            yield from _of_workbook(tabs, shapes, columns)
            return
        [(tab, shape)] = shapes.items()
        with explaining(tab, columns, _trial, shape):
            yield from _checked(*read_shape(tab, shape, columns), columns)


def _shapes(tabs: list[Tab], columns: Mapping[str, str]) -> dict[Tab, Shape]:
    shapes = {}
    for tab in tabs:
        with explaining(tab, columns, _trial):
            if shape := find_shape(tab, columns):
                shapes[tab] = shape
    if not shapes:
        fullest = max(tabs, key=lambda tab: len(tab.top) * tab.width)
        with explaining(fullest, columns, _trial):
            raise why_no_shape(fullest, columns)
    if len(shapes) > 1 and not columns.get("sheet"):
        raise BadInput(
            _(
                "several sheets hold results: {names}. Choose one with --columns "
                '"sheet={first}", or all with --columns "sheet=*"',
                names=", ".join(quoted(tab.name) for tab in shapes),
                first=next(iter(shapes)).name,
            )
        )
    return shapes


def _of_workbook(
    tabs: list[Tab], shapes: dict[Tab, Shape], columns: Mapping[str, str]
) -> Iterator[Found]:
    if others := [quoted(tab.name) for tab in tabs if tab.top and tab not in shapes]:
        said = Phrase(
            lambda: _.plural(
                "sheet {names} is not read, because its headings are not known",
                "sheets {names} are not read, because their headings are not known",
                len(others),
                names=", ".join(others),
            )
        )
        yield Remark(said, True)
    remarks: dict[str, tuple[Remark, list[str]]] = {}
    for n, (tab, shape) in enumerate(shapes.items()):
        sheet = tab.name if columns.get("sheet") == "*" else None
        with explaining(tab, columns, _trial, shape):
            try:
                reading, left_out = read_shape(tab, shape, columns)
                for row in _checked(reading, left_out, columns, sheet, is_first=not n):
                    if isinstance(row, Remark):
                        remarks.setdefault(row.text, (row, []))[1].append(quoted(tab.name))
                    else:
                        yield row
            except BadInput as error:
                error.args = (_("sheet {name}: {error}", name=quoted(tab.name), error=error),)
                raise
    for remark, names in remarks.values():
        yield remark.about(Phrase(partial(_sheets_called, names)))


def _sheets_called(names: list[str]) -> str:
    if len(names) > 3:
        return _("sheets {names}, {n} more", names=", ".join(names[:2]), n=len(names) - 2)
    return _.plural("sheet {names}", "sheets {names}", len(names), names=", ".join(names))


def _by_own_reading(
    db: DuckDBPyConnection, own: OwnReading, columns: Mapping[str, str]
) -> Iterator[Found]:
    if wanted(columns):
        raise BadInput(
            _("beside --reading, --columns takes only settings; name the columns in the SELECT")
        )
    try:
        body = answer_of(db, own.query, columns)
        with showing(body.tab, body.layout.headings):
            reading = PlayerRows(body).reading()
            reading.said[0] = _.later("read by {file}", file=own.name)
            yield from _checked(reading, body.left_out, columns)
    except BadInput as error:
        error.args = (_("the reading {file}: {error}", file=own.name, error=error),)
        raise


def _checked(
    reading: Reading,
    left_out: list[LeftOut],
    columns: Mapping[str, str],
    sheet: str | None = None,
    *,
    is_first: bool = True,
) -> Iterator[Found]:
    """`sheet` is the name of one of a workbook's sheets, if they are all read."""
    checks.check_players(reading, columns)
    unused = [*checks.check_unused(reading)]
    endings = end_games(reading, columns)
    if not sheet:
        checks.check_any_game(endings, left_out)
    warnings = [*reading.warnings, *checks.check_scores(reading, endings, columns)]
    warnings += checks.check_draws(reading, endings)
    said = [*reading.said, *_how_decided(reading, endings, columns), *unused]
    if reading.may_be_sorted and checks.is_sorted_by_result(endings):
        reading.in_seat_order[:] = False
        said.append(_.later("one column nearly always wins, so the columns are not seats"))
    yield Remark(Phrase(lambda: "; ".join(map(str, said))))
    if is_first and (first := first_game(reading, endings)):
        yield Remark(first)
    if reading.is_from_either_side:
        yield from count_once(reading, endings, columns.get("listed"))
    dates = Dates(reading.about.date.used(), columns.get("dates"))
    yield from games_of(reading, endings, dates, sheet)
    yield from (
        LeftOut(row.line, row.reason, row.detail, event=sheet, sheet=sheet) for row in left_out
    )
    if reading.cooperative is None and "shared" not in columns:
        warnings += checks.check_cooperation(endings)
    yield from (Remark(warning, True) for warning in warnings)
    yield from dates.doubts()


def _how_decided(
    reading: Reading, endings: Endings, columns: Mapping[str, str]
) -> Iterator[Phrase]:
    if not (endings.is_by_scores & endings.played).any():
        return
    rule = _BY_SCORES.get(columns.get("wins", ""), _BY_SCORES[""])
    if "lowest" in columns and (titles := reading.about.game[endings.lowest_wins].used()):
        rule = _.later(
            "the lowest score wins in {titles}, and the highest in any other game",
            titles=", ".join(map(quoted, titles)),
        )
    if reading.cooperative is None and any(reading.seats.team.used()):
        rule = _.later("{rule}, and a team's scores add up if they differ", rule=rule)
    yield rule


def _trial(tab: Tab, columns: Mapping[str, str]) -> str:
    if shape := find_shape(tab, columns):
        reading, left_out = read_shape(tab, shape, columns)
        next(_checked(reading, left_out, columns))
        if told := first_game(reading, end_games(reading, columns)):
            return str(told)
    raise BadInput(_("no row has both players and a result"))
