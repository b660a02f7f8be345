"""A game that several results files hold counts once."""

import json
from pathlib import Path

import pytest

HEAD = "Date,White,Black,Result\n"
FIRST, SECOND = "2025-01-01,Ana,Leo,1-0\n", "2025-01-08,Leo,Ana,1-0\n"
BYE = "2025-01-01,Eva,BYE,1-0\n"
GAME = '[Date "2025.01.01"][White "Ana"][Black "Leo"][WhiteElo "1500"][ECO "A00"] 1. {} 1-0\n'


@pytest.fixture
def ask(run):
    def ask(query, *texts, suffix="csv"):
        paths = [Path(f"week{n}.{suffix}") for n in range(1, len(texts) + 1)]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        found = run("sql", query, *map(str, paths), "--json")
        return [tuple(row.values()) for row in json.loads(found.out)], found.err

    return ask


@pytest.mark.parametrize(
    ("one", "other", "games"),
    [
        (FIRST, FIRST + SECOND, 2),
        (FIRST, FIRST + SECOND.replace("1-0", "2-0"), 2),
        (FIRST * 2, SECOND, 3),
        (FIRST * 3, FIRST * 2 + SECOND * 2, 5),
        (FIRST, FIRST.replace("1-0", "0-1"), 2),
        (",Ana,Leo,1-0\n", ",Ana,Leo,1-0\n,Ana,Eva,1-0\n", 3),
    ],
)
def test_a_dated_row_counts_as_often_as_any_one_file_has_it(ask, one, other, games):
    assert ask("SELECT count(*) FROM games", HEAD + one, HEAD + other)[0] == [(games,)]


def test_the_command_says_so_and_a_bye_counts_once(ask):
    query = "SELECT parse_filename(file), reason, detail, points FROM left_out ORDER BY file, line"
    rows, said = ask(query, HEAD + FIRST + BYE, HEAD + FIRST + BYE + SECOND)
    assert rows[:2] == [("week1.csv", "duplicate", "it is also in week2.csv", [])] * 2
    assert [(row[1], row[3]) for row in rows[2:]] == [("bye", [1])]
    assert "week1.csv: duplicates are left out; there are 2, on lines 2 and 3" in said


@pytest.mark.parametrize(
    ("azul", "catan"),
    [(SECOND, SECOND.replace(",1-0", ",0-1")), (SECOND, SECOND.replace("08", "15"))],
)
def test_sheets_that_differ_on_the_same_players_are_of_different_titles(ask, azul, catan):
    query = "SELECT (SELECT count(*) FROM games), count(*) FROM left_out WHERE reason = 'bye'"
    rows, said = ask(query, HEAD + FIRST + BYE + azul, HEAD + FIRST + BYE + catan)
    assert rows == [(4, 2)]
    assert "week1.csv: week2.csv has some of the same results (1)" in said


def test_two_players_own_records_share_the_games_between_them(ask):
    ana, leo = (f"2025-01-0{day},{name},Eva,1-0\n" for day, name in ((3, "Ana"), (4, "Leo")))
    files = HEAD + FIRST + ana * 3 + SECOND, HEAD + FIRST + leo * 3 + SECOND
    assert ask("SELECT count(*) FROM games", *files)[0] == [(8,)]


def test_games_in_pgn_differ_by_their_moves_and_keep_their_tags(ask):
    query = "SELECT games.extra ->> 'eco', seats.extra ->> 'elo' FROM games JOIN seats"
    files = GAME.format("e4 e5") + GAME.format("d4"), GAME.format("e4\ne5") + GAME.format("c4")
    rows, _said = ask(f"{query} USING (game_id) WHERE name = 'Ana'", *files, suffix="pgn")
    assert rows == [("A00", "1500")] * 3


def test_a_note_added_in_a_later_file_makes_no_new_game(ask):
    later = "Date,White,Black,Result,Opening\n" + (FIRST + SECOND).replace("\n", ",Italian\n")
    assert ask("SELECT count(*) FROM games", HEAD + FIRST, later)[0] == [(2,)]
