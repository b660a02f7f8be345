import pytest

from eventcore import Match
from eventcore.present import story
from eventcore.translation import speaking

NAMES = ["Ana", "Leo", "Eva", "Bartholomew the Very Great Gardener"]


def after(moves):
    match = Match.start("gardens", NAMES[:2], chance="manual")
    for move in moves.split(", "):
        match.play(move)
    return match


def board(match, move=None, width=80, height=16):
    chosen = move and match.game.moves_by_text[move]
    return match.game.draw_within(match.state, match.history.names, width, height, chosen).plain


@pytest.mark.parametrize(("players", "coop"), [(2, False), (3, False), (4, False), (4, True)])
def test_every_move_fits_the_smallest_screen_in_the_longer_language(players, coop):
    seats = [f"{name}=bot:random" for name in NAMES[:players]]
    match = Match.start("gardens", seats, seed="1", options={"coop": coop})
    match.advance()
    game, history = match.game, match.history
    with speaking("es"):
        for n, record in enumerate(history.moves[:80]):
            move = game.moves_by_text[record.move]
            lines = game.draw_within(history.state_at(n), history.names, 80, 16, move).split()
            assert len(lines) <= 16
            assert max(line.cell_len for line in lines) <= 80


def test_more_room_is_used():
    lines = board(after("spin"), width=110, height=30).splitlines()
    assert (max(map(len, lines)), len(lines)) == (110, 28)


def test_a_move_is_marked_in_the_garden_and_in_the_store():
    match = after("spin, arrow sun purple, end, spin, arrow cloud")
    assert "+" not in board(match)
    assert "south-east ──────+(☁ )" in board(match, "cloud se")
    assert board(match, "cloud se").count("1 drop +1") == 2
    match = after("spin, arrow sun purple, end, spin, arrow sun purple")
    assert "+•" in board(match, "sow")
    assert "1 drop -1 -•" in board(match, "sow")


def test_a_turn_is_summed_up_in_a_few_words():
    match = after("spin, arrow sun purple, end, spin, arrow drop, end, spin, arrow sun blue, end")
    for move in ["sow", "sow", "spin", "arrow cloud", "cloud nw"]:
        match.play(move)
    assert [turn.summary for turn in story.last_turns(match.history, 9)] == [
        "walked to purple, sun to the south-west",
        "spun a drop",
        "walked to blue, sun to the south-east",
        "sowed 2 seeds, rain in the north-west",
    ]
