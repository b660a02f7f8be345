"""The board for a browser: what can be tapped, and that everything fits and can be read."""

import random
from contextvars import copy_context
from functools import cache
from xml.etree.ElementTree import fromstring

import msgspec
import pytest

from eventcore import CHANCE, Match, load_game
from eventcore.games.ed_and_wolf.present.picture.art import drawings
from eventcore.games.ed_and_wolf.rules.components import OBJECTS
from eventcore.present import story
from eventcore.testing import given
from eventcore.translation import language

from .positions import BOX, GAME, at

NAMES = {1: "Ana", 2: "Ben"}
LONG_NAMES = {1: "María de los Ángeles <Wolfgang> & Co", 2: "WWWWWWWWWWWWWWWWWWWW狼狼狼狼"}
ROW = " ".join(BOX.tiles).replace("well", "well:EW")

OWN_BOX = {
    "crystals_per_colour": 99,
    "tiles": {
        name if name in ("well", "eds-room") else f"my-very-own-{name}": msgspec.to_builtins(face)
        for name, face in BOX.tiles.items()
    },
    "time_cards": {"brilliant": 3, "bertha": 3, "double": 12},
    "plants": {
        "WWWWWWWWWWWWWWWWWWWWWWWW": ["blue", "blue", "green", "keys", "clock", "lantern"],
        **{f"weed-{n}": ["blue"] for n in range(20)},
    },
}

MEASURE = """() => [...document.querySelectorAll("svg")].flatMap(svg => {
    const frame = svg.getBoundingClientRect(), faults = [];
    const boxes = selector => [...svg.querySelectorAll(selector)]
        .map(node => [node, node.getBoundingClientRect()]);
    const texts = boxes("text");
    for (const [node, box] of boxes("text, path, rect, circle"))
        if (box.left < frame.left || box.right > frame.right
            || box.top < frame.top || box.bottom > frame.bottom)
            faults.push(`cut off: ${node.outerHTML}`);
    for (const [node, a] of texts) {
        if (parseFloat(getComputedStyle(node).fontSize) * node.getScreenCTM().d < 10.99)
            faults.push(`small: ${node.textContent}`);
        for (const [other, b] of texts)
            if (other !== node && a.left < b.right && b.left < a.right
                && a.top + 2 < b.bottom && b.top + 2 < a.bottom)
                faults.push(`${node.textContent} over ${other.textContent}`);
    }
    for (const [node, box] of boxes("[data-moves]"))
        if (Math.min(box.width, box.height) < 33) faults.push(`hard to tap: ${node.dataset.moves}`);
    return faults;
})"""


@cache
def positions(game, games):
    """Those of random games, in which a kind of move is picked first so that rare ones come up."""
    rng, states = random.Random(0), []
    for _game in range(games):
        states.append(state := given(game).state)
        while not state.result:
            legal = game.legal(state)
            kind = rng.choice([*dict.fromkeys(map(type, legal))])
            for event in game.decide(state, rng.choice([m for m in legal if type(m) is kind])):
                state = game.evolve(state, event)
            states.append(state)
    return states


def each_phase(game, games):
    """Its last position, which has more on the table than its first."""
    return [*{state.phase(): state for state in positions(game, games)}.values()]


def in_language(spoken, draw, *arguments):
    context = copy_context()
    context.run(language.set, spoken)
    return context.run(draw, *arguments)


def targets(panel):
    return [node for node in fromstring(panel).iter() if "data-moves" in node.attrib]


def marked(panel):
    return {words for node in targets(panel) for words in node.get("data-moves").split("|")}


