"""The board and the question share a window."""

from math import ceil

import pytest
from rich.text import Text

from cli.terminal.playing.layout import Layout
from cli.terminal.playing.menu import Menu
from cli.terminal.playing.screens import last_sentences
from eventcore import Match
from eventcore.wording import speaking
from tests.logs import play_randomly


def rows(letter, count):
    return [Text(letter)] * count


def shown(height, board, notices=0, has_hint=False):
    """A letter for each row. The menu has eight entries, in at most four columns."""
    layout = Layout(
        board=rows("B", board) if isinstance(board, int) else board,
        story=lambda room: rows("s", room),
        is_story_read=False,
        notices=rows("n", notices),
        menu=lambda room: rows("m", ceil(8 / min(4, ceil(8 / max(room, 1))))),
        reminder=rows("r", 1),
        cut_mark=Text("."),
        has_hint=has_hint,
    )
    return "".join(line.plain for line in layout.lines(height))


@pytest.mark.parametrize(
    ("board", "notices", "rest"),
    [(10, 0, "ssssmmmmmmmmr"), (16, 0, "sssmmmm"), (19, 0, "ssmm"), (18, 3, "nnnmm")],
)
def test_everything_else_gives_way_to_the_board(board, notices, rest):
    assert shown(23, board, notices) == "B" * board + rest


def test_a_hint_leaves_the_top_of_the_board_where_it_was():
    assert shown(4, [Text(letter) for letter in "ABCDE"], 1, has_hint=True) == "ABn."


def test_a_board_is_cut_from_below_and_says_so():
    assert shown(23, 30, 1) == "B" * 19 + ".nmm"


@pytest.mark.parametrize(
    ("board", "screen"),
    [(16, "B" * 16 + "nnnnnmm"), (17, "B" * 17 + "nnnnn."), (20, "B" * 17 + "nnnnn.")],
)
def test_a_hint_is_whole_and_takes_the_menus_place_before_the_boards(board, screen):
    assert shown(23, board, 5, has_hint=True) == screen


@pytest.mark.parametrize(
    ("room", "told"),
    [
        (0, []),
        (1, ["Leo finds the well…"]),
        (2, ["Leo finds the well", "(blue)."]),
        (3, ["Ana waits.", "Leo finds the well", "(blue)."]),
        (4, ["Ana steps onto the", "maze. Ana waits.", "Leo finds the well", "(blue)."]),
    ],
)
def test_narration_starts_where_a_sentence_does(room, told):
    story = Text("Ana steps onto the maze. Ana waits.\nLeo finds the well (blue).")
    assert [line.plain.rstrip() for line in last_sentences(story, 19, room)] == told


def test_nothing_ever_scrolls():
    for height in range(4, 30):
        for board in range(0, 30, 3):
            for notices in (0, 2, 40):
                screen = shown(height, board, notices)
                assert len(screen) <= height
                assert "m" in screen


def test_a_spanish_menu_in_two_columns_keeps_the_costs_and_the_powers():
    gardens = Match.start("gardens", ["Ana", "Leo", "Eva"])
    wolf = Match.start("ed-and-wolf", ["Ana", "Leo"], seed="1")
    wolf.advance()
    while not any(str(move).startswith("buy") for move in wolf.legal):
        play_randomly(wolf, len(wolf.history.moves) + 1)
    with speaking("es"):
        pieces = Menu(gardens.game, gardens.state, gardens.legal).text(80, 2).plain
        objects = Menu(wolf.game, wolf.state, wolf.legal, ("buy",)).text(80, 5).plain
    assert "3 gotas" in pieces
    for power in ("muros y puertas", "setos y zarzas", "dos pasos extra", "permuta dos tablas"):
        assert power in objects


def test_a_menu_in_little_room_drops_the_words_chosen_and_then_runs_on():
    match = Match.start("gardens", ["Ana", "Leo"], chance="manual")
    for move in ("spin", "arrow cloud"):
        match.play(move)
    menu = Menu(match.game, match.state, match.legal, ("cloud",))
    assert menu.text(80, 4).plain.startswith(" 1 cloud nw ")
    assert menu.text(80, 2).plain.startswith(" 1 nw ")
    assert menu.text(20, 1).plain == " 1 nw   2 ne   3 se\n 4 sw"
