from xml.etree.ElementTree import fromstring

import pytest

from eventcore.present import cards, svg
from eventcore.present.canvas import in_ascii, stack
from eventcore.present.cards import Face, standard

FACES = [standard("10h"), standard("qs"), None, Face("Guard"), Face("3", "G", "green")]


def corners(group):
    return [[*map(float, card.get("transform")[10:-1].split())] for card in group]


def test_a_hand_wraps_and_marks_what_is_playable_without_colour():
    lines = stack(cards.hand_text(FACES, 16, playable=[FACES[1], FACES[4]]))
    assert lines.plain.splitlines() == [
        "[10♥] [Q♠] [░░]",
        "      ^^^^",
        "[Guard] [3 G]",
        "        ^^^^^",
    ]
    assert in_ascii(lines, {}).plain.startswith("[10h] [Qs] [##]")


def test_a_pile_shows_its_count():
    piles = [cards.pile_text(9), cards.pile_text(2, FACES[1]), cards.pile_text(0)]
    assert [pile.plain for pile in piles] == ["[░░] ×9", "[Q♠] ×2", "[  ] ×0"]
    assert "".join(cards.pile(0, 0, 9, FACES[1]).itertext()) == "Q♠9"
    assert not "".join(cards.pile(0, 0, 0).itertext())


@pytest.mark.parametrize("count", [0, 1, 7, 8, 13, 27])
def test_any_hand_fits_a_phone_with_room_to_tap_each_card(count):
    hand = cards.hand(0, 0, [Face("A")] * count, moves=range(count))
    assert [card.get("data-moves") for card in hand] == [*map(str, range(count))]
    for n, (x, y) in enumerate(places := corners(hand)):
        assert 0 <= x <= 360 - cards.WIDTH
        assert y + cards.HEIGHT <= cards.hand_height(count)
        assert all(max(abs(x - left), abs(y - top)) >= 44 for left, top in places[:n])


def test_a_fan_overlaps_only_as_much_as_it_must():
    assert corners(cards.fan(0, 0, [None] * 5, 88)) == [[x, 0] for x in (0, 10, 20, 30, 40)]
    assert corners(cards.fan(0, 0, [None] * 2, 300))[1] == [cards.WIDTH + cards.GAP, 0]


def test_a_cards_words_stay_text():
    picture = svg.document(48, 64, "", cards.card(0, 0, Face("<b>")))
    assert "".join(fromstring(picture).itertext()) == "<b>"


def test_an_unknown_colour_is_refused():
    with pytest.raises(ValueError, match="not 'teal'"):
        Face("1", colour="teal")
