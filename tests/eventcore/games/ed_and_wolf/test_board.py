import re

import pytest
from msgspec.structs import replace

from eventcore import Match
from eventcore.games.ed_and_wolf.present.vocabulary import caption
from eventcore.present.canvas import in_ascii
from eventcore.rules.notation import parse_move
from eventcore.wording import speaking
from tests.eventcore.games.ed_and_wolf.positions import BOX, GAME, at

NAMES = {1: "Ana", 2: "Leo"}


def board(state, names=NAMES):
    return GAME.draw(state, names).plain


def test_steps_are_marked_where_they_lead_and_a_wall_has_none():
    drawn = board(at("well:W sundial:E\n. maze", stack="").state)
    assert "←go west" in drawn
    assert "wall" in drawn
    assert "go south" not in drawn


def test_the_ghost_opens_a_wall():
    drawn = board(at("well:W sundial:E\n. maze", stack="", ed={"objects": "bertha"}).state)
    assert "wall ↓ go south" in drawn


@pytest.mark.parametrize("task", ["hazard", "surrender"])
def test_the_board_names_the_card_that_is_being_answered(task):
    state = at(ed={"objects": "keys", "crystals": "blue"}, step="end").state
    assert "to answer" not in board(state)
    assert "The card to answer: Mess" in board(replace(state, task=task, card="mess"))


def test_a_plant_says_what_is_lacking():
    drawn = board(at(ed={"crystals": "green"}, display="moss fern sunflower").state)
    assert re.search(
        r"Save moss: Ana lacks 1 black, magnifier; has 1 green", " ".join(drawn.split())
    )


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_legal_step_has_its_arrow_and_the_words_play_it(language):
    match = Match.start("ed-and-wolf", ["Ana=bot:random", "Leo=bot:random"], seed="4")
    match.advance()
    states = [match.history.state_at(n) for n in range(len(match.history.moves))]
    walks = [state for state in states if state.phase() == "walk" and not state.stack]
    walks += [state for state in states if state.phase() == "walk" and state.stack][::3]
    assert len(walks) > 5
    with speaking(language):
        for state in walks:
            legal, drawn = GAME.legal(state), board(state)
            marks = re.findall(r"(?:↑ |↓ |←)(\w+(?: \w+)?)|((?:go |ir )?\w+)→", drawn)
            shown = {str(parse_move(GAME, legal, before or after)) for before, after in marks}
            assert shown == {t for t in map(str, legal) if t.startswith(("go", "explore"))}, drawn


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_map_in_one_long_row_is_drawn_in_strips_with_every_tile(language):
    state = at(" ".join(f"{tile}:EW" if tile == "well" else tile for tile in BOX.tiles)).state
    with speaking(language):
        drawn = GAME.draw(state, NAMES)
        assert all(caption(tile)[:8] in drawn.plain for tile in BOX.tiles)
    assert max(line.cell_len for line in drawn.split()) <= 80


def test_in_ascii_the_columns_stay_and_only_a_name_is_lost():
    drawn = GAME.draw(at("well:W maze:E").state, {1: "漢字", 2: "Léo"})
    plain = in_ascii(drawn, GAME.ascii_glyphs)
    assert [each.cell_len for each in plain.split()] == [each.cell_len for each in drawn.split()]
    assert plain.plain.count("?") == 4 * drawn.plain.count("漢字")
