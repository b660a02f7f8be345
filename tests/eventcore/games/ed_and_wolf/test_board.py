import re

import pytest
from msgspec.structs import replace

from eventcore import Match
from eventcore.games.ed_and_wolf.present.move_words import caption
from eventcore.present import story
from eventcore.present.canvas import in_ascii
from eventcore.translation import speaking
from tests.eventcore.games.ed_and_wolf.positions import BOX, GAME, at

NAMES = {1: "Ana", 2: "Leo"}
ROW = " ".join(["well:E", *sorted({*BOX.tiles} - {"well", "eds-room"}), "eds-room:W"])


def board(state, move=None, width=80, height=16, names=NAMES):
    return GAME.draw_within(state, names, width, height, move and GAME.moves_by_text[move]).plain


def part(drawn, left, right=None):
    return [line[left:right].rstrip() for line in drawn.splitlines()]


def words(drawn):
    return " ".join(" ".join(part(drawn, 42)).split())


def test_a_name_is_cut_only_after_the_words_beside_it():
    with speaking("es"):
        drawn = board(at("well:W sundial:E").state, names={1: "Ana", 2: "Margarita"})
    assert re.search(r"Margarita \d+ cartas, sin plantas", drawn)


def test_tiles_are_of_one_size_and_each_has_its_own_edges():
    drawn = board(at("well:W sundial:E\n. kitchen", stack="").state)
    assert part(drawn, 5, 41)[:10] == [
        "╭┄┄┄┄┄┄┄┄┄┄┄┄┄╮╭┄┄┄┄┄┄┄┄┄┄┄┄┄╮",
        "┊    well     ┊┊   sundial   ┊",
        "┊     Leo     ┊┊    ▶Ana     ┊",
        "┊    +blue    ┊┊   +yellow   ┊",
        "╰♣♣♣♣♣♣♣♣♣♣♣♣♣╯╰█████████████╯",
        "               ╔┄┄┄┄┄┄┄┄┄┄┄┄┄╗",
        "               █   kitchen   ║",
        "               █             ║",
        "               █    +blue    ║",
        "               ╚┄┄┄┄┄┄┄┄┄┄┄┄┄╝",
    ]


def test_small_tiles_share_a_side_which_shows_both_edges():
    drawn = board(at("well:E maze thicket brook orchard:W\nhall@180 cellar", stack="").state)
    assert part(drawn, 0, 41)[:7] == [
        "┼┄┄┄┄┄┄┄┼┄┄┄┄┄┄┄┼┄┄┄┄┄┄┄┼┄┄┄┄┄┄┄┼┄┄┄┄┄┄┄┼",
        "┊ well  ┊ maze  ♣thicket█ brook ┊orchard♣",
        "┊+blu ▶A┊+green 2+black × +blue ┊+grn L ♣",
        "┼═══♣♣♣♣┼♣♣♣♣♣♣♣┼┄┄┄┄┄┄┄┼×××××××┼┄┄┄┄┄┄┄┼",
        "┊ hall  ║cellar ║",
        "┊+yellow║+black ║",
        "┼┄┄┄┄┄┄┄┼┄┄┄┄┄┄┄┼",
    ]
    assert "2 two of them" in drawn


def test_a_plant_shows_what_it_needs_and_what_is_held():
    state = at(ed={"crystals": "green yellow", "objects": "magnifier"}).state
    rows = [row for row in part(board(state), 42) if re.match(" (Crystals|fern|moss|sunf)", row)]
    assert rows == [
        " Crystals   blk blu grn yel",
        " fern        ○   ○  ●○",
        " moss        ○       ●     ● magnifier",
        " sunflower       ○   ●  ●○",
    ]


def test_a_tile_is_shown_as_it_would_lie_with_its_toll():
    state = at().after("explore", "tile maze").state
    drawn = board(state, "place south 270")
    assert [line.strip() for line in part(drawn, 0, 41)[8:15]] == [
        "┊ ↓ toll 2  ┊",
        "╰♣♣♣♣♣♣♣♣♣♣♣╯",
        "╭♣♣♣♣♣♣♣♣♣♣♣╮",
        "┊   maze    ♣",
        "┊   ▶Ana    ♣",
        "┊  +green   ♣",
        "╰┄┄┄┄┄┄┄┄┄┄┄╯",
    ]
    assert "▶Ana 21 Time cards -2," in drawn
    assert "Ana · 1 0→1 ·" in words(drawn)


