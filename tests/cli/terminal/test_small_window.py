"""What must stay readable in 80 columns."""

from cli.terminal.preferences import ascii_only
from cli.terminal.reviews import bar_for
from tests.cli.terminal.sitting import Sitting

LONG_NAME = "María de los Ángeles Fernández-Núñez 🌻"


def with_turns(path, players):
    sitting = Sitting.at(path / "game.jsonl", "gardens", players, chance="manual")
    while "spin" not in map(str, sitting.screen.view.sight.legal):
        sitting.press("1", "enter")
    for _turn in range(4):
        sitting.press("spin", "enter", "arrow drop", "enter")
        if "end" in map(str, sitting.screen.view.sight.legal):
            sitting.press("end", "enter")
    return sitting


def test_an_amendment_is_told_in_words_under_the_board(tmp_path):
    sitting = with_turns(tmp_path, ["Ana", "Leo"])
    n = next(move.n for move in sitting.history.moves if move.move == "arrow drop")
    shown = sitting.press(f"amend {n} arrow footprints red", "enter")
    assert "Move 2 is now 'stop the arrow on the red footprints'" in shown
    assert "1 spin" in shown
    assert "Esc close" in shown
    closed = sitting.press("escape")
    assert "is now" not in closed
    assert shown.splitlines()[:16] == closed.splitlines()[:16]


def test_a_long_name_gives_way_to_the_news(tmp_path):
    sitting = with_turns(tmp_path, [LONG_NAME, LONG_NAME + "2"])
    turns = [line.partition("▸")[2] for line in sitting.shown().splitlines() if "▸" in line]
    assert len(turns) > 2
    assert all("María" in turn and turn.endswith("drop") for turn in turns)


def test_the_shortest_bars_tell_chances_apart():
    for is_ascii in (False, True):
        token = ascii_only.set(is_ascii)
        bars = [bar_for(chance, 2) for chance in (0, 0.1, 0.25, 0.5, 0.68, 0.85, 1)]
        ascii_only.reset(token)
        assert len({*bars}) == len(bars)
        assert {*map(len, bars)} == {2}
        assert "".join(bars).isascii() == is_ascii
