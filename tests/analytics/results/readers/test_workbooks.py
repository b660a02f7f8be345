import io
import json
import zipfile
from datetime import datetime
from pathlib import Path

import pytest

from eventcore.errors import BadInput

OFFICE = "urn:oasis:names:tc:opendocument:xmlns"
SCORES = [
    ["Date", "Home", "Away", "Home score", "Away score"],
    [datetime(2024, 2, 1), "Ana", 7, 1.234, 1],
]


def cell(value):
    if isinstance(value, datetime):
        about = f'office:value-type="date" office:date-value="{value:%Y-%m-%d}"'
    elif isinstance(value, str):
        about = f'office:value-type="string" office:string-value="{value}"' * bool(value)
    else:
        about = f'office:value-type="float" office:value="{value}"'
    return f"<table:table-cell {about}/>"


def workbook(**sheets):
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f'<office:document-content xmlns:office="{OFFICE}:office:1.0" '
            f'xmlns:table="{OFFICE}:table:1.0"><office:body><office:spreadsheet>{tables}'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return packed.getvalue()


def test_cells_keep_their_types_and_rows_their_numbers(reading):
    rows = [[""], ["", "Club"], *(["", *row] for row in SCORES)]
    found = reading(workbook(Notes=[["Bring dice"]], Empty=[], Games=rows), name="club.ods")
    (play,) = found.plays
    assert (play.line, play.outcome.players, play.outcome.scores) == (4, ("Ana", "7"), (1.234, 1))
    assert play.date == datetime(2024, 2, 1)
    assert "sheet 'Games'" in found.said
    assert "sheet 'Notes' is not read" in found.warned


def test_of_several_sheets_the_user_chooses(reading):
    book = workbook(Spring=SCORES, Autumn=SCORES + SCORES[1:])
    with pytest.raises(BadInput, match=r"'Spring', 'Autumn'.*sheet=Spring"):
        reading(book, name="club.ods")
    with pytest.raises(BadInput, match="no sheet is called 'Winter'"):
        reading(book, "sheet=Winter", "club.ods")
    assert len(reading(book, "sheet=autumn", "club.ods").plays) == 2
    assert len(reading(book, "sheet=*", "club.ods").plays) == 3


def test_a_result_that_became_a_date_is_refused(reading):
    book = workbook(Games=[["first", "second", "result"], ["Ana", "Leo", datetime(2024, 2, 1)]])
    with pytest.raises(BadInput, match=r"sheet 'Games': line 2: .* made a date of it"):
        reading(book, name="club.ods")


def test_a_broken_workbook_is_refused(reading):
    with pytest.raises(BadInput, match="not a workbook that can be read"):
        reading(workbook(Games=SCORES)[:200], name="club.xlsx")


def test_each_of_several_sheets_is_an_event(reading):
    rows = [*SCORES, ["", "Ana", "BYE"]]
    found = reading(workbook(Spring=rows, Autumn=rows), "sheet=*", "club.ods")
    assert [play.event for play in found.plays] == ["Spring", "Autumn"]
    assert [row.sheet for row in found.left_out] == ["Spring", "Autumn"]
    said, _first_game = found.said.splitlines()
    assert "sheets 'Spring', 'Autumn': read" in said


def test_a_ladder_takes_one_sheet_after_another(run):
    heading = ["winner", "loser"]
    spring, autumn = [["Ana", "Leo"]] * 3, [["Leo", "Ana"]] * 3
    Path("two.ods").write_bytes(workbook(Spring=[heading, *spring], Autumn=[heading, *autumn]))
    Path("one.ods").write_bytes(workbook(Year=[heading, *spring, *autumn]))
    two, one = (
        json.loads(run("ratings", name, "--columns", "sheet=*", "--ladder", "--json").out)
        for name in ("two.ods", "one.ods")
    )
    assert [row["rating"] for row in two["players"]] == [row["rating"] for row in one["players"]]


def test_a_stray_cell_after_a_million_empty_rows_is_refused(reading):
    book, packed = zipfile.ZipFile(io.BytesIO(workbook(Games=SCORES))), io.BytesIO()
    stray = (
        '<table:table-row table:number-rows-repeated="999997"><table:table-cell/></table:table-row>'
        f'<table:table-row><table:table-cell table:number-columns-repeated="25"/>{cell("x")}'
        "</table:table-row></table:table>"
    )
    with zipfile.ZipFile(packed, "w") as copy:
        for name in book.namelist():
            copy.writestr(name, book.read(name).replace(b"</table:table>", stray.encode()))
    with pytest.raises(BadInput, match="as far out as Z1000000"):
        reading(packed.getvalue(), name="club.ods")
