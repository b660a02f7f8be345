import random
from datetime import datetime
from pathlib import Path

import pytest

from analytics.results.readers.pgn import blocks, tokens
from analytics.results.readers.pgn.stretches import Stretches
from eventcore.errors import BadInput


def game(white="Ana", black="Leo", result="1-0", moves="1. e4 e5", tags=""):
    return (
        f'[Event "Open"]\n[White "{white}"]\n[Black "{black}"]\n[Result "{result}"]\n{tags}\n'
        f"{moves} {result}\n\n"
    )


TWO = game() + game("Leo", "Eva", "1/2-1/2")


@pytest.mark.parametrize(
    "saved",
    [
        TWO,
        "\ufeff" + TWO.replace("\n", "\r\n"),
        TWO.replace("\n\n", "\n"),
        TWO.replace("\n", " "),
        'Games of the club\n% [White "Nobody"]\n' + TWO,
        TWO.replace("e4", 'e4 {[%clk 0:03] 0-1\n[Note "x"]\n} (1. d4 (1. c4 *) 0-1) ; { 0-1\n'),
        TWO.replace("e5 1-0", "e5 2. 0-0 0-0-0"),
        TWO.replace('[Result "1-0"]', ""),
        TWO.replace("\n", "\r"),
        TWO.replace("e4", 'e4 { see also:\n[Event "Other"]\n[White "X"]\n}'),
        TWO.replace("e5 1-0", "e5 ; not 0-1"),
        TWO.replace("[Black", '{aside}\n[Site "broken\n[Black'),
        TWO.encode("utf-16"),
        TWO.replace("[Black", '[Site "C:\\games\\"]\n[Note "' + "\\" * 99 + "\n[Black"),
        TWO.replace("1. e4 e5 1-0", ""),
    ],
)
def test_the_same_games_however_they_are_written(reading, saved):
    found = reading(saved, name="a.pgn")
    assert (found.games, found.reasons) == ([("Ana Leo", "win", (1,)), ("Leo Eva", "draw", ())], [])


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_tags(reading, encoding):
    tags = (
        '[Date "2024.02.??"][Round "3.12"][Variant "Atomic"][Site "https://lichess.org/abcd1234"]'
    )
    saved = game("Begoña", r"Leo \"the [b]old\"", tags=tags)
    (play,) = reading(saved.encode(encoding), name="a.pgn").plays
    assert play.outcome.players == ("Begoña", 'Leo "the [b]old"')
    assert (play.date, play.outcome.round, play.game) == (datetime(2024, 2, 1), 3, "Atomic")
    assert (play.event, play.id) == ("Open", "https://lichess.org/abcd1234")


def test_what_was_not_played_is_left_out(reading):
    saved = (
        game(result="*")
        + game(black="BYE", moves="")
        + game(result="-/+", moves="")
        + game(black="ana")
        + game("?", "?")
        + game().replace("e5 1-0", "e5 0-1")
        + game(black="NN")
    )
    found = reading(saved, name="a.pgn")
    reasons = ["unfinished", "bye", "no-show", "same player", "no players", "two results"]
    assert found.reasons == reasons
    assert found.due == [
        ("Ana", 1, "bye"),
        ("Ana", 0, "lost by forfeit"),
        ("Leo", 1, "won by forfeit"),
    ]
    assert [play.outcome.players for play in found.plays] == [("Ana", "")]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (game(moves="1. e4 {oops") + game(moves="1. e4 {fine}"), "line 6: a comment"),
        (game().replace('"Leo"]', '"Leo'), "line 3: the tag"),
        (game(result="won"), "line 1: the result 'won'"),
        ("1. e4 e5", "no game"),
    ],
)
def test_a_broken_file_says_where(reading, saved, message):
    with pytest.raises(BadInput, match=message):
        reading(saved, name="a.pgn")


def test_a_game_abandoned_before_any_move_was_not_played(reading):
    tags = '[Termination "Abandoned"]\n'
    found = reading(game(moves="", tags=tags) + game(tags=tags), name="a.pgn")
    assert (found.reasons, found.games) == (["no-show"], [("Ana Leo", "win", (1,))])


def test_names_as_windows_saves_them(reading):
    saved = game("Šaric", "O\u2019Kelly").encode("cp1252")
    assert reading(saved, name="a.pgn").games == [("Šaric O\u2019Kelly", "win", (1,))]


