"""What `repair` takes out of a mail, a chat or a damaged file, and what it says of the rest."""

import gzip
import html
import json
import quopri
import re
import textwrap
from email.message import EmailMessage
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventcore import Match
from replays import read_log
from replays.files.writer import as_bytes
from replays.repair import proving
from replays.repair import repair as repaired
from tests.logs import GOLDEN, forge, lines_of

LINES = (GOLDEN / "gardens.jsonl").read_bytes().splitlines(keepends=True)[:4]
SOUND = b"".join(LINES)
NOTES = [
    'The rain gave me "nothing" - it\'s odd... {2 > 1}, a=3D, <b> & c\\d',
    "¿Por qué no crece? It didn\u2019t \u201cgrow\u201d.\nA second line.",
    "I had a well-watered sapling in the north-east garden, and it would not grow at all. " * 8,
]


@cache
def sent():
    match = Match.start("gardens", ["Begoña de la Peña", "Leo"], chance="manual")
    for note in NOTES:
        match.play("spin")
        match.play("arrow sun blue" if note != NOTES[1] else "arrow drop")
        match.note(note)
        match.play("end")
    return as_bytes(match.history).decode()


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


def cut_at(width):
    return each_line(lambda line: "\n".join(re.findall(f".{{1,{width}}}", line)))


def wrapped(width, **how):
    return each_line(lambda line: textwrap.fill(line, width, **how))


def curled(text):
    return re.sub(r'(?<=[\s{\[])"', "\u201c", text).replace('"', "\u201d").replace("'", "\u2019")


def mailed(text, attach=False, **how):
    mail = EmailMessage()
    mail["Subject"] = "A bug"
    mail.set_content("Hello!\n" + ("" if attach else text), **how)
    if attach:
        mail.add_attachment(gzip.compress(text.encode()), "application", "gzip")
    return mail.as_bytes()


quoted = each_line(lambda line: "> " + line)
pretty = each_line(lambda line: json.dumps(json.loads(line), indent=2, sort_keys=True))

WAYS = {
    "cut at a column": [cut_at(72)],
    "cut very narrow": [cut_at(7)],
    "wrapped": [wrapped(76)],
    "wrapped on a phone": [wrapped(40)],
    "wrapped only at spaces": [wrapped(72, break_long_words=False, break_on_hyphens=False)],
    "wrapped and indented": [wrapped(60, subsequent_indent="    ")],
    "quoted": [quoted],
    "wrapped and quoted twice": [wrapped(72), quoted, quoted],
    "quoted and then wrapped": [quoted, wrapped(72)],
    "joined": [lambda text: text.replace("\n", "")],
    "joined by spaces": [lambda text: text.replace("\n", " ")],
    "pretty": [pretty],
    "pretty and quoted": [pretty, quoted],
    "an array": [lambda text: json.dumps([*map(json.loads, text.splitlines())], indent=1)],
    "fenced": [lambda text: f'Hi {{"you"}}, "look:\n```json\n{text}```\nBye'],
    "in a chat": [each_line(lambda line: "[12:01] ana: " + line)],
    "curly quotes": [curled],
    "curly quotes, wrapped": [curled, cut_at(80)],
    "non-breaking spaces": [lambda text: text.replace(" ", "\u00a0")],
    "escaped for Markdown": [lambda text: text.replace("_", "\\_")],
    "a web page": [each_line(lambda line: f"<p>{html.escape(line)}</p>")],
    "carriage returns": [cut_at(72), lambda text: text.replace("\n", "\r")],
    "UTF-16": [wrapped(72), lambda text: text.replace("\n", "\r\n").encode("utf-16")],
    "UTF-16 without its mark": [wrapped(72), lambda text: text.encode("utf-16-le")],
    "big-endian UTF-16 without its mark": [lambda text: text.encode("utf-16-be")],
    "Windows-1252": [lambda text: text.encode("cp1252")],
    "quoted-printable": [quoted, lambda text: quopri.encodestring(text.encode())],
    "a mail in base64": [lambda text: mailed(text, cte="base64")],
    "a mail's attachment": [lambda text: mailed(text, attach=True)],
}


