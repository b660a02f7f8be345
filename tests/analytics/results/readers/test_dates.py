from datetime import datetime

import pytest

from analytics.results.readers.sheets.dates import Dates


def read(column):
    dates = Dates(column, None)
    return dates.read(column[0]), [*dates.doubts()]


@pytest.mark.parametrize(
    ("other", "meant"),
    [
        ("13/12/03", datetime(2003, 2, 1)),
        ("31/12/03", datetime(2003, 2, 1)),
        ("12/13/03", datetime(2003, 1, 2)),
        ("32/12/03", datetime(2001, 2, 3)),
    ],
)
def test_one_date_that_reads_only_one_way_settles_the_column(other, meant):
    assert read(["01/02/03", other]) == (meant, [])


@pytest.mark.parametrize("others", [["12/12/03"], ["13/02/03", "02/13/03"]], ids=str)
def test_a_column_that_fits_both_orders_or_neither_is_not_guessed(others):
    date, doubts = read(["01/02/03", *others])
    assert (date, len(doubts)) == (None, 1)


@pytest.mark.parametrize(
    ("digits", "year"), [("00", 2000), ("68", 2068), ("69", 1969), ("99", 1999)]
)
def test_a_year_of_two_digits_is_read_as_posix_reads_it(digits, year):
    assert read([f"13/02/{digits}"]) == (datetime(year, 2, 13), [])


@pytest.mark.parametrize("cell", ["1700000000", "1700000000999"])
def test_unix_time_is_read_in_seconds_or_milliseconds(cell):
    assert read([cell]) == (datetime(2023, 11, 14, 22, 13, 20), [])
