import gzip
import os
import subprocess
import sys

import pytest

from analytics.results.readers import MAX_MIB, kind_of, parse_columns, read
from eventcore.errors import BadInput

LOG = b'{"_type":"header","format":1}\n'


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.jsonl", b"first,second,result", None),
        ("a.txt", LOG, None),
        ("a.json", b'{\n "format": 1,\n "_type": "header"}', None),
        ("a.csv", b"\xef\xbb\xbf" + LOG, None),
        ("a.log", gzip.compress(LOG, mtime=0), None),
        ("a", b"", None),
        ("A.CSV", b"", "csv"),
        ("a", b"first;second;result", "csv"),
        ("a.txt", b'[Event "?"]\n', "pgn"),
        ("a.txt", b"012 Open\r001    1" + b" " * 80, "trf"),
        ("a.json", b'{"players":[],"plays":[]}', "bgstats"),
        ("a.csv", b"PK\x03\x04..xl/workbook.xml", "workbook"),
    ],
)
def test_a_kind_is_known_by_its_name_or_content(tmp_path, name, content, kind):
    (tmp_path / name).write_bytes(content)
    assert kind_of(tmp_path / name) == kind


@pytest.mark.parametrize(
    ("name", "content"), [("a.json", b'{"a":1,"b":2}'), ("a.pdf", b"%PDF,"), ("a", b'[{"a":1}]')]
)
def test_another_kind_is_refused_with_those_that_are_read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInput, match=r"not known.*PGN, TRF"):
        kind_of(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "a.csv")
    assert kind_of(tmp_path / "a.csv") is None


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.trf").open("wb") as file:
        file.truncate((MAX_MIB["trf"] << 20) + 1)
    with pytest.raises(BadInput, match="limit of 32 MiB"):
        next(read(tmp_path / "a.trf", "trf", {}))


def test_no_reader_is_loaded_until_it_is_needed():
    code = "import sys, analytics.results.readers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"python_calamine", "numpy", "analytics.results.readers.sheets"} & {*loaded}


def test_columns_may_be_repeated_and_hold_commas():
    assert parse_columns(["First=Name, first, third = C", "wins=Lowest,team="]) == {
        "player1": "Name, first",
        "player3": "C",
        "wins": "lowest",
        "team": "",
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Home", "ROLE=HEADING"),
        ("winer=A", "did you mean winner"),
        ("first=A,player1=B", "twice"),
        ("dates=us", "dmy or mdy"),
    ],
)
def test_wrong_columns_say_why(text, message):
    with pytest.raises(BadInput, match=message):
        parse_columns([text])
