"""The board and the question share a window."""

from math import ceil

import pytest
from rich.text import Text

from cli.terminal.playing.layout import Layout
from cli.terminal.playing.menu import Menu
from eventcore import Match


def rows(letter, count):
    return [Text(letter)] * count


def shown(height, board, notices=0):
    """A letter for each row. The menu has eight entries, in at most four columns."""
    layout = Layout(
        board=rows("B", board),
        story=rows("s", 30),
        is_story_read=False,
        notices=rows("n", notices),
        menu=lambda room: rows("m", ceil(8 / min(4, ceil(8 / max(room, 1))))),
        reminder=rows("r", 1),
        cut_mark=Text("."),
    )
    return "".join(line.plain for line in layout.lines(height))


@pytest.mark.parametrize(
    ("board", "notices", "rest"),
    [(10, 0, "ssssmmmmmmmmr"), (16, 0, "sssmmmm"), (19, 0, "ssmm"), (18, 3, "nnnmm")],
)
def test_everything_else_gives_way_to_the_board(board, notices, rest):
    assert shown(23, board, notices) == "B" * board + rest


def test_a_board_is_cut_from_below_and_says_so():
    assert shown(23, 30, 1) == "B" * 19 + ".nmm"


def test_nothing_ever_scrolls():
    for height in range(4, 30):
        for board in range(0, 30, 3):
            for notices in (0, 2, 40):
                screen = shown(height, board, notices)
                assert len(screen) <= height
                assert "m" in screen


def test_a_menu_in_little_room_drops_the_words_chosen_and_then_runs_on():
    match = Match.start("gardens", ["Ana", "Leo"], chance="manual")
    for move in ("spin", "arrow cloud"):
        match.play(move)
    menu = Menu(match.game, match.state, match.legal, ("cloud",))
    assert menu.text(80, 4).plain.startswith(" 1 cloud nw ")
    assert menu.text(80, 2).plain.startswith(" 1 nw ")
    assert menu.text(20, 1).plain == " 1 nw   2 ne   3 se\n 4 sw"