def test_every_legal_move_has_something_to_tap():
    kinds = set()
    choosing = [state for state in positions(GAME, 12) if GAME.to_move(state) != CHANCE]
    sorts = {(len(s.map.tiles) // 3, *{type(m): 0 for m in GAME.legal(s)}): s for s in choosing}
    for state in sorts.values():
        legal = GAME.legal(state)
        kinds |= {str(move).split()[0] for move in legal}
        beginnings = tuple(
            f"{w} " for panel in GAME.picture_panels(state, NAMES) for w in marked(panel)
        )
        assert [move for move in legal if not f"{move} ".startswith(beginnings)] == []
    common = "buy go explore place draw end save fly use swap stop reuse skip return surrender"
    assert kinds >= {*common.split()}


def test_staying_and_rescuing_have_something_to_tap():
    stuck = at("well:EW", stack="")
    assert stuck.legal == ["stay"]
    assert "stay" in marked(GAME.picture_panels(stuck.state, NAMES)[0])
    assert "rescue fern" in marked(GAME.picture_panels(at(task="rescue").state, NAMES)[1])


def test_a_step_is_marked_on_the_tile_that_it_leads_to():
    board = GAME.picture_panels(at("orchard well:EW maze").state, NAMES)[0]
    steps = {node.get("data-moves"): node.findtext("{*}title") for node in targets(board)}
    assert (steps["go west|fly orchard"], steps["go east|fly maze"]) == ("Orchard", "Maze")


def test_a_new_tile_waits_in_each_of_its_places_to_be_previewed():
    board = GAME.picture_panels(at("well:EW maze").after("explore", "tile brook").state, NAMES)[0]
    waiting = [node for node in targets(board) if "data-preview" in node.attrib]
    assert {node.get("data-moves"): node.findtext(".//{*}title") for node in waiting} == {
        "place north": "Brook",
        "place south": "Brook",
        "place west": "Brook",
    }


def tolls(state, events=()):
    board = fromstring(GAME.panels_after(state, NAMES, events)[0])
    return sorted(text for text in board.itertext() if text.startswith("−"))


def test_every_toll_is_shown_before_it_is_paid():
    assert tolls(at("orchard well:EW\n. hall@180").state) == ["−1", "−2"]
    assert tolls(at().state) == ["−1"]  # To explore behind the well's hedge.
    placing = at().after("explore", "tile orchard").state
    assert tolls(placing) == ["−1", "−1"]  # That hedge again, and the orchard's own in the west.
    events = GAME.decide(placing, GAME.moves_by_text["place south 270"])
    assert tolls(GAME.fold(placing, events), events) == ["−2"]


def test_what_spends_a_card_is_confirmed_first():
    panels = GAME.picture_panels(at("well:EW maze", ed={"hand": "bertha brilliant"}).state, NAMES)
    at_once = [t for p in panels for t in targets(p) if "data-confirm" not in t.attrib]
    assert {node.get("data-moves") for node in at_once} == {"draw", "explore", "fly well"}


def test_the_card_and_the_die_stay_until_the_next_card():
    match = Match.start("ed-and-wolf", [*NAMES.values()], chance="manual")
    opening = "plant fern, plant moss, plant iris, explore, tile brook, place north 180, draw"
    moves = f"{opening}, card double, end, go north, draw, card ditch, end, buy keys blue blue"
    for move in [
        *moves.split(", "),
        "go south",
        "draw",
        "card experiment-green",
        "end",
        "go south",
    ]:
        match.play(move)

    def shown(*moves):
        for move in moves:
            match.play(move)
        board = fromstring(story.panels_at(match.history, len(match.history.moves))[0])
        return " ".join(board.itertext()), len(board.findall(".//{*}circle[@r='3.2']"))

    assert "Successful experiment" in shown()[0]
    words, pips = shown("draw", "card thief-3", "die 5", "end", "go north")
    assert ("Thief" in words, pips) == (True, 5)
    words, pips = shown("draw", "card double")
    assert ("Double" in words, pips) == (True, 0)


def test_a_phone_has_room_for_all_but_the_rivals_panel():
    heights = set()
    for state in positions(GAME, 12)[::25]:
        panels = [*map(fromstring, GAME.picture_panels(state, NAMES))]
        assert [panel.get("data-seat") for panel in panels] == [None, None, "1", "2", None]
        heights.add(sum(int(p.get("viewBox").split()[3]) for p in panels if p is not panels[3]))
    assert max(heights) <= 660


@pytest.mark.parametrize("spoken", ["en", "es"])
def test_no_word_of_the_standard_box_is_cut(spoken):
    five_columns = " ".join(f"{name}\n" if n % 5 == 4 else name for n, name in enumerate(BOX.tiles))
    for state in [at(five_columns).state, *each_phase(GAME, 12)]:
        assert "…" not in in_language(spoken, GAME.picture, state, NAMES)


def test_only_the_movers_things_stand_for_moves():
    state = at(ed={"objects": "chalks"}, wolf={"objects": "matches"}).state
    _board, _plants, ed, wolf, _suitcase = GAME.picture_panels(state, NAMES)
    assert "use chalks" in marked(ed)
    assert marked(wolf) == set()


def test_a_screen_reader_hears_the_position():
    state = at("well:E maze:W", ed={"objects": "keys"}).state
    board, _plants, ed, *_rest = (
        fromstring(p).get("aria-label") for p in GAME.picture_panels(state, NAMES)
    )
    assert board == (
        "It is Ana's turn. Move one tile. Ana is at the well. Ben is at the maze. "
        "East: the maze (green). South: hedge."
    )
    assert ed == "Ana: playing now; 21 Time cards; 0 plants; a blue crystal and the keys"


def test_the_winner_is_named_and_marked():
    won = next(state for state in positions(GAME, 12) if state.result and state.result.winners)
    winning = ["wins the game!" in panel for panel in GAME.picture_panels(won, NAMES)]
    assert winning == [True, False, won.result.winners == (1,), won.result.winners == (2,), False]


def test_everything_in_the_box_has_a_drawing_of_its_own():
    assert {*BOX.plants} <= {*drawings("plants")}
    assert {*BOX.tiles} <= {*drawings("tiles")}
    for card in BOX.time_cards:
        board = GAME.picture_panels(at(task="reuse", ed={"discards": card}).state, NAMES)[0]
        assert f"reuse {card}" in marked(board)


def test_pictures_need_no_style_sheet_script_or_id():
    for state in each_phase(GAME, 12):
        for node in fromstring(GAME.picture(state, LONG_NAMES)).iter():
            assert not node.tag.endswith(("style", "script"))
            assert not {"style", "id", "class"} & {*node.attrib}


@pytest.mark.parametrize("spoken", ["en", "es"])
def test_on_a_phone_everything_fits_and_can_be_read_and_tapped(spoken, visit, tmp_path):
    own = load_game("ed-and-wolf", components=OWN_BOX)
    rich = {"objects": " ".join(OBJECTS), "used": "chalks", "plants": " ".join(BOX.plants)}
    extremes = [
        at(ROW, ed=rich | {"hand": "bertha brilliant"}).state,
        at(ROW.replace(" ", "\n"), step="end", ed={"crystals": "black blue green green"}).state,
        at("well:EW", stack="").state,
    ]
    shown = [(GAME, state) for state in [*each_phase(GAME, 12), *extremes]]
    shown += [(own, state) for state in each_phase(own, 1)]
    panels = [
        p for game, s in shown for p in in_language(spoken, game.picture_panels, s, LONG_NAMES)
    ]
    page = tmp_path / "panels.html"
    start = '<!doctype html><meta charset="utf-8"><body style="margin: 0; width: 360px">'
    page.write_text(start + "".join(panels), encoding="utf-8")
    assert visit(page, width=360).evaluate(MEASURE) == []


def test_the_map_stays_as_it_is_while_the_first_tile_is_previewed():
    def well(state, events=()):
        board = fromstring(GAME.panels_after(state, NAMES, events)[0])
        tile = next(node for node in board.iter() if node.findtext("{*}title") == "Well")
        return [node.get("transform") for node in tile.iter() if node.get("transform")][:2]

    state = at().after("explore", "tile brook").state
    for move in GAME.legal(state):
        events = GAME.decide(state, move)
        assert well(GAME.fold(state, events), events) == well(state) != []