@pytest.mark.parametrize("way", WAYS)
def test_the_very_bytes_come_back(way, monkeypatch):
    monkeypatch.setattr(proving, "EFFORT", proving.EFFORT // 10)
    arrived = sent()
    for change in WAYS[way]:
        arrived = change(arrived)
    found = repaired(arrived if isinstance(arrived, bytes) else arrived.encode())
    assert (found.games, found.losses) == ([sent().encode()], [])


@settings(max_examples=60)
@given(st.integers(len(LINES[0]), 2 * len(SOUND)), st.integers(0, 2_000), st.binary(max_size=10))
def test_damage_never_changes_a_record_or_joins_two_games(start, length, junk):
    games = [SOUND, sent().encode()]
    both = b"".join(games)
    with patch.object(proving, "EFFORT", 50_000):
        found = repaired(both[:start] + junk + both[start + length :]).games
    assert found
    assert all(games[0].startswith(each) or games[1].startswith(each) for each in found)


@pytest.fixture
def repair(run):
    def repair(data):
        Path("a.jsonl").write_bytes(data)
        return " ".join(run("repair", "a.jsonl", "b.jsonl").out.split())

    return repair


def test_a_mail_is_pasted_and_its_greeting_is_no_game_and_no_loss(run):
    report = run("repair", "-", "b.jsonl", typed="Hello,\nlook:\n" + quoted(sent())).out
    assert Path("b.jsonl").read_bytes() == sent().encode()
    assert "Ignored the text in lines 1 to 2, which" in report
    assert "Wrote 1 game to b.jsonl. No record was left out." in report


def test_every_games_loss_is_reported(repair):
    report = repair(SOUND.replace(b'"n":3', b'"n":4') + SOUND + SOUND + b'{"_type":"mo')
    assert Path("b.jsonl").read_bytes() == b"".join(LINES[:3]) + SOUND * 2
    assert "Left out line 4 (1 move), after game 1." in report
    assert "Left out line 13 (1 broken record), after game 3." in report


def test_one_game_of_a_file_can_be_named(run):
    Path("a.jsonl").write_bytes(SOUND + SOUND.replace(b'"n":3', b'"n":4'))
    assert "Left out line 8 (1 move)." in run("repair", "a.jsonl#2", "b.jsonl").out


def test_a_game_with_a_damaged_header_is_left_out_whole(repair):
    report = repair(SOUND + SOUND.replace(b'"hints":true', b'"hints":false'))
    assert Path("b.jsonl").read_bytes() == SOUND
    assert "Left out lines 5 to 8 (1 `header` record, 3 moves)." in report


@pytest.mark.parametrize("data", [b"", b"\0\xff\x81", b'{"a":' * 500, b"".join(LINES[1:])])
def test_nothing_is_written_without_a_header(run, data):
    assert "has no header" in run("repair", "-", "b.jsonl", typed=data, status=2).err
    assert not Path("b.jsonl").exists()


def test_a_gzip_file_that_is_cut_short_keeps_its_whole_lines(repair):
    report = repair(gzip.compress(SOUND, compresslevel=0)[:-30])
    assert Path("b.jsonl").read_bytes() == b"".join(LINES[:3])
    assert "Left out line 4 (1 move). Left out the end, because the gzip file is cut" in report


def test_damage_in_a_gzip_file_tells_how_much_was_not_counted(repair):
    packed = gzip.compress(SOUND, compresslevel=0)
    report = repair(packed + packed[:10] + b"\xff" + packed[11:] + packed * 20)
    assert f"last {21 * len(packed) - 11:,} of its {22 * len(packed):,} bytes" in report


def test_the_moves_before_events_that_do_not_fit_are_kept(run):
    lines = lines_of(GOLDEN / "gardens.jsonl")
    lines[3]["events"] += [{"_type": "piece-taken", "seat": 1, "piece": "tree"}] * 5
    forge("a.jsonl", lines)
    assert "its events do not fit" in run("repair", "a.jsonl", "b.jsonl").out
    assert read_log("b.jsonl").records == read_log(GOLDEN / "gardens.jsonl").records[:2]