def test_a_variant_has_one_title(reading):
    variants = ("Chess960", "Chess 960", "fischerandom", "Standard")
    saved = "".join(game(tags=f'[Variant "{variant}"]') for variant in variants)
    assert [play.game for play in reading(saved, name="a.pgn").plays] == ["Chess960"] * 3 + [None]


def test_other_tags_are_kept(reading):
    tags = '[ECO "B12"][Opening "Caro \\"K\\""][BlackElo "1900"][WhiteElo "?"][Round "3.12"]'
    found = reading(game() + game(tags=tags) + game(result="*"), name="a.pgn")
    assert [(play.extra, play.seat_extras) for play in found.plays] == [
        ({}, ()),
        ({"eco": "B12", "opening": 'Caro "K"', "round": "3.12"}, ({}, {"elo": "1900"})),
    ]
    assert found.left_out[0].event == "Open"


MOVES = [
    "",
    "1. e4 e5",
    "1. e4 {\n[%clk 0:01] 0-1} e5 2. 0-0",
    '1. e4 {\n[Event "Quoted"]\n[White "X"]\n} (1. d4 1-0)',
    "1. d4 ; a { in a remark\n",
]
WINNERS = {"1-0": (1,), "0-1": (2,), "1/2-1/2": (), "*": None}


@pytest.mark.parametrize("size", [7, 61, 400, 1 << 20])
def test_games_are_the_same_wherever_a_block_ends(reading, monkeypatch, size):
    monkeypatch.setattr(blocks, "BLOCK_CHARS", size)
    dice, saved, expected = random.Random(size), "", []
    for number in range(25):
        names, result = dice.sample(["Ana", "Leo", "Eva"], 2), dice.choice([*WINNERS])
        if result != "*":
            line = saved.count("\n") + 1
            expected.append((line, tuple(names), WINNERS[result], {"board": str(number)}))
        saved += game(*names, result, dice.choice(MOVES), f'[Board "{number}"]\n')
    found = reading(saved, name="a.pgn")
    assert [
        (p.line, p.outcome.players, p.outcome.winners, p.extra) for p in found.plays
    ] == expected
    assert found.reasons == ["unfinished"] * (25 - len(expected))


def test_a_score_follows_the_order_of_the_tags_and_a_chess_result_is_whites(run):
    game = '[Event "?"]\n[Black "Ana"]\n[BlackElo "9"]\n[White "Leo"]\n[Result "{}"]\n1. F5 D6\n\n'
    Path("a.pgn").write_text(game.format("34-30") + game.format("1-0"))
    asked = "SELECT name, seat, extra ->> 'elo' FROM seats WHERE won ORDER BY game_id"
    assert run("sql", asked, "a.pgn", "--csv").out.splitlines()[1:] == ["Ana,1,9", "Leo,1,"]


def test_the_quick_cut_finds_the_tokens_that_a_whole_scan_does():
    tags = [
        '[White "Ana"]',
        '[White "Zoë"]',
        '[Site "a {b; 1-0"]',
        f'[Event "{"x" * 50}"]',
        "[Oops x",
    ]
    words = ["e4", "O-O", "0-0", "e2-e4", "(d4)", "21-0", "1-0", "*", "é"]
    words += ["{1-0}", "{a\n[b]}", ";x", "%y", "[z]"]
    endings = ["1-0", "0-1", "1/2-1/2", "*", "", "1-0 ", "11-0", "1-0)"]
    luck, plain = random.Random(1), 0
    for _text in range(150):
        lines = []
        for _game in range(luck.randrange(8)):
            moves = luck.choices(words, [40, 10, *[1] * (len(words) - 2)], k=luck.randrange(5))
            movetext = luck.choice(" \n").join(["1.", *moves, luck.choice(endings)])
            lines += [*luck.choices(tags, k=3), movetext]
        data = "".join(line + "\n" * luck.randint(1, 2) for line in lines).encode()
        plain += len(Stretches(data).plain_movetexts()[0])
        (quick, starts), (whole, offsets) = tokens.cut(data, Stretches(data)), tokens._scan(data)
        assert starts.tolist() == offsets[:-1].tolist(), data
        assert [*map(quick.at, range(len(quick)))] == [*map(whole.at, range(len(whole)))], data
    assert plain > 50
