"""The picture of Gardens is also its interface."""

import random
import re
from itertools import combinations, product
from math import dist
from xml.etree.ElementTree import fromstring

import msgspec
import pytest
from msgspec.structs import replace

from eventcore import Match, Result, load_game
from eventcore.games.gardens.present.picture import icons, track
from eventcore.games.gardens.rules.components import COLOURS
from eventcore.present import story
from eventcore.translation import language

NAMES = {1: "<b>Ana & Co", 2: "María de los Ángeles Fernández", 3: "W" * 40, 4: "庭" * 30}
STANDARD = msgspec.to_builtins(load_game("gardens", 2).components)
BIG = STANDARD | {
    "track": {"nw": COLOURS[:12], "ne": COLOURS[3:], "se": COLOURS[:6], "sw": COLOURS[:1]},
    "spinner": [*(f"{action} {c}" for action in ("sun", "footprints") for c in COLOURS), "cloud"],
    "clouds": 2,
    "drops": 1000,
}
GAMES = {
    "two": load_game("gardens", 2),
    "three": load_game("gardens", 3),
    "coop": load_game("gardens", 4, {"coop": True}),
    "big box": load_game("gardens", 4, {}, BIG),
    "only clouds": load_game("gardens", 2, {}, STANDARD | {"spinner": ["cloud"]}),
}
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def positions(game, seed):
    luck, state = random.Random(seed), game.start()
    yield state
    while not state.result:
        state = game.after(state, luck.choice(game.legal(state)))
        yield state


def targets(svg):
    return {node.get("data-moves") for node in fromstring(svg).iterfind(".//*[@data-moves]")}


@every_game
def test_every_legal_move_has_a_target_of_its_own(game):
    for state in positions(game, 1):
        marked = set().union(*map(targets, game.picture_panels(state, NAMES)))
        assert set(map(str, game.legal(state))) <= marked


def test_the_whole_picture_has_the_targets_of_both_panels():
    game = GAMES["three"]
    board, side = game.picture_panels(game.start(), NAMES)
    assert targets(game.picture(game.start(), NAMES)) == targets(board) | targets(side)


@pytest.mark.parametrize("game", [GAMES["coop"], GAMES["big box"]], ids=["standard", "big box"])
def test_figures_never_overlap(game):
    for first in (2, 10, 22 % len(game.spaces)):
        for spaces in product(range(first, first + 4), repeat=4):
            places = track.places(game.components, spaces, mover=1)
            for (here, radius), (there, other) in combinations(places.values(), 2):
                assert dist(here, there) >= radius + other, spaces


def test_the_arrow_points_at_its_result_until_the_next_spin():
    match = Match.start("gardens", ["Ana", "Ben"], chance="manual")
    for move in ["spin", "arrow sun blue", "end", "spin", "arrow cloud", "cloud nw"]:
        match.play(move)
    boards = [story.panels_at(match.history, n)[0] for n in range(7)]
    angles = [re.search(r'"M0-45[^>]*rotate\(([\d.]+)', board)[1] for board in boards]
    assert angles == ["0", "0", "157.5", "157.5", "0", "337.5", "337.5"]


def test_every_colour_has_a_shape_of_its_own():
    assert len({icons.MARKS[colour].get("d") for colour in COLOURS}) == len(COLOURS)


@pytest.mark.parametrize(
    ("winners", "said"), [((), "The game is over."), ((2,), "Ben wins."), ((1, 2), "Ben win.")]
)
def test_winners_are_crowned_in_the_banner_and_by_their_names(winners, said):
    game = GAMES["two"]
    over = replace(game.start(), result=Result("win" if winners else "nobody", winners))
    _board, side = game.picture_panels(over, {1: "Ana", 2: "Ben"})
    assert side.count(icons.CROWN.get("d")) == 2 * len(winners)
    assert said in fromstring(side).get("aria-label")


def test_a_screen_reader_hears_the_position():
    game = GAMES["coop"]
    board, side = (
        fromstring(each).get("aria-label") for each in game.picture_panels(game.start(), NAMES)
    )
    assert "<b>Ana & Co is on green, in the south-east garden." in board
    assert "The shared store has 4 seeds, 4 saplings, 4 trees and 4 drops." in side


FAULTS_ON_A_PHONE = """legal => {
  const faults = [];
  for (const text of document.querySelectorAll("text")) {
    const box = text.getBoundingClientRect();
    const card = text.parentNode.querySelector(":scope > rect") ?? text.ownerSVGElement;
    const room = card.getBoundingClientRect();
    if (text.getAttribute("font-size") * text.getScreenCTM().a < 12)
      faults.push(`small: ${text.textContent}`);
    if (box.left < room.left || box.right > room.right) faults.push(`cut: ${text.textContent}`);
  }
  for (const move of legal) {
    const works = [...document.querySelectorAll(`[data-moves="${move}"]`)].map(target => {
      const {x, y, width, height} = target.getBoundingClientRect();
      const hit = document.elementFromPoint(x + width / 2, y + height / 2);
      return Math.min(width, height) >= 44 && hit?.closest("[data-moves]") === target;
    });
    if (!works.length || works.includes(false)) faults.push(`hard to tap: ${move}`);
  }
  return faults;
}"""


@every_game
def test_on_a_phone_texts_are_legible_and_targets_take_a_finger(game, browser):
    samples = {(state.phase, *game.legal(state)): state for state in positions(game, 1)}
    # A spinner with 31 different segments needs five rows of cards.
    height = 900 if game is GAMES["big box"] else 500
    page = browser.new_page(viewport={"width": 360, "height": height})
    for state, tongue in product(samples.values(), ("en", "es")):
        before = language.set(tongue)
        panels = "".join(game.picture_panels(state, NAMES))
        language.reset(before)
        page.evaluate(
            "html => { document.body.style.margin = 0; document.body.innerHTML = html }", panels
        )
        assert page.evaluate(FAULTS_ON_A_PHONE, [*map(str, game.legal(state))]) == []
    page.close()