@pytest.mark.parametrize(
    ("move", "marks", "cost"),
    [
        (
            "buy keys black green",
            ["+keys", "-keys,", "Ana 1→0 · 2→1 ·"],
            "1 black, 1 green and your",
        ),
        ("save moss", ["-magnifier", "+moss", "plants +1", "1→0"], "1 black, 1 green, magnifier"),
        ("save fern without blue", ["-brilliant card", "2→0"], "1 black, 2 green, brilliant card"),
    ],
)
def test_what_a_move_would_pay_is_marked_and_described(move, marks, cost):
    state = at(
        ed={"crystals": "black green green", "objects": "magnifier", "hand": "brilliant"}
    ).state
    marked, unmarked = words(board(state, move)), words(board(state))
    assert [mark for mark in marks if mark in marked and mark not in unmarked] == marks
    assert f"pay {cost}" in GAME.describe(state, GAME.moves_by_text[move])


@pytest.mark.parametrize("task", ["hazard", "surrender"])
def test_the_board_names_the_card_that_is_being_answered(task):
    state = at(ed={"objects": "keys", "crystals": "blue"}, step="end").state
    assert "Card:" not in board(state)
    assert "Card: Mess" in board(replace(state, task=task, card="mess"))


def test_a_map_too_large_follows_the_move_and_says_what_it_leaves_out():
    state = at(ROW, ed={"hand": "bertha"}, stack="").state
    assert re.search(r"(?s)well.*▶A.*More tiles: → 7 L", board(state, height=12))
    assert re.search(r"(?s)Ed's R.*▶A.*More tiles: ← 7", board(state, "fly eds-room", height=12))


@pytest.mark.parametrize("language", ["en", "es"])
def test_with_any_height_even_one_long_row_is_drawn_whole(language):
    with speaking(language):
        drawn = GAME.draw(at(ROW).state, NAMES)
        assert all(caption(tile)[:4] in drawn.plain for tile in BOX.tiles)
    assert max(line.cell_len for line in drawn.split()) <= 80


@pytest.mark.parametrize(("language", "seed"), [("en", "4"), ("es", "5")])
def test_every_move_of_a_game_fits_the_room_with_the_mover_and_the_plants(language, seed):
    match = Match.start("ed-and-wolf", ["Ana=bot:random", "Leo=bot:random"], seed=seed)
    match.advance()
    history, rooms = match.history, [(80, 16), (80, 16), (120, 30), (80, 30), (50, 22)]
    with speaking(language):
        for n, record in enumerate(history.moves):
            (width, height), state = rooms[n % len(rooms)], history.state_at(n)
            drawn = board(state, record.move, width, height)
            assert drawn.count("\n") == board(state, None, width, height).count("\n") < height
            assert max(map(len, drawn.split("\n"))) <= width
            assert drawn.count("▶") == 2, drawn
            assert all(GAME.local_words()[plant] in drawn for plant in state.display), drawn


def test_in_ascii_the_columns_stay_and_only_a_name_is_lost():
    drawn = GAME.draw(at("well:W maze:E").state, {1: "漢字", 2: "Léo"})
    plain = in_ascii(drawn, GAME.ascii_glyphs)
    assert [each.cell_len for each in plain.split()] == [each.cell_len for each in drawn.split()]
    assert plain.plain.count("?") == drawn.plain.count("?") + 4 * drawn.plain.count("漢字")
    assert re.search(r": *\+blue 2 *: *\+green >1 *%", plain.plain)


def test_a_turn_is_summed_up_in_a_few_words():
    match = Match.start("ed-and-wolf", ["Ana", "Leo"], chance="manual")
    moves = (
        "plant fern, plant moss, plant iris, explore, tile maze, place south 0, draw, card ditch"
    )
    for move in [*moves.split(", "), "end", "go south"]:
        match.play(move)
    assert [(turn.who, turn.summary) for turn in story.last_turns(match.history, 9)] == [
        ("Ana", "found the maze, toll 1, drew Ditch"),
        ("Leo", "toll 1, went to the maze"),
    ]
