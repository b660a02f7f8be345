from xml.etree.ElementTree import fromstring

import pytest
from hearts.rules import DECK, DealScored, Led, Passed, Played, PutAside, Table, TrickTaken

from eventcore import SPECTATOR, Refusal, Result, load_game
from eventcore.present.cards import ShownTo
from eventcore.testing import check_game, given

GAME = load_game("hearts", 4)
NAMES = {1: "Ana", 2: "Leo", 3: "Sam", 4: "Zoe"}
A_SUIT_EACH = [f"deal {DECK[13 * seat + rank]}" for rank in range(13) for seat in range(4)]
THREE_EACH = [f"pass {rank}{suit}" for suit in "cdsh" for rank in "234"]


def position(*hands, trick="", is_first=False, **fields):
    """A deal in play, with seat 1 to move."""
    hands = tuple(tuple(hand.split()) for hand in (*hands, "", "", "")[:4])
    last = () if is_first else ("2c", "3c", "4c", "5c")
    fields |= {"hands": hands, "trick": tuple(trick.split()), "last_trick": last}
    return Table("left", deck=0, seat=1, **fields)


def play(table, card, game=GAME):
    return game.decide(table, game.moves_by_text[f"play {card}"])


def test_what_the_engine_expects_of_every_game():
    check_game(load_game("hearts", 4, {"one_deal": True}), seeds=range(1))


@pytest.mark.parametrize(("direction", "to"), [("left", 2), ("across", 3), ("right", 4)])
def test_the_cards_change_hands_when_all_have_chosen(direction, to):
    table = given(load_game("hearts", 4, {"first_pass": direction}), *A_SUIT_EACH)
    table.when("4: pass 4h").then(PutAside(4, "4h")).after(*THREE_EACH[:-2])
    assert table.side(1).aside[3] == (None, None)
    table.when("4: pass 3h").then(
        PutAside(4, "3h"),
        *(
            Passed(seat, (seat + to - 2) % 4 + 1, (f"2{suit}", f"3{suit}", f"4{suit}"))
            for seat, suit in enumerate("cdsh", 1)
        ),
        Led(to),
    )
    assert table.side(1).hands[to - 1] == ("2c", "3c", "4c", *[None] * 10)
    assert table.side(SPECTATOR).hands == ((None,) * 13,) * 4


def test_nobody_plays_before_the_pass_or_passes_another_seats_card():
    table = given(GAME, *A_SUIT_EACH)
    table.when("play 2c").then_refused("cannot-play")
    table.when("pass 2h").then_refused("no-such-card")


def test_without_a_pass_the_two_of_clubs_leads_at_once():
    table = given(load_game("hearts", 4, {"first_pass": "none"}), *A_SUIT_EACH)
    table.when("play 2c").then(Played(1, "2c"))


@pytest.mark.parametrize(
    ("table", "allowed", "refused", "reason"),
    [
        (position("2c 3c", is_first=True), "2c", "3c", "the two of clubs opens"),
        (position("3c 4d 9d", trick="2d"), "4d 9d", "3c", "you must follow suit"),
        (position("4d qs 2h", trick="2c", is_first=True), "4d", "qs", "no points go on the first"),
        (position("qs 2h", trick="2c", is_first=True), "qs 2h", "3h", "not in your hand"),
        (position("4d qs 2h", trick="9c"), "4d qs 2h", "3h", "not in your hand"),
        (position("qs 2h"), "qs", "2h", "hearts are not broken yet"),
        (position("qs 2h", is_broken=True), "qs 2h", "3h", "not in your hand"),
        (position("2h 4h"), "2h 4h", "3h", "not in your hand"),
    ],
)
def test_which_cards_may_be_played(table, allowed, refused, reason):
    assert [move.card for move in GAME.legal(table)] == allowed.split()
    with pytest.raises(Refusal, match=reason):
        play(table, refused)


@pytest.mark.parametrize(("card", "breaks"), [("2h", True), ("qs", True), ("ks", False)])
def test_a_heart_or_the_queen_breaks_hearts(card, breaks):
    table = position(f"{card} 3d", trick="9c")
    assert GAME.fold(table, play(table, card)).is_broken == breaks


def test_the_highest_of_the_suit_led_takes_the_points_and_leads():
    table = position("9d 3c", trick="2d 10d qs")
    assert play(table, "9d") == [Played(1, "9d"), TrickTaken(3, 13)]
    assert GAME.waiting(GAME.fold(table, play(table, "9d"))) == [3]


@pytest.mark.parametrize(
    ("taken", "points"), [((21, 0, 1, 0), (25, 0, 1, 0)), ((22, 0, 0, 0), (0, 26, 26, 26))]
)
def test_only_all_the_points_shoot_the_moon(taken, points):
    table = position("ah", trick="2h 3h 4h", taken=taken)
    assert play(table, "ah")[-1] == DealScored(points)
    assert GAME.fold(table, play(table, "ah")) == Table("right", points)


def test_the_pass_goes_left_right_across_and_not_at_all():
    tables = [GAME.fold(GAME.start(), [DealScored((26, 0, 0, 0))] * n) for n in range(5)]
    assert [table.direction for table in tables] == ["left", "right", "across", "none", "left"]


@pytest.mark.parametrize(
    ("score", "one_deal", "is_over"), [(94, False, False), (95, False, True), (0, True, True)]
)
def test_the_lowest_wins_at_100_or_after_one_deal(score, one_deal, is_over):
    table = position("ah", trick="2h 3h 4h", taken=(1, 21, 0, 0), scores=(score, 0, 1, 2))
    last = play(table, "ah", load_game("hearts", 4, {"one_deal": one_deal}))[-1]
    assert (last == Result("win", (3,), (score + 5, 21, 1, 2))) == is_over


def test_a_seat_sees_and_can_tap_only_its_own_cards():
    side = given(GAME, *A_SUIT_EACH).side(2)
    board, picture = GAME.draw(side, NAMES).plain, GAME.picture(side, NAMES)
    assert (board.count("♦"), board.count("♣")) == (13, 0)
    assert picture.count("data-moves") == 13
    assert 'data-moves="pass 10d"' in picture
    marked = GAME.draw_within(side, NAMES, 80, 16, GAME.moves_by_text["pass 10d"]).plain
    assert marked == board.replace("[10♦]", ">10♦<") != board


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("pass qs", "gets rid of 13 points"),
        ("pass 2d", "leaves you no diamonds"),
        ("pass 3c", "leaves you 1 club"),
        ("play kc", "leads high, and may take the trick"),
        ("play 3c", "leads low"),
    ],
)
def test_a_move_is_described_by_what_sets_it_apart(move, words):
    assert GAME.describe(position("3c kc 2d qs"), GAME.moves_by_text[move]) == words


@pytest.mark.parametrize("seat", NAMES)
def test_the_viewer_sits_at_the_bottom_even_after_their_last_card(seat):
    picture = fromstring(GAME.picture(position(), ShownTo(NAMES, seat)))
    heights = {node.text: float(node.get("y")) for node in picture.iterfind(".//{*}text")}
    assert max(NAMES.values(), key=heights.get) == NAMES[seat]


def test_a_deals_points_are_not_taken_for_part_of_a_name():
    told = GAME.narrate(DealScored((18, 4, 4, 0)), NAMES | {3: "Bot 3"})
    assert told.endswith("18 points for Ana, 4 for Leo, 4 for Bot 3 and 0 for Zoe.")
